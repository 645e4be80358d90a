/* The pipeline's answer: the same rows as the causes, by those of their costs that name a verdict. */
#include "candidates.h"
#include "engine/expr.h"

#include <stdlib.h>

static Causes find_candidates(Env *env) {
    Causes candidates = {0};
    VEC_EACH(i, env->ruleset->causes) {
        const CauseRule *rule = &env->ruleset->causes.at[i];
        VEC_EACH(j, rule->costs) {
            const CostRule *cost = &rule->costs.at[j];
            if (!cost->verdict || !env_holds(env, cost->when))
                continue;
            *VEC_ADD(env->arena, candidates) = candidate_new(env, cost->verdict, cost, NULL);
            break;
        }
    }
    return candidates;
}

static const Cause *first_overriding(const Causes *candidates) {
    VEC_EACH(i, *candidates)
        if (candidates->at[i].found->overrides)
            return &candidates->at[i];
    return NULL;
}

/* The most slots, as the published method has it; without level 1, the highest score. */
static bool is_stronger(const Cause *cause, const Cause *best) {
    if (cause->rule->no_cause)
        return false;
    return best->rule->no_cause || known_or(cause->slots, -1) > known_or(best->slots, -1);
}

static Cause strongest(Env *env, Causes candidates) {
    Causes ranked = candidates_compete(env, candidates);
    const Cause *best = &ranked.at[0];
    VEC_EACH(i, ranked)
        if (is_stronger(&ranked.at[i], best))
            best = &ranked.at[i];
    return *best;
}

/* A row of level 1, or a half of the backend. */
static bool is_category(const Cause *cause) {
    const CauseRule *family = cause->rule->family;
    return cause->found->is_top_down && !(family && family->family);
}

static int most_slots_first(const void *left, const void *right) {
    const Cause *a = left;
    const Cause *b = right;
    int order = descending(a->slots, b->slots);
    if (order)
        return order;
    return (a->rule > b->rule) - (a->rule < b->rule);
}

static Causes categories_among(Arena *arena, const Causes *candidates) {
    Causes categories = {0};
    VEC_EACH(i, *candidates)
        if (is_category(&candidates->at[i]))
            *VEC_ADD(arena, categories) = candidates->at[i];
    VEC_SORT(categories, most_slots_first);
    return categories;
}

static void note_margin(Env *env, const Verdict *verdict, const Cause *runner_up) {
    env_conclude(env, NAME("verdict.margin"), value_at(fabs(verdict->cause.slots - runner_up->slots), NULL));
    env_conclude(env, NAME("verdict.runner_up"), value_of_text(runner_up->id, NULL));
}

static void find_runners_up(Env *env, Verdict *verdict, Causes categories) {
    const Cause *cause = &verdict->cause;
    bool has_runner_up = false;
    VEC_EACH(i, categories) {
        const Cause *category = &categories.at[i];
        if (category->found == cause->found || category->found == cause->narrowed) {
            verdict->leader = category->rule;
            verdict->yielded = category->found->absorbs;
        }
    }
    VEC_EACH(i, categories) {
        const Cause *category = &categories.at[i];
        if (category->rule == verdict->leader)
            continue;
        *VEC_ADD(env->arena, verdict->also) = category->rule;
        if (verdict->leader && category->rule != verdict->yielded && !has_runner_up) {
            note_margin(env, verdict, category);
            has_runner_up = true;
        }
    }
}

const Verdict *verdict_of(Env *env) {
    if (env->verdict)
        return env->verdict;
    Causes candidates = find_candidates(env);
    Causes categories = categories_among(env->arena, &candidates);
    const Cause *overriding = first_overriding(&candidates);
    Verdict *verdict = NEW(env->arena, Verdict);
    verdict->cause = overriding ? *overriding : strongest(env, candidates);
    verdict->id = verdict->cause.id;
    verdict->trail = trail_to(env->arena, verdict->cause.rule);
    if (!verdict->cause.rule->alone)
        find_runners_up(env, verdict, categories);
    env_conclude(env, NAME("verdict.weight"), value_at(verdict->cause.slots, NULL));
    env_conclude(env, NAME("verdict.yielded"), value_at(verdict->yielded != NULL, NULL));
    env->verdict = verdict;
    env->verdict_id = verdict->id;
    return verdict;
}

Trace verdict_trace(Env *env) {
    const Cause *cause = &verdict_of(env)->cause;
    Trace trace = {0};
    if (cause->narrowed)
        trace_expr(env, cause->narrowed->when, &trace);
    trace_expr(env, cause->found->when, &trace);
    return trace;
}
