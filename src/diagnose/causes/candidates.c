#include "candidates.h"

#include "engine/expr.h"

#include <stdlib.h>

/* The row's own place in the top-down tree, or where the log lacks that, the nearest above it. */
static const Symbol *nearest_row(Env *env, const CauseRule *rule) {
    for (; rule; rule = rule->family)
        if (rule->row && is_known(env_value(env, rule->row).number))
            return rule->row;
    return NULL;
}

Cause candidate_new(Env *env, const CauseRule *rule, const CostRule *found, const Expr *share) {
    Cause cause = {.id = rule->id,
                   .rule = rule,
                   .found = found,
                   .share = share ? share : found->share,
                   .percent = value_at(MISSING, NULL),
                   .slots = MISSING,
                   .support = found->weight};
    if (cause.share)
        cause.percent = env_evaluate(env, cause.share);
    else if (found->is_top_down && (cause.row = nearest_row(env, rule)))
        cause.percent = env_value(env, cause.row);

    cause.cost = cause.percent.number;
    if (found->cost && !share)
        cause.cost = env_evaluate(env, found->cost).number;
    if (found->absorbs)
        cause.cost += known_or(env_value(env, found->absorbs->row).number, 0);
    if (found->is_top_down)
        cause.slots = cause.cost;
    if (!is_known(cause.cost))
        cause.cost = env_number(env, NAME("assumed_cost"));
    return cause;
}

double busy_part(const Causes *candidates, bool with_queues) {
    double longest = 0;
    VEC_EACH(i, *candidates) {
        const Cause *cause = &candidates->at[i];
        bool counts = with_queues || !cause->rule->queues;
        if (rank_is_wait(cause->rule->rank) && counts && is_known(cause->percent.number))
            longest = fmax(longest, cause->cost);
    }
    return 1 - fmin(longest, 100) / 100;
}

static void score(Cause *cause) {
    double odds = exp2(cause->support);
    cause->score = cause->cost * odds / (1 + odds);
}

static bool is_member(const CauseRule *rule, const CauseRule *family) {
    for (rule = rule->family; rule; rule = rule->family)
        if (rule == family)
            return true;
    return false;
}

/* A family's cost may be only what its measured members leave. Those do not say what that rest is. */
static bool narrows(const Cause *member, const Cause *family) {
    if (member->found->is_top_down && family->found->is_rest)
        return false;
    return is_member(member->rule, family->rule);
}

static bool is_narrowed(const Causes *candidates, const Cause *family) {
    VEC_EACH(i, *candidates)
        if (narrows(&candidates->at[i], family))
            return true;
    return false;
}

/* Slots that were measured for a family are those of its strongest member, which only says what they are. */
static void hand_down_slots(Causes *narrowest, const Cause *family) {
    VEC_EACH(i, *narrowest) {
        Cause *member = &narrowest->at[i];
        if (!narrows(member, family))
            continue;
        if (!is_known(member->slots) || member->slots <= family->slots) {
            member->slots = family->slots;
            member->narrowed = family->found;
        }
        member->score = fmax(member->score, family->score);
        return;
    }
}

static int highest_score_first(const void *left, const void *right) {
    const Cause *a = left;
    const Cause *b = right;
    int order = descending(a->score, b->score);
    if (order)
        return order;
    return (a->rule > b->rule) - (a->rule < b->rule);
}

Causes candidates_compete(Env *env, Causes candidates) {
    VEC_EACH(i, candidates)
        score(&candidates.at[i]);
    VEC_SORT(candidates, highest_score_first);
    Causes narrowest = {0};
    VEC_EACH(i, candidates)
        if (!is_narrowed(&candidates, &candidates.at[i]))
            *VEC_ADD(env->arena, narrowest) = candidates.at[i];
    VEC_EACH(i, candidates)
        if (is_known(candidates.at[i].slots))
            hand_down_slots(&narrowest, &candidates.at[i]);
    VEC_SORT(narrowest, highest_score_first);
    return narrowest;
}

Trail trail_to(Arena *arena, const CauseRule *rule) {
    Trail trail = {0};
    for (; rule; rule = rule->family) {
        VEC_ADD(arena, trail);
        memmove((void *)(trail.at + 1), (void *)trail.at, (trail.count - 1) * sizeof(const CauseRule *));
        trail.at[0] = rule;
    }
    return trail;
}
