/* The verdict with its path, notes and advice; and the top-down tree. */
#include "result/writer.h"

static void put_path(Writer *writer, json_t *verdict, Env *env) {
    Trace trace = verdict_trace(env);
    json_t *path = put_array(verdict, "path");
    VEC_EACH(i, trace.steps) {
        const Step *step = &trace.steps.at[i];
        json_t *item = add_object(path);
        put_text(item, "metric", step->left.symbol->name);
        put_figure(writer, item, env, &step->left);
        put_text(item, "relation", step->relation);
        put_number(item, "limit", step->right.value.number);
        put_text(item, "other", step->right.symbol ? step->right.symbol->name : NULL);
        writer->text.size = 0;
        print_step(&writer->text, writer, step);
        put_text(item, "text", buf_text(&writer->text));
    }
    /* A share that has no rival in the log wins without a comparison. */
    if (!trace.steps.count && trace.evidence.count && trace.evidence.at[0].symbol->kind == SYMBOL_METRIC) {
        json_t *item = add_object(path);
        put_text(item, "metric", trace.evidence.at[0].symbol->name);
        put_figure(writer, item, env, &trace.evidence.at[0]);
        writer->text.size = 0;
        print_evidence(&writer->text, writer, &trace.evidence.at[0]);
        put_text(item, "text", buf_text(&writer->text));
    }
}

/* The largest row that has the metric, or whose parent is `parent`. */
static size_t largest_row(const Rows *tree, const char *metric, size_t parent) {
    size_t best = NOT_FOUND;
    VEC_EACH(i, *tree) {
        const Row *row = &tree->at[i];
        bool fits = metric ? row->kind && same_text(row->kind->metric, metric) : row->parent == parent;
        if (fits && row->value.number > (best == NOT_FOUND ? 0 : tree->at[best].value.number))
            best = i;
    }
    return best;
}

static void put_row(Writer *writer, json_t *item, const Row *row) {
    const char *metric = row->kind ? row->kind->metric : NULL;
    /* perf's names, such as tma_backend_bound, read better as titles. */
    bool is_identifier = metric && to_lower(*row->name) == *row->name && is_letter(*row->name);
    put_text(item, "name",
             is_identifier ? metric_title(writer->words, writer->method->ruleset, metric) : row->name);
    put_text(item, "metric", metric);
    put_number(item, "share", row->value.number);
    put_origin(writer, item, row->value.origin);
    put_derivation(writer, item, row->value);
}

/* The verdict's own row, then the largest row beneath each. */
static void put_rows(Writer *writer, json_t *json, const Run *run, const Verdict *verdict) {
    size_t row = NOT_FOUND;
    VEC_EACH(i, verdict->trail) {
        const Symbol *metric = is_known(verdict->cause.slots) ? verdict->trail.at[i]->row : NULL;
        size_t found = metric ? largest_row(&run->tree, metric->name, 0) : NOT_FOUND;
        row = found == NOT_FOUND ? row : found;
    }
    json_t *rows = row == NOT_FOUND ? NULL : put_array(json, "rows");
    for (; row != NOT_FOUND; row = largest_row(&run->tree, NULL, row))
        put_row(writer, add_object(rows), &run->tree.at[row]);
}

static void put_notes(Writer *writer, json_t *list, Env *env) {
    const Clauses *notes = &env->ruleset->lists[LIST_NOTES];
    VEC_EACH(i, *notes) {
        if (!env_holds(env, notes->at[i].when))
            continue;
        json_t *item = add_object(list);
        put_text(item, "id", notes->at[i].id);
        put_text(item, "text", writer_say(writer, env, "note.", notes->at[i].id, ""));
    }
}

void put_verdict(Writer *writer, json_t *result, const Run *run) {
    Env *env = writer->diagnosis->env;
    const Verdict *verdict = verdict_of(env);
    const Clause *confidence = first_clause(env, LIST_CONFIDENCE);
    json_t *json = put_object(result, "verdict");
    put_text(json, "id", verdict->id);
    put_text(json, "confidence", confidence->is);
    json_t *also = put_array(json, "also");
    VEC_EACH(i, verdict->also)
        add_text(also, verdict->also.at[i]->id);
    put_text(json, "title", word_for(writer->words, "verdict.", verdict->id));
    bool is_answered_elsewhere = same_text(verdict->id, "unknown") && causes_of(env)->count > 0;
    const char *summary = is_answered_elsewhere ? ".beside-cause" : ".summary";
    put_text(json, "summary", writer_say(writer, env, "verdict.", verdict->id, summary));
    if (writer->brief)
        return;
    put_text(json, "confidence_reason", writer_say(writer, env, "confidence.", confidence->id, ""));
    put_path(writer, json, env);
    put_rows(writer, json, run, verdict);
    put_notes(writer, put_array(json, "notes"), env);
    put_advice(writer, put_array(json, "advice"), env);
}

void put_tree(Writer *writer, json_t *result, const Run *run) {
    if (writer->brief || !run->tree.count)
        return;
    json_t *tree = put_array(result, "tree");
    VEC_EACH(i, run->tree) {
        json_t *item = add_object(tree);
        put_number(item, "depth", run->tree.at[i].depth);
        put_row(writer, item, &run->tree.at[i]);
    }
}
