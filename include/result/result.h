/* Results as JSON, which tdcheck-json(5) describes. Every report is rendered from one. */
#ifndef RESULT_RESULT_H
#define RESULT_RESULT_H

#include "diagnose/diagnosis.h"
#include "engine/words.h"

enum { RESULT_FORMAT = 1 };

/* Every kind of record, for a Method. */
extern const RecordTable RECORD_TABLE;

/*
 * Diagnoses sorted logs, and gives a new reference. A brief result, for a batch, leaves out what only a
 * report shows: the tree, the advice, the next captures, the listings, the intervals and the quoted lines.
 */
json_t *result_of_run(const Method *method, const Words *words, const Logs *logs, const char *name,
                      bool brief);
/*
 * These take results of runs, and keep references to them. NULL where the runs have no metric in common.
 * Both runs of a comparison may have a "rate": the work that they did in a second.
 */
json_t *result_of_compare(const Method *method, const Words *words, json_t *a, json_t *b);
/* Each of the array's runs has "cores", and they are in that order. */
json_t *result_of_scale(const Method *method, const Words *words, json_t *runs);
/* The rules, verdicts and metrics that match `id`, in full; for NULL, a list of all. Needs the words of help.
 */
json_t *result_of_explain(const Ruleset *ruleset, const Words *words, const char *id);
/* Adds the titles, units and sections that reports need, where a result lacks them. */
void result_complete(const Ruleset *ruleset, const Words *words, json_t *result);
/* What people call these. Each gives the id itself where there is no title. */
const char *cause_title(const Words *words, const Ruleset *ruleset, const char *id);
/* Its "title", "change" or "confirm", not yet filled in. NULL where it has none. */
const char *playbook_wording(const Words *words, const Playbook *playbook, const char *part);
/* NULL where it is for any software. */
const char *playbook_software(const Ruleset *ruleset, const Playbook *playbook);
const char *rule_title(Arena *arena, const Words *words, const Ruleset *ruleset, const char *id);
const char *figure_title(const Words *words, const Ruleset *ruleset, const char *name);
/* The keys that every result starts with. */
json_t *result_new(const char *kind, const Words *words);

/* Why a document is no result of this kind (any, for NULL), as the id of a message; NULL where it is one. */
const char *result_problem(const json_t *result, const char *kind);
/* The worst severity of the findings that fired, or -1. */
int result_worst(const json_t *result);
bool result_is_trusted(const Ruleset *ruleset, const json_t *run);
/* Whether some input was understood. */
bool result_has_data(const json_t *run);
/* What to tell the user about a file. */
const char *problem_text(Arena *arena, const Words *words, const Problem *problem);

static inline bool finding_has_fired(const json_t *finding) {
    const char *status = get_text(finding, "status");
    return same_text(status, "fired") || same_text(status, "conflict");
}

static inline double result_metric(const json_t *run, const char *name) {
    return get_number(get(get(run, "metrics"), name), "value");
}

#endif
