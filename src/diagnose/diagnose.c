/* Diagnoses a run: from its sound captures where they suffice, else from all of them. */
#include "diagnose.h"

/* Most captures have no flaw, and then nothing of their judging need be kept. */
static bool has_flaw(const Run *all, Counted *counted) {
    const Rules *rules = &all->method->ruleset->rules;
    Arena *scratch = arena_new();
    Env *env = env_of_counted(scratch, all, counted);
    bool has_fired = false;
    for (size_t i = 0; i < rules->count && !has_fired; i++)
        has_fired = rules->at[i]->each_capture && rule_fired(env, rules->at[i]);
    arena_free(scratch);
    return has_fired;
}

/* For each rule that judges captures one by one, the first Env in which it fired. */
static Env **judge_captures(const Run *all) {
    const Ruleset *ruleset = all->method->ruleset;
    Env **fired_in = NEW_ARRAY(all->arena, Env *, ruleset->rules.count);
    VEC_EACH(i, all->counted) {
        Counted *counted = all->counted.at[i];
        if (!has_flaw(all, counted))
            continue;
        Env *env = env_of_counted(all->arena, all, counted);
        VEC_EACH(j, ruleset->rules) {
            const Rule *rule = ruleset->rules.at[j];
            if (!rule->each_capture || !rule_fired(env, rule))
                continue;
            if (!fired_in[j])
                fired_in[j] = env;
            if (rule_severity(env, rule) == SEVERITY_ERROR)
                counted->sound = false;
        }
    }
    return fired_in;
}

static Diagnosis *diagnose(const Run *all, bool only_sound, Env *const *fired_in) {
    Diagnosis *diagnosis = NEW(all->arena, Diagnosis);
    Run *run = run_measure(all, only_sound);
    diagnosis->run = run;
    apply_formula(run);

    Arena *scratch = arena_new();
    Env *draft = env_new(facts_snapshot(scratch, run->facts));
    find_phases(diagnosis, draft);
    find_odd_cpus(diagnosis);
    note_least_counted(run, draft);
    note_repeats(run, draft);
    arena_free(scratch);
    pool_repeats(run);
    note_first_unused(run);

    Env *env = env_new(facts_seal(run->facts));
    diagnosis->env = env;
    VEC_EACH(i, env->ruleset->rules)
        if (fired_in[i])
            rule_adopt(env, env->ruleset->rules.at[i], fired_in[i]);
    verdict_of(env);
    causes_of(env);
    return diagnosis;
}

static bool is_all_sound(const Run *all) {
    VEC_EACH(i, all->counted)
        if (!all->counted.at[i]->sound)
            return false;
    return true;
}

Diagnosis *diagnose_logs(Arena *arena, const Method *method, const Logs *logs) {
    Run *all = run_gather(arena, method, logs);
    Env **fired_in = judge_captures(all);
    if (!is_all_sound(all)) {
        run_rank_counted(all);
        Diagnosis *salvaged = diagnose(all, true, fired_in);
        if (is_true(env_get(salvaged->env, NAME("has_answer"))))
            return salvaged;
    }
    return diagnose(all, false, fired_in);
}
