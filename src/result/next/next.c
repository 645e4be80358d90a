/* What to capture next: one command for each kind of capture, the most useful first. */
#include "diagnose/causes/causes.h"
#include "measure/steps.h"
#include "records/secrets.h"
#include "result/next/annotation_step.h"
#include "result/next/symbols_step.h"
#include "result/next/workload.h"
#include "result/writer.h"

/* Why a capture is wanted. Within one need, the order is that of rules/diagnose/captures.json. */
typedef enum { NEED_TRUST, NEED_FIRST_CAUSE, NEED_OTHER_CAUSE, NEED_CHECK, NEED_NONE, NEED_COUNT } Need;

typedef struct {
    Need need;
    json_t *settles; /* NULL until it is wanted */
} Wanted;

typedef struct {
    Writer *writer;
    Env *env;
    const Clauses *clauses;
    Wanted *wanted; /* by clause */
    Need need;      /* of what is being planned */
    AnnotationStep annotation;
    SymbolsStep symbols;
} Planner;

/* The entry that has the command for this run, or NOT_FOUND. */
static size_t find_command(const Planner *planner, const char *id) {
    VEC_EACH(i, *planner->clauses) {
        const Clause *clause = &planner->clauses->at[i];
        if (!same_text(clause->id, id) || !env_holds(planner->env, clause->when))
            continue;
        if (!clause->is)
            return clause->command ? i : NOT_FOUND;
        id = clause->is; /* which stands further down */
    }
    return NOT_FOUND;
}

static bool is_held(const Planner *planner, const char *id) {
    const Symbol *fact = held_fact(planner->env->ruleset, id);
    return fact && is_true(env_value(planner->env, fact));
}

/* Only a rule that found fault with a capture may ask for it again. */
static bool finds_fault(const Planner *planner, const Rule *rule) {
    if (!rule || !rule_fired(planner->env, rule))
        return false;
    return id_matches("quality.*", rule->id) || id_matches("cross.*", rule->id);
}

/* Whether the capture would give only what the run has, or not what the rule lacks. */
static bool is_useless(const Planner *planner, const char *id, const Rule *rule) {
    bool is_repeated = is_held(planner, id) && !finds_fault(planner, rule);
    if (!same_text(id, "samples"))
        return is_repeated;
    if (rule && rule->spoils_blame)
        return !planner->annotation.has_hottest;
    bool gives_only_report = !*planner->annotation.command;
    return is_repeated || (gives_only_report && is_held(planner, "hotspot") && !finds_fault(planner, rule));
}

static void want(const Planner *planner, const char *id, const Rule *rule) {
    size_t index = find_command(planner, id);
    if (index == NOT_FOUND || is_useless(planner, planner->clauses->at[index].id, rule))
        return;
    Wanted *wanted = &planner->wanted[index];
    if (!wanted->settles)
        *wanted = (Wanted){.need = planner->need, .settles = json_array()};
    if (planner->need < wanted->need)
        wanted->need = planner->need;
    if (rule && !list_has(wanted->settles, rule->id))
        add_text(wanted->settles, rule->id);
}

static void want_metric(const Planner *planner, const Symbol *metric, const Rule *rule) {
    if (!is_known(env_value(planner->env, metric).number) && can_capture(planner->writer, metric))
        want(planner, metric->capture, rule);
}

static void want_listed(const Planner *planner, TextList captures, const Rule *rule) {
    TEXTS_EACH(id, captures)
        want(planner, *id, rule);
}

static void want_for_cause(const Planner *planner, const CauseRule *cause) {
    want_listed(planner, cause->captures, NULL);
    TEXTS_EACH(name, cause->wants)
        want_metric(planner, ruleset_symbol(planner->env->ruleset, str(*name)), NULL);
}

/* Every entry of this id that holds, where others take only the first. */
static void want_all(const Planner *planner, const char *id) {
    VEC_EACH(i, *planner->clauses) {
        const Clause *clause = &planner->clauses->at[i];
        if (same_text(clause->id, id) && env_holds(planner->env, clause->when))
            want(planner, clause->is, NULL);
    }
}

static void plan_rule(Planner *planner, const Rule *rule) {
    Env *env = planner->env;
    planner->need = NEED_CHECK;
    if (rule_fired(env, rule)) {
        bool is_salvaged = rule->each_capture && is_true(env_get(env, NAME("run.salvaged")));
        bool breaks_trust = rule_severity(env, rule) == SEVERITY_ERROR && !is_salvaged;
        planner->need = breaks_trust ? NEED_TRUST : NEED_OTHER_CAUSE;
        want_listed(planner, rule->captures, rule);
        VEC_EACH(i, rule->remarks)
            if (rule->remarks.at[i]->captures && remark_applies(env, rule, rule->remarks.at[i]))
                want_listed(planner, rule->remarks.at[i]->captures, rule);
    } else if (env->outcomes[rule->index].same_source) {
        want(planner, "topdown", rule);
    } else if (rule_status(env, rule) == STATUS_SKIPPED && can_settle(planner->writer, env, rule)) {
        Trace trace = rule_trace(env, rule);
        VEC_EACH(i, trace.missing)
            want_metric(planner, trace.missing.at[i], rule);
    }
}

