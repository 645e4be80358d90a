/* The causes whose cost changed, largest change first. */
#include "comparison.h"

#include <stdlib.h>

typedef struct {
    const char *id;
    const json_t *listed[SIDES]; /* NULL in a run that does not have it for a cause */
    Value shares[SIDES];
    bool is_estimate[SIDES];
    Measure measure;
    Change cost;
    double size;      /* of the change, in percent of A's total; an estimate where one share is unknown */
    double sure_size; /* the least that it can be; negative where it may be none */
    bool is_minor;    /* it only follows from another cause, or names no fault */
} Changed;
typedef VEC(Changed) Changes;

static const json_t *any_listing(const Changed *changed) {
    return changed->listed[0] ? changed->listed[0] : changed->listed[1];
}

static Value evaluated(Comparison *comparison, const Expr *expr, size_t side) {
    Env *env = comparison->sides[side];
    return explained(comparison, env_evaluate(env, expr), formula_of_expr(env, expr), side);
}

/* A run that does not list the cause may still have the figures that its share is made of. */
static void find_unlisted_share(Comparison *comparison, Changed *changed, size_t side) {
    const CauseRule *rule = ruleset_cause(comparison->pair->ruleset, changed->id);
    Value *share = &changed->shares[side];
    if (!rule)
        return;
    if (rule->share)
        *share = evaluated(comparison, rule->share, side);
    else if (rule->row)
        *share = env_value(comparison->sides[side], rule->row);
    for (size_t i = 0; !is_known(share->number) && i < rule->costs.count; i++) {
        const CostRule *cost = &rule->costs.at[i];
        if (!cost->share)
            continue;
        *share = evaluated(comparison, cost->share, side);
        changed->is_estimate[side] = same_text(cost->basis, "estimate");
    }
}

/*
 * A kind of wait takes only its own part of the time off the CPU. An earlier release listed the whole of it,
 * and did not say what a share is "of".
 */
static void find_wait_share(Comparison *comparison, Changed *changed, const char *kind, size_t side) {
    if (get(changed->listed[side], "of"))
        return;
    const char *name = str_format(comparison->writer.arena, "wait_cost.%s", kind);
    const Symbol *cost = ruleset_internal(comparison->pair->ruleset, str(name));
    Value share = cost ? evaluated(comparison, cost->value, side) : value_at(MISSING, NULL);
    if (is_known(share.number))
        changed->shares[side] = share;
}

static void find_share(Comparison *comparison, Changed *changed, size_t side) {
    changed->shares[side] = saved_value(comparison->writer.arena, changed->listed[side], "share", side);
    changed->is_estimate[side] = text_is(changed->listed[side], "basis", "estimate");
    Str kind = str(changed->id);
    if (str_skip_nocase(&kind, "waiting."))
        find_wait_share(comparison, changed, kind.at, side);
    else if (!is_known(changed->shares[side].number))
        find_unlisted_share(comparison, changed, side);
    /* The time off the CPU is measured, even where its reason is a guess. */
    if (rank_is_wait(get_text(any_listing(changed), "rank")))
        changed->is_estimate[side] = false;
}

static bool yields_in(Env *env, const char *id) {
    const CauseRule *yielded = verdict_of(env)->yielded;
    return yielded && id_matches(str_format(env->arena, "%s.*", yielded->id), id);
}

/* Without a total, shares stand for costs. */
static Measure or_shares(Measure measure) {
    if (measure.metric)
        return measure;
    return (Measure){.totals = {value_at(100, NULL), value_at(100, NULL)}};
}

/* What a change is large or small against: the time, or the CPU time of a run that keeps several CPUs busy.
 */
static Measure whole_cost(const Comparison *comparison) {
    bool is_parallel = comparison->busy.totals[0].number > comparison->time.totals[0].number;
    return or_shares(is_parallel ? comparison->busy : comparison->time);
}

/* A small gain still has a reason: the cause that makes up a good part of it. */
static bool explains_total(const Comparison *comparison, const Measure *measure, Change cost) {
    Change total = change_between(comparison, measure->totals[0], measure->totals[1]);
    bool has_moved =
        is_at_least(100 * fabs(total.delta) / total.a, pair_number(comparison, NAME("moved_points")));
    return has_moved && !total.is_noise && !cost.is_noise &&
           cost.delta / total.delta > pair_number(comparison, NAME("child_part"));
}

/* A cause that was found by elimination has no share. Where it leads the slower run, it is the suspect. */
static bool leads_slower_run(const Comparison *comparison, const Measure *measure, const Changed *changed) {
    Change total = change_between(comparison, measure->totals[0], measure->totals[1]);
    size_t slower = total.delta > 0 ? 1 : 0;
    const json_t *first = json_array_get(get(comparison->runs[slower], "causes"), 0);
    return changed->listed[slower] == first && cost_matters(comparison, measure, total);
}

/* A cause that one run does not measure cost that run no more than its whole time. */
static double sure_size(const Changed *changed, const Measure *whole) {
    if (is_known(changed->cost.delta))
        return changed->size;
    const Value *totals = changed->measure.totals;
    double least = fmax(changed->cost.a - totals[1].number, changed->cost.b - totals[0].number);
    return least > 0 ? 100 * least / whole->totals[0].number : -1;
}

