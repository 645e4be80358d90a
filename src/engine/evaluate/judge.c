/* The status and severity of each rule, and the grade of each metric. */
#include "engine/judge.h"

const char *const STATUS_NAMES[STATUS_COUNT] = {"",         "quiet",   "fired",    "agree",
                                                "conflict", "unclear", "inactive", "skipped"};

static Trace trace_status(Env *env, const Rule *rule, Status status) {
    Trace trace = {0};
    trace_expr(env, rule->severe ? rule->severe : rule->when, &trace);
    if (status != STATUS_INACTIVE && status != STATUS_CONFLICT)
        trace_expr(env, rule->agree, &trace);
    if (status != STATUS_INACTIVE && status != STATUS_AGREE)
        trace_expr(env, rule->conflict, &trace);
    return trace;
}

static bool has_one_source(Trace trace) {
    const Capture *source = NULL;
    VEC_EACH(i, trace.evidence) {
        const Origin *origin = trace.evidence.at[i].value.origin;
        if (origin && source && origin->capture != source)
            return false;
        source = origin ? origin->capture : source;
    }
    return source != NULL;
}

static Status cross_check(Env *env, const Rule *rule) {
    Value premise = rule->when ? env_evaluate(env, rule->when) : value_at(1, NULL);
    if (!is_true(premise))
        return is_known(premise.number) ? STATUS_INACTIVE : STATUS_SKIPPED;
    Value agree = rule->agree ? env_evaluate(env, rule->agree) : value_at(0, NULL);
    if (is_true(agree))
        return STATUS_AGREE;
    Value conflict = rule->conflict ? env_evaluate(env, rule->conflict) : value_at(0, NULL);
    if (is_true(conflict))
        return STATUS_CONFLICT;
    return is_known(agree.number) && is_known(conflict.number) ? STATUS_UNCLEAR : STATUS_SKIPPED;
}

Status rule_status(Env *env, const Rule *rule) {
    struct Outcome *outcome = &env->outcomes[rule->index];
    if (outcome->status != STATUS_UNDECIDED)
        return outcome->status;
    *outcome = (struct Outcome){STATUS_QUIET, false, env}; /* what a rule that asks about itself is told */
    if (rule->ignored)
        return STATUS_QUIET;
    if (!rule->agree && !rule->conflict)
        return outcome->status =
                   env_holds(env, rule->when) && env_holds(env, rule->severe) ? STATUS_FIRED : STATUS_QUIET;
    Status status = cross_check(env, rule);
    outcome->same_source =
        rule->independent && status < STATUS_INACTIVE && has_one_source(trace_status(env, rule, status));
    return outcome->status = outcome->same_source ? STATUS_SKIPPED : status;
}

Trace rule_trace(Env *env, const Rule *rule) {
    Status status = rule_status(env, rule);
    return trace_status(env->outcomes[rule->index].env, rule, status);
}

void rule_adopt(Env *env, const Rule *rule, Env *judged) {
    rule_status(judged, rule);
    env->outcomes[rule->index] = judged->outcomes[rule->index];
}

bool rule_fired(Env *env, const Rule *rule) {
    Status status = rule_status(env, rule);
    return status == STATUS_FIRED || status == STATUS_CONFLICT;
}

static bool is_in_status(Env *env, const Rule *rule, const Clause *remark) {
    if (!remark->statuses)
        return rule_fired(env, rule);
    return texts_have(remark->statuses, STATUS_NAMES[rule_status(env, rule)]);
}

bool remark_applies(Env *env, const Rule *rule, const Clause *remark) {
    return is_in_status(env, rule, remark) && env_holds(env, remark->when);
}

Severity rule_severity(Env *env, const Rule *rule) {
    if (!rule_fired(env, rule))
        return SEVERITY_NOTE;
    Severity severity = rule->severity;
    VEC_EACH(i, rule->remarks) {
        const Clause *remark = rule->remarks.at[i];
        if (remark->lowers < severity && remark_applies(env, rule, remark))
            severity = remark->lowers;
    }
    return severity;
}

const char *metric_grade(Env *env, const Symbol *metric) {
    const Rule *rule = metric->grade;
    if (!rule || rule->ignored || !is_known(env_value(env, metric).number) || !env_holds(env, rule->when))
        return NULL;
    if (env_holds(env, rule->severe))
        return "severe";
    return env_holds(env, rule->healthy) ? "healthy" : "warning";
}

const Clause *first_clause(Env *env, ListName list) {
    const Clauses *clauses = &env->ruleset->lists[list];
    VEC_EACH(i, *clauses)
        if (env_holds(env, clauses->at[i].when))
            return &clauses->at[i];
    return NULL;
}
