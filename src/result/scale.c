/* One workload at several core counts: each run against the one on the fewest cores. */
#include "result/writer.h"

/* What the built-in rules show of the whole series. */
typedef struct {
    double wall; /* the fewest cores at which one appears */
    bool is_poor;
} Showing;

/* A rule is reported once, at the fewest cores where it fires. */
static Showing put_first_findings(Writer *writer, json_t *result, Env *const *pairs, size_t count) {
    json_t *findings = put_array(result, "findings");
    json_t *quiet = put_array(result, "quiet");
    const Ruleset *ruleset = writer->method->ruleset;
    Showing showing = {MISSING, false};
    VEC_EACH(i, ruleset->rules) {
        const Rule *rule = ruleset->rules.at[i];
        if (!(rule->uses & FOR_SCALE))
            continue;
        size_t run = 1;
        while (run + 1 < count && !rule_fired(pairs[run], rule))
            run++;
        json_t *finding = add_finding(writer, findings, pairs[run], rule);
        if (finding)
            put_number(finding, "cores", env_number(pairs[run]->sides[SIDE_B], NAME("cores")));
        else if (!rule->ignored)
            add_text(quiet, rule->id);
        if (rule_fired(pairs[run], rule) && same_text(rule->shows, "wall"))
            showing.wall = fmin(showing.wall, env_number(pairs[run]->sides[SIDE_B], NAME("cores")));
        showing.is_poor |= rule_fired(pairs[run], rule) && same_text(rule->shows, "poor");
    }
    return showing;
}

static void add_row(json_t *rows, const char *metric, json_t *runs, bool if_known) {
    json_t *row = json_object();
    put_text(row, "metric", metric);
    json_t *values = put_array(row, "values");
    bool is_wanted = !if_known;
    JSON_EACH(run, runs) {
        json_t *value = new_number(result_metric(run, metric));
        is_wanted = is_wanted || value;
        json_array_append_new(values, value ? value : json_null());
    }
    if (is_wanted)
        json_array_append(rows, row);
    json_decref(row);
}

static void put_rows(json_t *rows, const Ruleset *ruleset, json_t *runs) {
    JSON_EACH(metric, get(ruleset_data(ruleset, "metric_lists"), "scale"))
        add_row(rows, json_string_value(metric), runs, false);
    JSON_EACH(metric, get(ruleset_data(ruleset, "metric_lists"), "where_known"))
        add_row(rows, json_string_value(metric), runs, true);
}

static const char *verdict_id(json_t *runs, size_t index) {
    return get_text(get(json_array_get(runs, index), "verdict"), "id");
}

/* The speed-up of the most cores that have one, in words; NULL where none has. */
static const char *speedup_text(Writer *writer, Env *const *pairs, size_t count) {
    for (size_t i = count - 1; i > 0; i--) {
        double speedup = env_number(pairs[i], NAME("speedup"));
        if (is_known(speedup))
            return str_copy(writer->arena, str(writer_say(writer, pairs[i], "scale.",
                                                          speedup < 1 ? "slower" : "speedup", "")));
    }
    return NULL;
}

static const char *outcome_of(Env *const *pairs, size_t count, Showing showing) {
    if (is_known(showing.wall))
        return "wall";
    for (size_t i = 0; i < count; i++)
        if (!is_true(env_get(pairs[i], NAME("both_trusted"))))
            return "cannot-tell";
    if (!is_known(env_number(pairs[count - 1], NAME("memory_rise"))))
        return "cannot-tell";
    return showing.is_poor ? "poor" : "no-wall";
}

static void put_summary(Writer *writer, json_t *result, Env *const *pairs, Showing showing) {
    json_t *runs = get(result, "runs");
    size_t count = json_array_size(runs);
    Env *last = pairs[count - 1];
    const char *outcome = outcome_of(pairs, count, showing);
    put_text(result, "outcome", outcome);
    put_number(result, "wall", showing.wall);
    double cores = known_or(showing.wall, env_number(last->sides[SIDE_B], NAME("cores")));
    const char *of_wall = say(writer->arena, writer->words, str_format(writer->arena, "scale.%s", outcome),
                              ARGS(quantity(writer->arena, cores, "count")));
    const char *of_speed = speedup_text(writer, pairs, count);
    /* Unless there is a wall, the speed-up is the news. */
    bool speed_leads = of_speed && !is_known(showing.wall);
    put_text(result, "title", speed_leads ? of_speed : of_wall);
    writer->text.size = 0;
    if (of_speed)
        words_add_sentence(&writer->text, writer->words, word(writer->words, "scale.sentence"), NULL,
                           ARGS(speed_leads ? of_wall : of_speed));
    size_t before_moves = writer->text.size;
    for (size_t i = 1; i < json_array_size(runs); i++)
        if (!same_text(verdict_id(runs, i - 1), verdict_id(runs, i)))
            words_add_sentence(&writer->text, writer->words, word(writer->words, "scale.moves"), pairs[i],
                               ARGS(word_for(writer->words, "verdict.", verdict_id(runs, i - 1)),
                                    word_for(writer->words, "verdict.", verdict_id(runs, i))));
    if (writer->text.size == before_moves)
        words_add_sentence(&writer->text, writer->words, word(writer->words, "scale.stays"), last,
                           ARGS(word_for(writer->words, "verdict.", verdict_id(runs, 0))));
    if (!is_known(env_number(last, NAME("memory_rise"))))
        words_add_sentence(&writer->text, writer->words, word(writer->words, "remark.memory-unseen"), last,
                           NULL);
    put_text(result, "summary", buf_text(&writer->text));
}

/* A run may come from another series, whose figures then go. */
static void put_scaling(Writer *writer, json_t *run, Env *pair) {
    Name names[] = {NAME("speedup"), NAME("efficiency")};
    json_t *figures = put_object(run, "scaling");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Symbol *symbol = ruleset_resolved(pair->ruleset, names[i]);
        Evidence figure = {.symbol = symbol, .value = env_value(pair, symbol)};
        json_object_del(run, symbol->name);
        put_number(run, symbol->name, figure.value.number);
        if (is_known(figure.value.number))
            put_figure(writer, put_object(figures, symbol->name), pair, &figure);
    }
}

json_t *result_of_scale(const Method *method, const Words *words, json_t *runs) {
    JSON_EACH(run, runs)
        if (!have_common_metric(json_array_get(runs, 0), run))
            return NULL;
    Writer writer = {.arena = arena_new(), .method = method, .words = words};
    Env **pairs = NEW_ARRAY(writer.arena, Env *, json_array_size(runs));
    JSON_EACH(run, runs) {
        result_complete(method->ruleset, words, run);
        Env *env = env_of_saved(facts_of_result(writer.arena, method, run, run_index));
        Env *base = run_index ? pairs[0]->sides[SIDE_A] : env;
        Env *previous = run_index ? pairs[run_index - 1]->sides[SIDE_B] : env;
        pairs[run_index] = env_of_pair(facts_new(writer.arena, method->ruleset), base, env, previous);
        put_scaling(&writer, run, pairs[run_index]);
    }
    json_t *result = result_new("scale", words);
    put(result, "runs", json_incref(runs));
    put_rows(put_array(result, "rows"), method->ruleset, runs);
    put_summary(&writer, result, pairs, put_first_findings(&writer, result, pairs, json_array_size(runs)));
    result_complete(method->ruleset, words, result);
    buf_free(&writer.text);
    arena_free(writer.arena);
    return result;
}