/* False where it did not change by enough. */
static bool price(Comparison *comparison, Changed *changed) {
    Measure measure = whole_cost(comparison);
    changed->measure =
        or_shares(rank_is_wait(get_text(any_listing(changed), "rank")) ? comparison->time : comparison->busy);
    for (size_t side = 0; side < SIDES; side++) {
        find_share(comparison, changed, side);
        changed->is_minor = changed->is_minor || yields_in(comparison->sides[side], changed->id);
    }
    changed->is_minor = changed->is_minor || rank_is_residual(get_text(any_listing(changed), "rank"));
    Change cost = cost_change(comparison, &changed->measure, changed->shares);
    changed->cost = cost;
    /* Where it costs more, that run's own ranking gave those samples to another cause. */
    if (is_known(cost.delta) && !changed->listed[cost.delta > 0 ? 1 : 0])
        changed->is_minor = true;
    changed->size = 100 * fabs(known_or(cost.b, 0) - known_or(cost.a, 0)) / measure.totals[0].number;
    changed->sure_size = sure_size(changed, &measure);
    if (is_known(cost.delta))
        return cost_matters(comparison, &measure, cost) || explains_total(comparison, &measure, cost);
    bool is_in_both = changed->listed[0] && changed->listed[1];
    return !rank_is_residual(get_text(any_listing(changed), "rank")) &&
           (!is_in_both || leads_slower_run(comparison, &measure, changed));
}

static int largest_first(const void *left, const void *right) {
    const Changed *a = left;
    const Changed *b = right;
    const int orders[] = {descending(!a->is_minor, !b->is_minor), descending(a->sure_size, b->sure_size),
                          descending(a->size, b->size), strcmp(a->id, b->id)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static Changes find_changes(Comparison *comparison) {
    enum { MOST_CAUSES = 100 };
    Changes changes = {0};
    json_t *lists[SIDES] = {get(comparison->runs[0], "causes"), get(comparison->runs[1], "causes")};
    for (size_t side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < json_array_size(lists[side]) && i < MOST_CAUSES; i++) {
            json_t *cause = json_array_get(lists[side], i);
            Changed changed = {.id = get_text(cause, "id")};
            changed.listed[0] = list_find(lists[0], "id", changed.id);
            changed.listed[1] = list_find(lists[1], "id", changed.id);
            if (any_listing(&changed) == cause && price(comparison, &changed))
                *VEC_ADD(comparison->writer.arena, changes) = changed;
        }
    }
    VEC_SORT(changes, largest_first);
    return changes;
}

static const char *cost_text(const Comparison *comparison, const Changed *changed, size_t side) {
    const Writer *writer = &comparison->writer;
    const Symbol *metric = comparison->time.metric;
    const char *text =
        quantity(writer->arena, side ? changed->cost.b : changed->cost.a, metric ? symbol_unit(metric) : "%");
    return changed->is_estimate[side] ? say(writer->arena, writer->words, "compare.estimated", ARGS(text))
                                      : text;
}

static const char *sentence_for(const Comparison *comparison, const Changed *changed, const char *title) {
    const Writer *writer = &comparison->writer;
    Arena *arena = writer->arena;
    const Symbol *metric = comparison->time.metric;
    Change cost = changed->cost;
    size_t costlier = is_known(cost.delta) ? cost.delta > 0 : !changed->listed[0];
    const char *owner = get_text(changed->listed[costlier], "owner");
    owner = owner ? short_name(arena, owner) : "";
    if (!is_known(cost.delta) && changed->listed[0] && changed->listed[1])
        return say(arena, writer->words, "compare.cause.both", ARGS(title));
    if (!is_known(cost.delta))
        return say(arena, writer->words, "compare.cause.only", ARGS(title, costlier ? "B" : "A", owner));
    const char *key = str_format(arena, "compare.cause.%s", metric ? metric->name : "share");
    return say(arena, writer->words, key,
               ARGS(title, cost_text(comparison, changed, 0), cost_text(comparison, changed, 1), owner));
}

void put_changed_causes(Comparison *comparison, json_t *result) {
    const Writer *writer = &comparison->writer;
    json_t *list = put_array(result, "causes");
    if (!pair_holds(comparison, NAME("both_trusted")))
        return;
    put_text(result, "cause_measure", comparison->time.metric ? comparison->time.metric->name : NULL);
    Changes changes = find_changes(comparison);
    VEC_EACH(i, changes) {
        const Changed *changed = &changes.at[i];
        const char *title = cause_title(writer->words, writer->method->ruleset, changed->id);
        json_t *item = add_object(list);
        put_text(item, "id", changed->id);
        put_text(item, "title", title);
        put_text(item, "summary", sentence_for(comparison, changed, title));
        put_change(item, changed->cost);
        put(item, "a_estimated", changed->is_estimate[0] && is_known(changed->cost.a) ? json_true() : NULL);
        put(item, "b_estimated", changed->is_estimate[1] && is_known(changed->cost.b) ? json_true() : NULL);
        put_cost_derivations(comparison, item, &changed->measure, title, changed->shares);
    }
}
