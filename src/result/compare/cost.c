/* Changes between the two runs, and what they cost. */
#include "comparison.h"

const char *const SIDE_KEYS[SIDES] = {"a", "b"};
static const char *const DERIVATION_KEYS[SIDES] = {"a_derivation", "b_derivation"};

Measure measure_by(const Comparison *comparison, const Name *metrics) {
    for (; *metrics && pair_holds(comparison, NAME("both_trusted")); metrics++) {
        Measure measure = {.metric = ruleset_resolved(comparison->pair->ruleset, *metrics)};
        for (size_t side = 0; side < SIDES; side++)
            measure.totals[side] = env_value(comparison->sides[side], measure.metric);
        double product = measure.totals[0].number * measure.totals[1].number;
        if (product > 0 && isfinite(product))
            return measure;
    }
    return (Measure){.totals = {value_at(MISSING, NULL), value_at(MISSING, NULL)}};
}

Change change_between(const Comparison *comparison, Value a, Value b) {
    double delta = b.number - a.number;
    double noise = pair_number(comparison, NAME("noise_errors")) * hypot(a.spread, b.spread);
    return (Change){.a = a.number, .b = b.number, .delta = delta, .is_noise = fabs(delta) < noise};
}

Change metric_change(const Comparison *comparison, const Symbol *metric) {
    return change_between(comparison, env_value(comparison->sides[0], metric),
                          env_value(comparison->sides[1], metric));
}

Change cost_change(const Comparison *comparison, const Measure *measure, const Value shares[SIDES]) {
    Value costs[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        Value share = shares[side];
        Value total = measure->totals[side];
        costs[side] = value_at(share.number * total.number / 100, NULL);
        costs[side].spread = hypot(share.spread * total.number, total.spread * share.number) / 100;
    }
    return change_between(comparison, costs[0], costs[1]);
}

Change row_change(const Comparison *comparison, const Symbol *row) {
    Value shares[SIDES] = {env_value(comparison->sides[0], row), env_value(comparison->sides[1], row)};
    return cost_change(comparison, &comparison->slots, shares);
}

bool cost_matters(const Comparison *comparison, const Measure *measure, Change cost) {
    double of_total = 100 * fabs(cost.delta) / measure->totals[0].number;
    return !cost.is_noise && is_at_least(of_total, pair_number(comparison, NAME("least_change")));
}

void put_change(json_t *item, Change change) {
    put_number(item, "a", change.a);
    put_number(item, "b", change.b);
    put_number(item, "delta", change.delta);
}

Value explained(Comparison *comparison, Value value, Formula formula, size_t side) {
    Arena *arena = comparison->writer.arena;
    json_t *figure = json_object();
    put_formula(&comparison->writer, figure, formula);
    if (get(figure, "derivation"))
        value.derivation = saved_value(arena, figure, "value", side).derivation;
    json_array_append_new(comparison->kept, figure);
    return value;
}

static Value explained_metric(Comparison *comparison, const Symbol *metric, size_t side) {
    Env *env = comparison->sides[side];
    return explained(comparison, env_value(env, metric), formula_of_symbol(env, metric), side);
}

/* NULL for a figure that is simply on its line. A new reference. */
static json_t *derivation_of(Comparison *comparison, Value value) {
    json_t *figure = json_object();
    put_derivation(&comparison->writer, figure, value);
    json_t *derivation = json_incref(get(figure, "derivation"));
    json_decref(figure);
    return derivation;
}

void put_side_derivation(Comparison *comparison, json_t *item, const Symbol *metric, size_t side) {
    put(item, DERIVATION_KEYS[side], derivation_of(comparison, explained_metric(comparison, metric, side)));
}

static void add_line_once(json_t *lines, json_t *line) {
    JSON_EACH(other, lines)
        if (json_equal(other, line))
            return;
    json_array_append(lines, line);
}

/* Says how a factor of a cost was made, and adds its lines. */
static void add_factor(Comparison *comparison, Buf *text, json_t *whole, const char *title, Value factor) {
    Writer *writer = &comparison->writer;
    json_t *lines = get(whole, "lines");
    json_t *derivation = derivation_of(comparison, factor);
    if (get_flag(derivation, "cut"))
        put(whole, "cut", json_true());
    if (derivation) {
        words_add_sentence(text, writer->words, word(writer->words, "derived.source"), NULL,
                           ARGS(title, get_text(derivation, "text")));
        JSON_EACH(line, get(derivation, "lines"))
            add_line_once(lines, line);
    } else if (factor.origin) {
        put_origin(writer, add_object(lines), factor.origin);
    }
    json_decref(derivation);
}

static void put_cost_derivation(Comparison *comparison, json_t *derivation, const Symbol *metric,
                                const char *title, Value share, size_t side) {
    Writer *writer = &comparison->writer;
    const char *share_text = quantity(writer->arena, share.number, "%");
    Value total = value_at(MISSING, NULL);
    const char *total_title = "";
    const char *total_text = "";
    if (metric) {
        total = explained_metric(comparison, metric, side);
        total_title = figure_title(writer->words, writer->method->ruleset, metric->name);
        total_text = quantity(writer->arena, total.number, symbol_unit(metric));
    }
    Buf text = {0};
    words_add_sentence(&text, writer->words, word(writer->words, "derived.cost"), NULL,
                       ARGS(title, share_text, total_title, total_text));
    put_array(derivation, "lines");
    add_factor(comparison, &text, derivation, share_text, share);
    add_factor(comparison, &text, derivation, total_title, total);
    put_text(derivation, "text", buf_text(&text));
    buf_free(&text);
}

void put_cost_derivations(Comparison *comparison, json_t *item, const Measure *measure, const char *title,
                          const Value shares[SIDES]) {
    for (size_t side = 0; side < SIDES; side++)
        if (is_known(shares[side].number) && (shares[side].origin || shares[side].derivation))
            put_cost_derivation(comparison, put_object(item, DERIVATION_KEYS[side]), measure->metric, title,
                                shares[side], side);
}
