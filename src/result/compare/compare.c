/* The result of a comparison, and its headline. */
#include "comparison.h"

static bool has_wait(json_t *run) {
    JSON_EACH(cause, get(run, "causes"))
        if (rank_is_wait(get_text(cause, "rank")))
            return true;
    return false;
}

static void measure_per_unit(Comparison *comparison) {
    Name time = NAME("unit.time");
    Name cpu_time = NAME("unit.cpu_time");
    comparison->slots = measure_by(comparison, (const Name[]){NAME("unit.cycles"), cpu_time, time, NULL});
    comparison->time = measure_by(comparison, (const Name[]){time, NULL});
    comparison->busy = measure_by(comparison, (const Name[]){cpu_time, time, NULL});
}

/* A wait takes no cycles, so beside one only shares can be compared. */
static void measure_per_instruction(Comparison *comparison, bool waits) {
    comparison->slots = measure_by(comparison, (const Name[]){NAME("cpi"), NULL});
    comparison->time = waits ? measure_by(comparison, (const Name[]){NULL}) : comparison->slots;
    comparison->busy = comparison->time;
}

static void measure_whole_runs(Comparison *comparison, bool waits) {
    Name elapsed = NAME("elapsed");
    comparison->slots = measure_by(comparison, (const Name[]){NAME("cycles"), elapsed, NULL});
    comparison->time = comparison->slots;
    if (waits || pair_holds(comparison, NAME("busy_cpus_differ")))
        comparison->time = measure_by(comparison, (const Name[]){elapsed, NULL});
    comparison->busy = comparison->time;
    /* Samples are taken only while a CPU is busy, so by the clock they share only that time. */
    if (comparison->time.metric == ruleset_resolved(comparison->pair->ruleset, elapsed))
        comparison->busy = measure_by(comparison, (const Name[]){NAME("time_on_cpu"), elapsed, NULL});
}

static void choose_measures(Comparison *comparison) {
    bool waits = has_wait(comparison->runs[0]) || has_wait(comparison->runs[1]);
    if (pair_holds(comparison, NAME("rated")))
        measure_per_unit(comparison);
    else if (pair_holds(comparison, NAME("windows")))
        measure_per_instruction(comparison, waits);
    else
        measure_whole_runs(comparison, waits);
}

static void add_sentence(Comparison *comparison, const char *key, const char *const *arguments) {
    Writer *writer = &comparison->writer;
    words_add_sentence(&writer->text, writer->words, word(writer->words, key), comparison->pair, arguments);
}

static const char *title_of(const Comparison *comparison, const Symbol *metric) {
    return metric ? figure_title(comparison->writer.words, comparison->pair->ruleset, metric->name) : "";
}

static void say_key(Comparison *comparison, Key key) {
    const char *size = quantity(comparison->writer.arena, fabs(key.of_total), "%");
    add_sentence(comparison, key.of_total > 0 ? "compare.key-up" : "compare.key-down",
                 ARGS(title_of(comparison, key.category), size, title_of(comparison, key.child)));
    if (key.yielded)
        add_sentence(comparison, "compare.key-yielded", ARGS(title_of(comparison, key.yielded)));
}

/* The first cause, unless that is a top-down row, which the key difference names with its place in the tree.
 */
static const char *leading_cause(const Comparison *comparison, json_t *result, Key key) {
    json_t *cause = json_array_get(get(result, "causes"), 0);
    const CauseRule *choice = ruleset_verdict(comparison->pair->ruleset, str(get_text(cause, "id")).at);
    return key.category && choice && choice->row ? NULL : get_text(cause, "summary");
}

/* Without a total, one share may have grown only because another shrank. */
static void say_opposite_share(Comparison *comparison, json_t *causes) {
    double first = get_number(json_array_get(causes, 0), "delta");
    JSON_EACH(cause, comparison->time.metric ? NULL : causes) {
        if (first * get_number(cause, "delta") < 0) {
            add_sentence(comparison, "compare.opposite", ARGS(get_text(cause, "summary")));
            return;
        }
    }
}

/* Failing a cause, the named function whose cost moved most. False for none. */
static bool say_moved_function(Comparison *comparison, json_t *result) {
    Arena *arena = comparison->writer.arena;
    const Symbol *metric = comparison->busy.metric;
    JSON_EACH(function, get(result, "functions")) {
        const char *name = get_text(function, "name");
        if (*name == '[') /* perf's name for samples without a symbol */
            continue;
        json_t *change = metric ? get(function, "cost") : function;
        const char *unit = metric ? symbol_unit(metric) : "%";
        const char *a = quantity(arena, get_number(change, "a"), unit);
        const char *b = quantity(arena, get_number(change, "b"), unit);
        if (get(change, "delta"))
            add_sentence(comparison, "compare.function", ARGS(short_name(arena, name), a, b));
        else if (get(change, "a"))
            add_sentence(comparison, "compare.function.only", ARGS(short_name(arena, name), a, "A", "B"));
        else
            add_sentence(comparison, "compare.function.only", ARGS(short_name(arena, name), b, "B", "A"));
        return true;
    }
    return false;
}

