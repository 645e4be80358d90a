/* Weighs each row that holds, and lists the causes by their scores. */
#include "candidates.h"
#include "engine/expr.h"

#include <stdlib.h>

static bool has_share(Env *env, const CostRule *cost) {
    return cost->share && is_known(env_evaluate(env, cost->share).number);
}

/* The first of the row's costs that holds. A user's condition decides alone, so then one need not. */
static const CostRule *cost_for(Env *env, const CauseRule *rule) {
    if (rule->ignored || !env_holds(env, rule->when))
        return NULL;
    VEC_EACH(i, rule->costs)
        if (env_holds(env, rule->costs.at[i].when))
            return &rule->costs.at[i];
    if (!rule->when)
        return NULL;
    VEC_EACH(i, rule->costs)
        if (has_share(env, &rule->costs.at[i]))
            return &rule->costs.at[i];
    return &rule->costs.at[0];
}

/* Another of its costs that holds too, and on evidence of another kind. */
static const CostRule *second_source(Env *env, const Cause *cause) {
    VEC_EACH(i, cause->rule->costs) {
        const CostRule *other = &cause->rule->costs.at[i];
        if (!same_text(other->basis, cause->found->basis) && other->weight >= 0 &&
            env_holds(env, other->when))
            return other;
    }
    return NULL;
}

static void weigh_signs(Env *env, Cause *cause) {
    if (second_source(env, cause))
        cause->support += env_number(env, NAME("second_source"));
    VEC_EACH(i, cause->rule->signs) {
        const Sign *sign = &cause->rule->signs.at[i];
        if (env_holds(env, sign->when))
            cause->support += sign->weight;
    }
}

static Causes find_candidates(Env *env) {
    Causes candidates = {0};
    VEC_EACH(i, env->ruleset->causes) {
        const CauseRule *rule = &env->ruleset->causes.at[i];
        const CostRule *found = cost_for(env, rule);
        if (!found)
            continue;
        Cause cause = candidate_new(env, rule, found, rule->share);
        weigh_signs(env, &cause);
        *VEC_ADD(env->arena, candidates) = cause;
    }
    return candidates;
}

/* A wait's cost is of the run's time already. Any other is of the busy time. */
static void put_on_one_scale(Env *env, Causes *candidates) {
    double busy = busy_part(candidates, true);
    double outside = env_number(env, NAME("outside_activities"));
    VEC_EACH(i, *candidates) {
        Cause *cause = &candidates->at[i];
        if (rank_is_wait(cause->rule->rank))
            continue;
        /* A counter's stalls lie all over the run. Samples are of one place, and count as far as there is
         * room. */
        bool is_counted = cause->found->is_top_down || same_text(cause->found->basis, "estimate");
        if (cause->rule->is_stall)
            cause->cost = is_counted ? cause->cost * outside : fmin(cause->cost, 100 * outside);
        cause->cost *= busy;
    }
}

static void measure_leads(Causes *ranked) {
    for (size_t i = 0; i < ranked->count && ranked->count > 1; i++) {
        const Cause *rival = &ranked->at[i == 0 ? 1 : 0];
        ranked->at[i].lead = ranked->at[i].score / rival->score;
        ranked->at[i].rival = rival->id;
    }
}

/* Where "nothing stands out" wins, nothing is listed but what a user asked for. */
static Causes worth_listing(Env *env, const Causes *ranked) {
    Causes listed = {0};
    bool has_answer = ranked->count && !ranked->at[0].rule->no_cause;
    double least = env_number(env, NAME("least_score"));
    VEC_EACH(i, *ranked) {
        const Cause *cause = &ranked->at[i];
        bool matters = has_answer && (i == 0 || cause->score >= least);
        if (!cause->rule->no_cause && (matters || cause->rule->when))
            *VEC_ADD(env->arena, listed) = *cause;
    }
    return listed;
}

const char *cause_rank(const Cause *cause) {
    const char *rank = cause->rule->rank;
    if (rank)
        return rank;
    if (cause->rule->is_users || same_text(cause->found->basis, "samples"))
        return "activity";
    return cause->found->basis;
}

