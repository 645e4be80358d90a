/* What a listed cause promises: its gain, and how sure it is. */
#include "candidates.h"
#include "engine/expr.h"

/* Past this share, what is left is too small to measure, and a gain would be its noise. */
static const double MOST_SHARE_FOR_GAIN = 99;

static Value gain_of_part(Env *env, const Cause *cause) {
    if (cause->found->gain)
        return env_evaluate(env, cause->found->gain);
    double share = fmin(cause->percent.number, MOST_SHARE_FOR_GAIN);
    Value gain = cause->percent;
    gain.number = is_known(cause->percent.number) ? 100 / (100 - share) : MISSING;
    gain.spread = 0;
    value_derive(env->arena, &gain, "gain", share);
    return gain;
}

/* A gain that a user wrote stands as it is. A built-in one needs its condition. */
static bool gain_is_bound(Env *env, const Cause *cause) {
    if (cause->rule->is_users || cause->rule->share || cause->rule->has_gain)
        return true;
    if (cause->rule->no_gain)
        return false;
    /* Most of a playbook's changes remove other work too. */
    if (cause->playbooks.count && !cause->playbooks.at[0]->playbook->keeps_gain)
        return false;
    return cause->found->bounded && env_holds(env, cause->found->bounded);
}

static Value gain_of_run(Env *env, const Cause *cause) {
    if (!gain_is_bound(env, cause))
        return value_at(MISSING, NULL);
    Value gain = gain_of_part(env, cause);
    /* Fixing a cause of the busy time shortens only that part of the run. */
    double busy = busy_part(env->causes, false);
    if (busy < 1 && !rank_is_wait(cause->rule->rank)) {
        gain.number = 1 / (1 - busy + busy / gain.number);
        value_derive(env->arena, &gain, "gain-of-run", 100 * busy);
    }
    if (!is_at_least(gain.number, env_number(env, NAME("least_gain"))))
        return value_at(MISSING, NULL);
    return gain;
}

/* Whoever runs a database does not open its functions: the playbook says what they can change. */
static bool is_in_server(const Env *env, const Cause *cause) {
    size_t software = cause->playbooks.count ? cause->playbooks.at[0]->playbook->software : NOT_FOUND;
    return software != NOT_FOUND && env->ruleset->software.at[software].is_server;
}

static Value owner_of(Env *env, const Cause *cause) {
    Value owner = value_at(MISSING, NULL);
    if (cause->found->owner && !is_in_server(env, cause))
        owner = env_evaluate(env, cause->found->owner);
    return owner.text ? owner : value_at(MISSING, NULL);
}

void cause_focus(Env *env, const Cause *cause) {
    if (cause->playbooks.count)
        playbook_focus(env, cause->playbooks.at[0]);
    env_conclude(env, NAME("cause.share"), cause->percent);
    env_conclude(env, NAME("cause.gain"), gain_of_run(env, cause));
    env_conclude(env, NAME("cause.owner"), owner_of(env, cause));
    env_conclude(env, NAME("cause.support"), value_at(cause->support, NULL));
    env_conclude(env, NAME("cause.lead"), value_at(cause->rival ? cause->lead : MISSING, NULL));
    env_conclude(env, NAME("cause.rival"), value_of_text(cause->rival, NULL));
    env_conclude(env, NAME("cause.is_first"), value_at(cause == env->causes->at, NULL));
}

static int level_of(const char *confidence) {
    if (same_text(confidence, "high"))
        return 2;
    return same_text(confidence, "medium") ? 1 : 0;
}

static Confidence confidence_of(const Clause *clause) {
    return (Confidence){.level = clause->is, .reason = clause->id};
}

static Confidence own_confidence(Env *env, const Cause *cause) {
    const CauseRule *rule = cause->rule;
    if (rule->low && env_holds(env, rule->low))
        return (Confidence){.level = "low", .reason = "indirect"};
    if (rule->high && env_holds(env, rule->high))
        return (Confidence){.level = "high", .reason = "confirmed"};
    if (rule->is_users)
        return (Confidence){.level = "medium", .reason = "unconfirmed"};
    return confidence_of(first_clause(env, LIST_CAUSE_CONFIDENCE));
}

Confidence cause_confidence(Env *env, const Cause *cause) {
    Confidence confidence = own_confidence(env, cause);
    const Clauses *limits = &env->ruleset->lists[LIST_LIMITS];
    VEC_EACH(i, *limits) {
        Confidence limit = confidence_of(&limits->at[i]);
        if (level_of(limit.level) < level_of(confidence.level) && env_holds(env, limits->at[i].when))
            confidence = limit;
    }
    return confidence;
}
