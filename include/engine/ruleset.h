/*
 * The rules, compiled. A ruleset never changes once it is loaded, so threads may share it.
 *
 * src/packaging/embed/lay_out.c prints these structs for the built-in rules, so a new member needs a line
 * there. It leaves each `json` NULL: that is for the loader, for `explain`, and for a user's own wording.
 */
#ifndef ENGINE_RULESET_H
#define ENGINE_RULESET_H

#include "base/index.h"
#include "base/json.h"
#include "base/map.h"
#include "engine/name.h"

typedef struct Expr Expr;
typedef struct Rule Rule;
typedef struct Subject Subject;

typedef enum {
    SYMBOL_METRIC,    /* public: listed in a result */
    SYMBOL_FACT,      /* measured, for rules and messages only */
    SYMBOL_TERM,      /* a named piece of an expression; what it reads is the evidence */
    SYMBOL_THRESHOLD, /* a named number, which users can change */
    SYMBOL_EVENT,     /* event.NAME: a count of one capture */
} SymbolKind;

/* Most of those that are laid out hold no pointer, and so cost nothing when the program starts. */
struct Symbol {
    uint32_t place;      /* in the ruleset's `named` */
    uint32_t index;      /* among the events, or among the rest */
    const char *unit;    /* NULL where it follows the name: see symbol_unit */
    const char *capture; /* the capture that would give it, or NULL */
    Expr *value;         /* where this gives nothing, the measured value stands */
    Expr *unless;        /* where this holds, the value is missing */
    double threshold;
    const Rule *grade;
    SymbolKind kind : 8;
    bool is_users;
    bool is_of_pair;             /* a fact of two runs together */
    bool is_detail;              /* left out of a batch line and a comparison */
    bool is_key;                 /* on the first screen */
    bool is_level_1;             /* a top-down share that a chip's formula can give */
    unsigned short capture_slot; /* among the terms that read events, which have a value for each capture */
    json_t *json;
    char name[];
};

/* "" for none. */
static inline const char *symbol_unit(const Symbol *symbol) {
    return symbol->unit ? symbol->unit : symbol->name + strlen(symbol->name) + 1;
}

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT } Severity;
extern const char *const SEVERITY_NAMES[SEVERITY_COUNT];

typedef enum { FOR_RUN = 1, FOR_COMPARE = 2, FOR_SCALE = 4 } RuleUse;

/* An entry of one of the lists below: something to say or do where `when` holds. */
typedef struct {
    const char *id;
    Expr *when;          /* NULL always holds */
    const char *is;      /* a level of confidence, or the capture that this one stands for */
    const char *command; /* of a capture */
    TextList captures;
    TextList causes;   /* the patterns of those that advice is for; NULL for advice on the run */
    TextList statuses; /* in which a remark applies; NULL where its rule must have fired */
    Severity lowers;   /* to which a remark lowers its rule; SEVERITY_ERROR lowers nothing */
    bool of_machine;   /* advice that holds beside a playbook */
    json_t *json;
} Clause;

typedef enum {
    LIST_REMARKS,
    LIST_CONFIDENCE, /* of the verdict */
    LIST_CAUSE_CONFIDENCE,
    LIST_LIMITS, /* of the confidence in any cause */
    LIST_NOTES,
    LIST_ADVICE,
    LIST_CAPTURES,
    LIST_OUTCOMES, /* of a comparison */
    LIST_COUNT,
} ListName;
typedef VEC(Clause) Clauses;

struct Rule {
    const char *id;
    size_t index;
    Expr *when;
    Expr *agree, *conflict; /* of a cross-check */
    Expr *healthy, *severe; /* of a grade */
    const char *condition;  /* the text of `when`, or else of `agree` or `conflict` */
    const Symbol *graded;
    Severity severity;
    unsigned uses;
    bool ignored;
    bool each_capture; /* judges every capture by itself */
    bool independent;  /* proves nothing where all its evidence is from one capture */
    bool keeps_time;   /* its error leaves the timing usable */
    bool spoils_blame; /* where it fires, no instruction may be named */
    const char *shows; /* about scaling: "wall", "poor" or NULL */
    TextList captures;
    VEC(const Clause *) remarks;
    json_t *json;
};

