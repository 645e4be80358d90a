/* The parts of a result. */
#ifndef RESULT_WRITER_H
#define RESULT_WRITER_H

#include "engine/formula.h"
#include "result/result.h"

typedef struct Writer {
    Arena *arena;
    const Method *method;
    const Words *words;
    const Diagnosis *diagnosis; /* of a run; otherwise NULL */
    bool brief;
    json_t *quotes;   /* path, then line number, to text; or NULL */
    const Chip *chip; /* of a run; otherwise NULL */
    Buf text;         /* anyone's, between calls */
} Writer;

/* Adds "path" and "line", and quotes the line. Accepts NULL. */
void put_origin(Writer *writer, json_t *object, const Origin *origin);
/* Adds "derivation", where the value has one and the result is not brief. */
void put_derivation(Writer *writer, json_t *object, Value value);
/* The same from a formula, unless that is empty. */
void put_formula(Writer *writer, json_t *object, Formula formula);
/* Adds "value", "spread", the origins and the derivation. */
void put_value(Writer *writer, json_t *object, Value value);
/* The same for a metric or a fact, which a formula may have given. */
void put_figure(Writer *writer, json_t *object, Env *env, const Evidence *figure);
/* The text for `prefix` + `id`, or for its family: "mix.raw.load", "mix.raw.*", "mix.*". NULL for none. */
const char *family_wording(Arena *arena, const Words *words, const char *prefix, const char *id);
/* The wording, filled in; valid until the writer's text is next used. */
const char *writer_fill(Writer *writer, Env *env, const char *wording);
/* The same, by its key. */
const char *writer_say(Writer *writer, Env *env, const char *prefix, const char *id, const char *suffix);
void print_evidence(Buf *out, const Writer *writer, const Evidence *evidence);
void print_step(Buf *out, const Writer *writer, const Step *step);
void put_evidence(Writer *writer, json_t *list, Env *env, const Trace *trace);
/* Adds the rule's finding, if it has one, and returns it. */
json_t *add_finding(Writer *writer, json_t *findings, Env *env, const Rule *rule);
/* Adds "findings", and the rules that ran and have none as "quiet". */
void put_findings(Writer *writer, json_t *result, Env *env, RuleUse use);
/* Whether some capture on this chip could give the metric. */
bool can_capture(const Writer *writer, const Symbol *metric);
/* Whether captures on this chip could give a skipped rule both its premise and its test. */
bool can_settle(const Writer *writer, Env *env, const Rule *rule);

void put_verdict(Writer *writer, json_t *result, const Run *run);
void put_causes(Writer *writer, json_t *result);
void put_advice(Writer *writer, json_t *list, Env *env);
void put_tree(Writer *writer, json_t *result, const Run *run);
void put_functions(Writer *writer, json_t *result, const Run *run);
void put_annotated(Writer *writer, json_t *result, const Run *run);
void put_part(const Writer *writer, json_t *item, const Part *part);
void put_phases(Writer *writer, json_t *result, json_t *list);
void put_time_and_place(Writer *writer, json_t *result);
void put_events(Writer *writer, json_t *result, const Run *run);
void put_timings(Writer *writer, json_t *result, const Run *run);
void put_dies(Writer *writer, json_t *result, const Run *run);
void put_next(Writer *writer, json_t *result, const Run *run);

/*
 * The number under `key` of a saved figure, with its spread, line and derivation. `run` is the place of its
 * run among those that are compared. Accepts NULL.
 */
Value saved_value(Arena *arena, const json_t *saved, const char *key, size_t run);
/* The values of a run's result, which must be complete. They are left unsealed. */
Facts *facts_of_result(Arena *arena, const Method *method, json_t *run, size_t place);
Env *env_of_saved(Facts *facts);
/* `facts` are those of the pair itself, which this seals. */
Env *env_of_pair(Facts *facts, Env *a, Env *b, Env *previous);
/* Whether some metric other than the core count is known on both sides. */
bool have_common_metric(json_t *a, json_t *b);

#endif