static bool outranks(const Cause *cause, const Cause *other) {
    size_t place = cause_rank_place(cause_rank(cause));
    size_t other_place = cause_rank_place(cause_rank(other));
    if (place != other_place)
        return place < other_place;
    return known_or(cause->percent.number, -1) > known_or(other->percent.number, -1);
}

/* A user's rank is a prior that no cost overturns: the cause goes before the first one that it outranks. */
static Causes place_ranked(Arena *arena, const Causes *listed) {
    Causes placed = {0};
    VEC_EACH(i, *listed)
        if (!listed->at[i].rule->is_ranked)
            *VEC_ADD(arena, placed) = listed->at[i];
    VEC_EACH(i, *listed) {
        const Cause *cause = &listed->at[i];
        if (!cause->rule->is_ranked)
            continue;
        size_t place = 0;
        while (place < placed.count && !outranks(cause, &placed.at[place]))
            place++;
        VEC_ADD(arena, placed);
        memmove(&placed.at[place + 1], &placed.at[place], (placed.count - place - 1) * sizeof(Cause));
        placed.at[place] = *cause;
    }
    return placed;
}

/* One trouble can show as two causes, but is told once. A playbook that gave the cost stays. */
static void tell_playbooks_once(Causes *listed) {
    for (size_t i = 1; i < listed->count; i++) {
        Cause *cause = &listed->at[i];
        const Cause *first = &listed->at[0];
        if (!cause->playbooks.count || !first->playbooks.count ||
            cause->playbooks.at[0] != first->playbooks.at[0])
            continue;
        if (!cause_is_from_playbook(cause))
            cause->playbooks.count = 0;
    }
}

static Causes list_causes(Env *env) {
    const Verdict *verdict = verdict_of(env);
    if (verdict->cause.rule->untrusted) {
        Causes alone = {0};
        *VEC_ADD(env->arena, alone) = verdict->cause;
        return alone;
    }
    Causes candidates = find_candidates(env);
    apply_playbooks(env, &candidates);
    put_on_one_scale(env, &candidates);
    Causes ranked = candidates_compete(env, candidates);
    measure_leads(&ranked);
    Causes listed = worth_listing(env, &ranked);
    tell_playbooks_once(&listed);
    return place_ranked(env->arena, &listed);
}

const Causes *causes_of(Env *env) {
    if (env->causes)
        return env->causes;
    Causes *causes = NEW(env->arena, Causes);
    *causes = list_causes(env);
    VEC_EACH(i, *causes) {
        causes->at[i].trail = trail_to(env->arena, causes->at[i].rule);
        *VEC_ADD(env->arena, env->cause_ids) = causes->at[i].id;
    }
    env->causes = causes;
    if (causes->count)
        cause_focus(env, &causes->at[0]);
    return causes;
}

/* For a limit that is worked out for each run: it is a metric, but no evidence. */
static void leave_out(Trace *trace, const Symbol *limit) {
    size_t kept = 0;
    VEC_EACH(i, trace->evidence)
        if (trace->evidence.at[i].symbol != limit)
            trace->evidence.at[kept++] = trace->evidence.at[i];
    trace->evidence.count = kept;
}

Trace cause_trace(Env *env, const Cause *cause) {
    Trace trace = {0};
    if (cause->narrowed)
        trace_expr(env, cause->narrowed->when, &trace);
    trace_expr(env, cause->rule->when ? cause->rule->when : cause->found->when, &trace);
    trace_expr(env, cause->share, &trace);
    const CostRule *second = second_source(env, cause);
    if (second)
        trace_expr(env, second->when, &trace);
    VEC_EACH(i, cause->rule->signs) {
        const Sign *sign = &cause->rule->signs.at[i];
        if (sign->weight > 0 && env_holds(env, sign->when))
            trace_expr(env, sign->when, &trace);
    }
    if (cause->rule->high && env_holds(env, cause->rule->high))
        trace_expr(env, cause->rule->high, &trace);
    leave_out(&trace, ruleset_resolved(env->ruleset, NAME("profile.cause_from")));
    return trace;
}