typedef VEC(Rule *) Rules;

typedef struct CauseRule CauseRule;

/* One way to find what a cause costs. */
typedef struct {
    Expr *when;
    Expr *share;   /* what the report gives */
    Expr *cost;    /* what it competes with, where that is not the share */
    Expr *gain;    /* where that does not follow from the share */
    Expr *bounded; /* where the gain is a bound; elsewhere it is left out */
    Expr *owner;
    double weight;
    const char *basis;
    const char *say;          /* the variant of the cause's summary, or NULL */
    const CauseRule *verdict; /* the pipeline's answer, if this cost can give it */
    const CauseRule *absorbs; /* the top-down category whose slots it takes too, or NULL */
    bool is_top_down;
    bool overrides; /* where it holds, the pipeline's figures say nothing about the program */
    bool is_rest;   /* it is only what the family's measured members leave */
    json_t *json;
} CostRule;

/* Where it holds, each point of its weight doubles the odds that the cause is the right one. */
typedef struct {
    Expr *when;
    double weight;
} Sign;

/* A cause's one row. */
struct CauseRule {
    const char *id;
    const CauseRule *family; /* the wider cause that it narrows, or NULL */
    const Symbol *row;       /* its place in the top-down tree, or NULL */
    VEC(CostRule) costs;     /* the most direct first */
    VEC(Sign) signs;
    Expr *when, *high, *low; /* a user's; they go before the built-in costs and signs */
    Expr *share;
    const char *rank;     /* or NULL */
    const char *activity; /* its name, or NULL */
    TextList captures, wants;
    bool is_stall;          /* counted all over the run, not sampled in one place */
    bool queues;            /* a wait for a CPU */
    bool untrusted;         /* the logs cannot be believed */
    bool alone;             /* as a verdict, it has no runners-up */
    bool no_cause;          /* a verdict that is never listed as a cause */
    bool no_answer;         /* a verdict that is no diagnosis */
    bool has_gain, no_gain; /* the row itself gives a gain, or forbids one */
    bool is_verdict;
    bool is_users;  /* written by a user, not just changed */
    bool is_ranked; /* a user's rank places it, whatever it costs */
    bool ignored;
    json_t *json;
};

/* What playbooks are for. Its patterns are parted by blanks, and NULL where it has none of that kind. */
typedef struct {
    const char *id, *title;
    const char *programs, *objects, *functions;
    bool is_server;
    json_t *json;
} Software;

/* What an expert in one piece of software sees at a glance, and the change that they would make. */
typedef struct {
    const char *id;
    const CauseRule *cause;      /* that it is a sign of */
    VEC(const CauseRule *) also; /* the other causes that its change is offered for */
    size_t software;             /* its place in the ruleset's list, or NOT_FOUND for any */
    /* Patterns, parted by blanks. NULL where it has none of that kind. */
    const char *functions, *threads, *waits, *arguments, *unless_arguments;
    double least, weight; /* or MISSING */
    Expr *when;
    CostRule cost; /* its share is NULL where it can only add to a cause that holds already */
    bool advice_only, keeps_gain;
    bool ignored;
    json_t *json;
} Playbook;

/* A user's rule file, already read. It must outlive the ruleset. */
typedef struct {
    const char *path;
    Str text;
} RuleFile;

typedef struct {
    RuleFile file; /* a built-in one has no text here */
    json_t *json;
    bool is_users;
} RuleDocument;

