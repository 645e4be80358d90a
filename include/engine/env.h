/* What is known of one run, or of a pair of runs. Values are worked out when first asked for. */
#ifndef ENGINE_ENV_H
#define ENGINE_ENV_H

#include "engine/facts.h"
#include "engine/ruleset.h"

typedef enum { SIDE_SELF, SIDE_A, SIDE_B, SIDE_PREVIOUS, SIDE_COUNT } Side;
/* "", "a.", "b." and "previous.". */
extern const char *const SIDE_PREFIXES[SIDE_COUNT];
/* Takes such a prefix from *name. */
Side take_side(Str *name);

typedef enum {
    STATUS_UNDECIDED,
    STATUS_QUIET,
    STATUS_FIRED,
    STATUS_AGREE,
    STATUS_CONFLICT,
    STATUS_UNCLEAR,
    STATUS_INACTIVE,
    STATUS_SKIPPED,
    STATUS_COUNT,
} Status;
extern const char *const STATUS_NAMES[STATUS_COUNT];

typedef struct Env {
    Arena *arena;
    const Ruleset *ruleset;
    const Facts *facts;
    const Value **values;        /* by symbol; NULL until it is asked for */
    size_t capture;              /* the one whose events are being read, or NOT_FOUND */
    const Value **capture_terms; /* by capture, then by `capture_slot`; NULL until one is asked for */
    struct Env *sides[SIDE_COUNT];
    bool saved; /* the values are a saved result's: built-in formulas are not applied again */
    struct Outcome {
        Status status;
        bool same_source; /* skipped for want of a second capture */
        struct Env *env;  /* where it was judged */
    } * outcomes;
    /* What verdict(), cause() and listed() read. They are unknown until the run has been judged. */
    const char *verdict_id;
    VEC(const char *) cause_ids;
    struct Verdict *verdict;
    struct Causes *causes;
} Env;

/* It lives in the arena of the facts, which must be sealed. */
Env *env_new(const Facts *facts);

Value env_value(Env *env, const Symbol *symbol);
Value env_get(Env *env, Name name);
Value env_evaluate(Env *env, const Expr *expr);
/* True for NULL. */
bool env_holds(Env *env, const Expr *expr);

static inline double env_number(Env *env, Name name) {
    return env_get(env, name).number;
}

#endif