static void plan_trail(const Planner *planner, const Trail *trail) {
    VEC_EACH(i, *trail)
        want_for_cause(planner, trail->at[i]);
}

static void plan_causes(Planner *planner) {
    Env *env = planner->env;
    const Causes *causes = causes_of(env);
    planner->need = NEED_FIRST_CAUSE;
    want_all(planner, "for-cause");
    VEC_EACH(i, *causes) {
        want_for_cause(planner, causes->at[i].rule);
        /* What its families want would only narrow them down, which this cause has done. */
        planner->need = NEED_OTHER_CAUSE;
        plan_trail(planner, &causes->at[i].trail);
    }
    plan_trail(planner, &verdict_of(env)->trail);
    /* Without level 1, whatever the verdict, the run lacks what an unknown one does. */
    if (!is_true(env_get(env, NAME("has_level_1"))))
        want_for_cause(planner, ruleset_cause(env->ruleset, "unknown"));
    VEC_EACH(i, env->ruleset->lists[LIST_ADVICE]) {
        const Clause *advice = &env->ruleset->lists[LIST_ADVICE].at[i];
        if (advice->captures && env_holds(env, advice->when))
            want_listed(planner, advice->captures, NULL);
    }
}

static void plan(Planner *planner) {
    const Ruleset *ruleset = planner->env->ruleset;
    VEC_EACH(i, ruleset->rules)
        if (ruleset->rules.at[i]->uses & FOR_RUN)
            plan_rule(planner, ruleset->rules.at[i]);
    plan_causes(planner);
    planner->need = NEED_OTHER_CAUSE;
    if (*planner->symbols.files)
        want(planner, "symbols", NULL);
    planner->need = NEED_NONE;
    want_all(planner, "for-any");
}

static const char *purpose_of(const Planner *planner, const char *id, const char *command) {
    Writer *writer = planner->writer;
    const char *detail = same_text(id, "symbols") ? planner->symbols.files : planner->annotation.owner;
    Buf purpose = {0};
    words_fill(&purpose, word_for(writer->words, "next.", id), planner->env, ARGS(detail));
    if (strstr(command, SECRET_PLACEHOLDER))
        words_fill(&purpose, word(writer->words, "next-note.secret"), NULL, ARGS(SECRET_PLACEHOLDER));
    return buf_finish(&purpose, writer->arena);
}

static void add_capture(const Planner *planner, json_t *next, size_t index, const char *const *arguments) {
    Writer *writer = planner->writer;
    const Clause *clause = &planner->clauses->at[index];
    json_t *item = add_object(next);
    put_text(item, "id", clause->id);
    writer->text.size = 0;
    words_fill(&writer->text, clause->command, NULL, arguments);
    put_text(item, "command", buf_text(&writer->text));
    put(item, "settles", planner->wanted[index].settles);
    put_text(item, "purpose", purpose_of(planner, clause->id, get_text(item, "command")));
}

void put_next(Writer *writer, json_t *result, const Run *run) {
    Arena *arena = writer->arena;
    Env *env = writer->diagnosis->env;
    const Clauses *clauses = &env->ruleset->lists[LIST_CAPTURES];
    Planner planner = {.writer = writer,
                       .env = env,
                       .clauses = clauses,
                       .wanted = NEW_ARRAY(arena, Wanted, clauses->count),
                       .annotation = annotation_step(arena, run, env),
                       .symbols = symbols_step(arena, run)};
    plan(&planner);

    Workload workload = workload_of(arena, run, env);
    const char *const *arguments =
        ARGS(workload.for_perf, workload.for_devkit, run->chip->events, planner.annotation.command,
             workload.command, workload.seconds, planner.symbols.install);
    json_t *next = put_array(result, "next");
    for (Need need = NEED_TRUST; need < NEED_COUNT; need++)
        VEC_EACH(i, *clauses)
            if (planner.wanted[i].settles && planner.wanted[i].need == need)
                add_capture(&planner, next, i, arguments);
    put_text(result, "capture_command",
             str_format(arena, "tdcheck capture -o capture.sh %s", workload.for_tdcheck));
}
