/* What measuring found. Rules see facts only once they are sealed, so none is read before it is set. */
#ifndef ENGINE_FACTS_H
#define ENGINE_FACTS_H

#include "engine/ruleset.h"
#include "engine/value.h"

/* A playbook whose names the logs have. */
typedef struct {
    const Playbook *playbook;
    Value share;    /* of its functions or threads; missing where it names none */
    Value function; /* the one of them with most of that */
} PlaybookMatch;

typedef struct {
    Arena *arena;
    const Ruleset *ruleset;
    const Value **values;         /* by symbol; NULL where none was measured */
    double *spreads;              /* by symbol, or NULL */
    VEC(const Value **) captures; /* each one's events, best capture first */
    VEC(PlaybookMatch) playbooks;
    bool is_sealed;
} Facts;

Facts *facts_new(Arena *arena, const Ruleset *ruleset);

/* A later value replaces an earlier one. A missing number, or a NULL text, changes nothing. */
void facts_set(Facts *facts, Name name, Value value);
void facts_set_number(Facts *facts, Name name, double number, const Origin *origin);
void facts_set_text(Facts *facts, Name name, const char *text, const Origin *origin);
/* For a name that stands in data, and was resolved when that was loaded. */
void facts_set_symbol(Facts *facts, const Symbol *symbol, Value value);
/* The standard error of a metric, whether it was measured or follows from a formula. */
void facts_set_spread(Facts *facts, const Symbol *symbol, double spread);

/* Starts another capture. A ratio of events takes all its counts from one. */
void facts_add_capture(Facts *facts);
/* An event of the last capture. One that no rule reads is passed over. */
void facts_set_event(Facts *facts, const char *name, Value value);

/* What has been set so far. No formula is applied. */
Value facts_get(const Facts *facts, Name name);
Value facts_get_symbol(const Facts *facts, const Symbol *symbol);
/* The number that a threshold of rules/ stands for. */
double facts_threshold(const Facts *facts, Name name);

/* Nothing may be set afterwards. */
const Facts *facts_seal(Facts *facts);
/* A sealed copy of what is known so far, for the facts that follow from formulas. */
const Facts *facts_snapshot(Arena *arena, const Facts *facts);

#endif
