/* The table of metrics: A, B, the change, and a few words on it. */
#include "comparison.h"

static json_t *metric_list(const Comparison *comparison, const char *name) {
    return get(ruleset_data(comparison->pair->ruleset, "metric_lists"), name);
}

static bool has_moved(const Comparison *comparison, const Symbol *metric, Change change, bool is_headline) {
    double size = fabs(change.delta);
    if (same_text(symbol_unit(metric), "%"))
        return is_at_least(size, pair_number(comparison, NAME("moved_points")));
    if (is_headline)
        return is_above(100 * size, pair_number(comparison, NAME("least_change")) * change.a);
    return is_at_least(100 * size, pair_number(comparison, NAME("moved_percent")) * fabs(change.a)) &&
           is_at_least(size, pair_number(comparison, NAME("moved_least")));
}

/* Why the two figures cannot be held against each other; NULL where they can. */
static const char *obstacle(const Comparison *comparison, const Symbol *metric, Change change) {
    if (!is_known(change.a))
        return is_known(change.b) ? "only-b" : "neither";
    if (!is_known(change.b))
        return "only-a";
    bool is_time = metric == ruleset_resolved(comparison->pair->ruleset, NAME("elapsed")) ||
                   metric == ruleset_resolved(comparison->pair->ruleset, NAME("work.rate"));
    if (!pair_holds(comparison, is_time ? NAME("both_timed") : NAME("both_trusted")))
        return "untrusted";
    if (pair_holds(comparison, NAME("work_may_differ")) &&
        list_has(metric_list(comparison, "totals"), metric->name))
        return "window";
    return NULL;
}

/* The row of the time says what the headline does, whose test allows for few timings. */
static const char *diagnose_time(const Comparison *comparison, Change change, bool moved) {
    if (pair_holds(comparison, NAME("really_differs")))
        return change.delta > 0 ? "elapsed.up" : "elapsed.down";
    return moved ? "noise" : "same";
}

/* The key of its wording. */
static const char *diagnose(const Comparison *comparison, const Symbol *metric, Change change, bool moved) {
    const Writer *writer = &comparison->writer;
    if (metric == ruleset_resolved(comparison->pair->ruleset, NAME("elapsed")))
        return diagnose_time(comparison, change, moved);
    bool is_row = str_starts(str(metric->name), str("topdown."));
    Change cost = is_row ? row_change(comparison, metric) : (Change){.delta = MISSING};
    bool has_cost = is_known(cost.delta);
    bool matters = has_cost ? cost_matters(comparison, &comparison->slots, cost) : moved && !change.is_noise;
    if (!matters && !moved)
        return "same";
    if (!matters)
        return change.is_noise ? "noise" : "share-only";
    bool rose = known_or(cost.delta, change.delta) > 0;
    if (has_cost && (!moved || rose != (change.delta > 0)))
        return rose ? "cost-up" : "cost-down";
    const char *direction = rose ? "up" : "down";
    const char *own = str_format(writer->arena, "%s.%s", metric->name, direction);
    /* Without the totals, a smaller share need not mean fewer stalls. */
    bool is_bare_share = is_row && !has_cost;
    return !is_bare_share && words_find(writer->words, "diagnosis.", own, "") ? own : direction;
}

static void add_row(Comparison *comparison, json_t *rows, const Symbol *metric, bool is_headline) {
    Change change = metric_change(comparison, metric);
    const char *diagnosis = obstacle(comparison, metric, change);
    if (!diagnosis)
        diagnosis = diagnose(comparison, metric, change, has_moved(comparison, metric, change, is_headline));
    json_t *row = add_object(rows);
    put_text(row, "metric", metric->name);
    put_change(row, change);
    /* A figure that the run itself has is explained there. */
    for (size_t side = 0; side < SIDES; side++)
        if (result_metric(comparison->runs[side], metric->name) != (side ? change.b : change.a))
            put_side_derivation(comparison, row, metric, side);
    put_text(row, "diagnosis", word_for(comparison->writer.words, "diagnosis.", diagnosis));
}

/* With `if_known`, only those that some run has. */
static void add_listed(Comparison *comparison, json_t *rows, const char *list, bool if_known) {
    JSON_EACH(name, metric_list(comparison, list)) {
        const Symbol *metric = ruleset_internal(comparison->pair->ruleset, str(json_string_value(name)));
        Change change = metric_change(comparison, metric);
        if (!if_known || is_known(change.a) || is_known(change.b))
            add_row(comparison, rows, metric, true);
    }
}

void put_rows(Comparison *comparison, json_t *rows) {
    const Ruleset *ruleset = comparison->pair->ruleset;
    add_listed(comparison, rows, "per_unit", true);
    add_listed(comparison, rows, "compare", false);
    add_listed(comparison, rows, "totals", false);
    add_listed(comparison, rows, "where_known", true);
    VEC_EACH(i, ruleset->metrics) {
        const Symbol *metric = ruleset->metrics.at[i];
        if (list_find(rows, "metric", metric->name) ||
            list_has(metric_list(comparison, "never"), metric->name) || metric->is_detail)
            continue;
        Change change = metric_change(comparison, metric);
        if (has_moved(comparison, metric, change, false) && !change.is_noise)
            add_row(comparison, rows, metric, false);
    }
}