struct Ruleset {
    Arena *arena;
    VEC(Symbol *) metrics;
    VEC(Symbol *) run_metrics; /* those of them that the result of a run can list */
    size_t value_count;        /* of the metrics, facts and terms */
    size_t event_count, capture_term_count;
    VEC(Symbol *) named; /* every kind, as the two indexes number them */
    Index symbol_index;
    Map hidden_index;        /* internal names that a user's metric has taken */
    const Symbol **resolved; /* for each NAME() */
    Rules rules;
    Index rule_index;
    VEC(CauseRule) causes;
    VEC(Playbook) playbooks;
    VEC(Software) software;
    VEC(Subject) subjects;
    Expr *verdict_decider, *cause_decider; /* for finding circles */
    Clauses lists[LIST_COUNT];
    json_t *data;                /* what ruleset_data gives, by its key */
    json_t *activities, *cores;  /* the users' entries, for the code that measures */
    VEC(RuleDocument) documents; /* the built-in ones first */
    json_t *owned;               /* all the JSON that the rest points into */
};

/* A mistake in a rule file. `id` names its wording, which may quote `detail` as {0}. */
typedef struct {
    const char *id, *path;
    size_t line;
    char place[160], detail[200];
} RuleError;

/*
 * The built-in rules as the build laid them out, which is much quicker than loading them. The process has one
 * copy, which is never freed. NULL after setting the error, if C uses a NAME() that they lack.
 */
const Ruleset *ruleset_built_in(RuleError *error);
/* The built-in rules, changed by each file in turn. NULL after setting the error. */
Ruleset *ruleset_load(const RuleFile *files, size_t count, RuleError *error);
/* The two halves of that: the built-in documents, unchecked; then all the rest, or false and the error. */
Ruleset *ruleset_open(void);
bool ruleset_build(Ruleset *ruleset, RuleError *error);
/* Sets the error's path, line and place to those of this very string, list or object. */
void ruleset_blame(const Ruleset *ruleset, const json_t *value, RuleError *error);
/* Accepts NULL. */
void ruleset_free(Ruleset *ruleset);
/* Drops a rule, a cause, a playbook or a family. False where there is none such. */
bool ruleset_ignore(Ruleset *ruleset, const char *pattern);
void ruleset_set_threshold(Ruleset *ruleset, Name name, double value);

/* These give NULL for an unknown name. */
Symbol *ruleset_symbol(const Ruleset *ruleset, Str name);
Rule *ruleset_rule(const Ruleset *ruleset, const char *id);
CauseRule *ruleset_cause(const Ruleset *ruleset, const char *id);
/* As built-in data means the name, whatever a user calls their metrics. */
Symbol *ruleset_internal(const Ruleset *ruleset, Str name);
/* For a name in other built-in data. NULL after setting the error. */
const Symbol *ruleset_require(const Ruleset *ruleset, const char *name, RuleError *error);
/* The built-in files' "metric_lists" or "sections", which the engine itself does not use. */
json_t *ruleset_data(const Ruleset *ruleset, const char *key);
/* The first cause that matches, of those that a verdict can name. */
const CauseRule *ruleset_verdict(const Ruleset *ruleset, const char *pattern);

/* A rank's place in the order, or NOT_FOUND. */
size_t cause_rank_place(const char *name);
/* The name itself where a rank has it, as "waiting" does; otherwise NULL. */
const char *cause_rank_named(const char *name);
/* Whether a cause of this rank says only where the time goes once nothing is wrong. Both accept NULL. */
bool rank_is_residual(const char *rank);
/* Whether its share is of the elapsed time. */
bool rank_is_wait(const char *rank);
/* The last word of an activity's id, as it stands in the names of its metric and facts. */
const char *activity_name(Arena *arena, const char *id);
/* "memory.*" matches "memory" and "memory.dram". */
bool id_matches(const char *pattern, const char *id);
/* The text that an expression was compiled from. NULL for NULL, and in the rules that are laid out. */
const char *expr_source(const Expr *expr);
/* Whether it reads two runs. False for NULL. */
bool expr_is_pair(const Expr *expr);

#endif