static void say_why(Comparison *comparison, json_t *result, Key key) {
    const char *cause = leading_cause(comparison, result, key);
    bool busy_differs = pair_holds(comparison, NAME("busy_cpus_differ"));
    if (busy_differs)
        add_sentence(comparison,
                     pair_number(comparison, NAME("busy_factor")) > 1 ? "compare.busier" : "compare.idler",
                     NULL);
    if (cause) {
        add_sentence(comparison, "compare.why", ARGS(cause));
        say_opposite_share(comparison, get(result, "causes"));
    }
    bool has_changed = !text_is(result, "outcome", "same");
    bool lacks_reason = !cause && !busy_differs;
    if (key.category)
        say_key(comparison, key);
    else if (lacks_reason && get_count(result, "categories"))
        add_sentence(comparison, "compare.no-key", NULL);
    else if (lacks_reason && has_changed && !say_moved_function(comparison, result) &&
             comparison->time.metric && pair_holds(comparison, NAME("both_timed")))
        add_sentence(comparison, "compare.no-categories", NULL);
}

static void say_outliers(Comparison *comparison) {
    Arena *arena = comparison->writer.arena;
    for (size_t side = 0; comparison->subject && side < SIDES; side++) {
        double outliers = comparison->subject->estimate.outliers[side];
        double all = outliers + comparison->subject->estimate.counts[side];
        if (outliers > 0)
            add_sentence(
                comparison, "compare.outliers",
                ARGS(side ? "B" : "A", quantity(arena, outliers, "count"), quantity(arena, all, "count")));
    }
}

static void put_summary(Comparison *comparison, json_t *result, Key key) {
    comparison->writer.text.size = 0;
    if (!pair_holds(comparison, NAME("suite.undiagnosed"))) {
        if (comparison->benchmarks.count > 1)
            add_sentence(comparison, "compare.subject", NULL);
        say_why(comparison, result, key);
    } else if (comparison->subject && !text_is(result, "outcome", "same")) {
        add_sentence(comparison, "compare.undiagnosed", NULL);
    }
    if (comparison->benchmarks.count == 1)
        say_outliers(comparison);
    if (pair_holds(comparison, NAME("by_pace"))) {
        if (is_known(pair_number(comparison, NAME("slowdown"))))
            add_sentence(comparison, "compare.assumes", NULL);
        add_sentence(comparison, "compare.give-rate", NULL);
    }
    put_text(result, "summary", buf_text(&comparison->writer.text));
}

/* The outcome is its entry's id up to the dot; the rest chooses the wording. */
const char *outcome_of(Arena *arena, Env *pair) {
    Str id = str(first_clause(pair, LIST_OUTCOMES)->id);
    return str_copy(arena, str_head(id, str_index(id, '.')));
}

static void put_outcome(Comparison *comparison, json_t *result) {
    Writer *writer = &comparison->writer;
    const char *id = first_clause(comparison->pair, LIST_OUTCOMES)->id;
    put_text(result, "outcome", outcome_of(writer->arena, comparison->pair));
    if (pair_holds(comparison, NAME("both_timed")))
        put_number(result, "slowdown", pair_number(comparison, NAME("slowdown")));
    put_text(result, "title", writer_say(writer, comparison->pair, "compare.", id, ""));
}

/* Where the runs diagnosed other benchmarks than the subject, their figures say nothing of it. */
static Key put_reasons(Comparison *comparison, json_t *result) {
    json_t *rows = put_array(result, "rows");
    if (pair_holds(comparison, NAME("suite.undiagnosed"))) {
        put_array(result, "categories");
        put(result, "key", json_null());
        put_array(result, "causes");
        return (Key){0};
    }
    put_rows(comparison, rows);
    put_text(result, "measure", comparison->slots.metric ? comparison->slots.metric->name : NULL);
    Key key = put_categories(comparison, put_array(result, "categories"));
    put(result, "key", key.category ? new_text(key.category->name) : json_null());
    put_text(result, "key_child", key.child ? key.child->name : NULL);
    put_changed_causes(comparison, result);
    put_changed_functions(comparison, result);
    return key;
}

json_t *result_of_compare(const Method *method, const Words *words, json_t *a, json_t *b) {
    bool has_rates = is_known(get_number(a, "rate") + get_number(b, "rate"));
    if (!has_rates && !have_common_metric(a, b))
        return NULL;
    Arena *arena = arena_new();
    Comparison comparison = {
        .writer = {.arena = arena, .method = method, .words = words}, .runs = {a, b}, .kept = json_array()};
    for (size_t side = 0; side < SIDES; side++) {
        result_complete(method->ruleset, words, comparison.runs[side]);
        comparison.sides[side] = env_of_saved(facts_of_result(arena, method, comparison.runs[side], side));
    }
    Facts *facts = facts_new(arena, method->ruleset);
    comparison.pair = env_of_pair(facts, comparison.sides[0], comparison.sides[1], comparison.sides[0]);
    judge_benchmarks(&comparison);
    choose_measures(&comparison);
    json_t *result = result_new("compare", words);
    put(result, "runs", json_pack("[OO]", a, b));
    Key key = put_reasons(&comparison, result);
    put_outcome(&comparison, result);
    put_summary(&comparison, result, key);
    put_benchmarks(&comparison, result);
    put_differences(&comparison, result);
    put_findings(&comparison.writer, result, comparison.pair, FOR_COMPARE);
    result_complete(method->ruleset, words, result);
    json_decref(comparison.kept);
    buf_free(&comparison.writer.text);
    arena_free(arena);
    return result;
}
