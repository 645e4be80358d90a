/* The passes that build a ruleset: declare every name, prepare every entry, compile every expression. */
#ifndef ENGINE_LOAD_LOADER_H
#define ENGINE_LOAD_LOADER_H

#include "rule_file.h"

/* A key that holds an expression, and where its compiled form goes. */
typedef struct {
    Expr **expr;
    const json_t *source;
    bool is_users;
} Field;

typedef struct {
    Ruleset *ruleset;
    RuleError *error;
    Map users_texts; /* the addresses of the texts in users' entries */
    VEC(Field) fields;
    json_t *each_activity; /* the pattern for the figures and the row of an activity */
} Loader;

/* Sets the error, at the place of `value`, and gives false. So do the others, where they fail. */
bool loader_fail(const Loader *loader, const json_t *value, const char *problem, const char *detail);
/* Whether a user wrote this value of an entry. */
bool loader_is_users(const Loader *loader, const json_t *value);

/* Keeps a JSON value for as long as the ruleset. */
json_t *loader_keep(const Loader *loader, json_t *json);
/* A replacement keeps the fields that it leaves out. `old` may be NULL. */
json_t *loader_merge(Loader *loader, json_t *old, json_t *entry, bool is_users);
/* Lists the entry's expression under `key`, if it has one, to be compiled into *expr. */
void loader_add_field(Loader *loader, Expr **expr, json_t *entry, const char *key);
/* The same, for an expression that verdict() or cause() depends on. */
void loader_add_deciding(Loader *loader, Expr *decider, Expr **expr, json_t *entry, const char *key);
/* The texts that the entry lists under `key`. NULL where it has no such list. */
TextList loader_texts(const Loader *loader, const json_t *entry, const char *key);
/* Checks what the entry asks to capture. */
bool loader_check_wants(const Loader *loader, const json_t *entry);

bool declare_symbols(Loader *loader, json_t *entries, SymbolKind kind, bool is_users);
bool declare_causes(Loader *loader, const RuleDocument *document);
bool prepare_causes(Loader *loader);
void declare_playbooks(Loader *loader, const RuleDocument *document);
bool prepare_playbooks(Loader *loader);
bool declare_document(Loader *loader, const RuleDocument *document);
/* Lists the fields, and checks the names that entries give outside expressions. */
bool prepare_entries(Loader *loader);
/* Which commands use each rule, as far as its expressions are checked. */
bool settle_rules(const Loader *loader);
/* Once all are: what causes read, and what users' texts quote. */
bool finish_entries(const Loader *loader);

#endif
