/* Expressions as trees, and the steps of loading that work on them. */
#ifndef ENGINE_EXPR_H
#define ENGINE_EXPR_H

#include "engine/env.h"

enum { MOST_NESTING = 100, MOST_NODES = 1000 };

typedef enum {
    OP_NUMBER,
    OP_SYMBOL,
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    OP_NOT,
    OP_ALL,
    OP_ANY,
    OP_SURELY,
    OP_IF,
    OP_ONLY_IF,
    OP_UNKNOWN,
    OP_HAS,
    OP_FIRST,
    OP_MAX,
    OP_MIN,
    OP_SUM,
    OP_ABS,
    OP_SPREAD,
    OP_FIRED,
    OP_ERRED,
    OP_AGREES,
    OP_VERDICT,
    OP_CAUSE,
    OP_LISTED,
} Op;

/* What fired(), verdict() and the like ask about. */
struct Subject {
    const char *pattern; /* of rules, verdicts or causes */
    Rules rules;
    Expr *decider; /* stands for all that decides the verdict, or the causes */
};

/*
 * Nodes hold no pointers, so the thousands that the build lays out need no relocating when the program
 * starts.
 */
typedef struct Node {
    Op op : 8;
    Side side : 8;
    /* Short cuts, which expr_check decides. */
    bool is_stored;    /* its value is Env.values[index], once that is set */
    bool is_threshold; /* its value is the symbol's own */
    short first, next; /* how far away its first operand is, and its parent's next one; 0 for none */
    union {
        double number; /* of OP_NUMBER */
        struct {
            uint32_t place; /* among the ruleset's named symbols, or its subjects */
            uint32_t index; /* the symbol's */
        };
    };
} Node;

/* These two give NULL where there is none. */
static inline const Node *first_operand(const Node *node) {
    return node->first ? node + node->first : NULL;
}

static inline const Node *next_operand(const Node *operand) {
    return operand->next ? operand + operand->next : NULL;
}

/* For an operator that is known to have so many. */
static inline const Node *operand_at(const Node *node, size_t position) {
    const Node *operand = node + node->first;
    for (size_t i = 0; i < position; i++)
        operand += operand->next;
    return operand;
}

#define OPERANDS_EACH(operand, node) \
    for (const Node *(operand) = first_operand(node); (operand); (operand) = next_operand(operand))

/* NULL for any node but a name. */
static inline const Symbol *symbol_of(const Ruleset *ruleset, const Node *node) {
    return node->op == OP_SYMBOL ? ruleset->named.at[node->place] : NULL;
}

typedef VEC(Expr **) ExprParts;
enum { UNCHECKED, CHECKING, CHECKED };

struct Expr {
    ExprParts *parts;   /* of a decider, which has no nodes */
    const char *source; /* not laid out, as it is a pointer */
    /* Set by expr_check, from the expression and all that it reads. */
    bool reads_events, reads_run, reads_pair;
    unsigned char state;
    short height, node_count;
    Node nodes[]; /* operands come before their operator */
};

static inline const Node *root_of(const Expr *expr) {
    return &expr->nodes[expr->node_count - 1];
}

static inline bool has_subject(Op op) {
    return op >= OP_FIRED && op <= OP_LISTED;
}

/* Such a term has a value for each capture. */
static inline bool is_capture_term(const Symbol *symbol) {
    return symbol->kind == SYMBOL_TERM && symbol->value->reads_events;
}

static inline bool is_comparison(Op op) {
    return op >= OP_LESS && op <= OP_UNEQUAL;
}

/* Sets the error's id and detail, unless it has one, and returns NULL. */
void *rule_error(RuleError *error, const char *id, Str detail);
/* Every symbol, rule and choice must have been declared. NULL after setting the error. */
Expr *expr_compile(Ruleset *ruleset, const char *source, bool is_users, RuleError *error);
/* Finds circles, and what the expression reads. Accepts NULL. */
bool expr_check(const Ruleset *ruleset, Expr *expr, RuleError *error);
/* A new symbol. One that had the name stays known to the built-in rules alone. */
Symbol *ruleset_declare(Ruleset *ruleset, Str name, SymbolKind kind);
/* A new rule, with nothing but its id. */
Rule *ruleset_add_rule(Ruleset *ruleset, const char *id);
Rules ruleset_rules_matching(const Ruleset *ruleset, const char *pattern);
/* Whether some cause or verdict matches. */
bool ruleset_has_cause(const Ruleset *ruleset, const char *pattern);
/* Resolves every NAME(). False after setting the error. */
bool names_resolve(Ruleset *ruleset, RuleError *error);

/* The capture whose events give the expression its value, or NOT_FOUND. */
size_t env_capture_for(Env *env, const Expr *expr);
/* A saved result's built-in metrics are not worked out again. */
bool env_applies_formula(const Env *env, const Symbol *symbol);
/* Sets a fact that the engine itself finds, such as the verdict's margin. */
void env_conclude(Env *env, Name name, Value value);

/*
 * A Value is large, and most are only passed on. So these two return a stored one where they can, and
 * otherwise fill `room` and return that.
 */
const Value *node_figure(Env *env, const Node *node, Value *room);
const Value *env_figure(Env *env, const Symbol *symbol, Value *room);
/* Works out and stores the value of a metric, a fact or a term that Env.values lacks. */
const Value *env_work_out(Env *env, const Symbol *symbol);
extern const Value NO_VALUE;

/* The number alone, which needs no spread or origins. */
double node_number(Env *env, const Node *node);
/* Whether that number is true. It does not tell false from unknown, so it can stop sooner. */
bool node_holds(Env *env, const Node *node);

static inline Value node_value(Env *env, const Node *node) {
    Value room;
    return *node_figure(env, node, &room);
}

static inline bool is_true_number(double number) {
    return is_known(number) && number != 0;
}

#endif
