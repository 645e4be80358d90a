/* Phases with a diagnosis each, and the lead of a run that its average does not describe. */
#include "result/writer.h"

static double seconds_of(const Part *phase) {
    return phase->end - phase->start;
}

/* The seconds that fixing its first cause could save. Without a share, that may be all of them. */
static double cost_of(Env *env, const Part *phase) {
    const Causes *causes = causes_of(env);
    if (!causes->count || rank_is_residual(causes->at[0].rule->rank))
        return 0;
    return seconds_of(phase) * known_or(causes->at[0].percent.number, 100) / 100;
}

static const char *title_of(const Writer *writer, Env *env) {
    const Causes *causes = causes_of(env);
    if (causes->count)
        return cause_title(writer->words, env->ruleset, causes->at[0].id);
    return word_for(writer->words, "verdict.", verdict_of(env)->id);
}

/* A line with the stamp at which a bucket ends, or NULL. */
static const Origin *stamped_line(const Tally *tally, size_t bucket) {
    VEC_EACH(i, tally->columns) {
        const Origin **lines = tally->columns.at[i]->bucket_lines;
        if (lines && lines[bucket])
            return lines[bucket];
    }
    return NULL;
}

static Value share_of_run(const Writer *writer, const Part *phase) {
    const Parts *phases = &writer->diagnosis->phases;
    const Tally *tally = tally_of(writer->diagnosis->timed);
    double whole = VEC_LAST(*phases).end - phases->at[0].start;
    Value share = value_at(100 * seconds_of(phase) / whole, stamped_line(tally, phase->after - 1));
    Derivation *step = value_derive(writer->arena, &share, "phase-share", MISSING);
    step->text = str_format(writer->arena, "%s ÷ %s", quantity(writer->arena, seconds_of(phase), "s"),
                            quantity(writer->arena, whole, "s"));
    if (phase->first > 0)
        derivation_add_line(step, stamped_line(tally, phase->first - 1));
    derivation_add_line(step, stamped_line(tally, VEC_LAST(*phases).after - 1));
    /* A bucket of several intervals keeps the line of its first, and ends with its last. */
    step->is_cut = tally->stride > 1;
    return share;
}

/* The first metric that the phase's first cause rests on, or NULL. */
static const Symbol *deciding_metric(Env *env) {
    Trace trace = cause_trace(env, &causes_of(env)->at[0]);
    VEC_EACH(i, trace.evidence)
        if (trace.evidence.at[i].symbol->kind == SYMBOL_METRIC)
            return trace.evidence.at[i].symbol;
    return NULL;
}

/* Written as a run's first cause is, but for the gain, which would be the phase's and not the run's. */
static void put_cause_of_phase(Writer *writer, json_t *lead, Env *env) {
    const Diagnosis *whole = writer->diagnosis;
    Diagnosis own = *whole;
    own.env = env;
    writer->diagnosis = &own;
    put_causes(writer, lead);
    writer->diagnosis = whole;
    json_t *cause = json_array_get(get(lead, "causes"), 0);
    json_object_del(cause, "gain");
    json_object_del(cause, "gain_figure");
    json_object_set(lead, "cause", cause);
    json_object_del(lead, "causes");
}

static void put_lead(Writer *writer, json_t *lead, Env *env, const Part *phase) {
    Arena *arena = writer->arena;
    const char *count = quantity(arena, (double)writer->diagnosis->phases.count, "count");
    const char *start = quantity(arena, phase->start, "s");
    const char *end = quantity(arena, phase->end, "s");
    const char *share = quantity(arena, share_of_run(writer, phase).number, "%");
    put_text(lead, "title", say(arena, writer->words, "phases.title", ARGS(count, title_of(writer, env))));
    put_text(lead, "summary", say(arena, writer->words, "phases.summary", ARGS(start, end, share)));
    put_cause_of_phase(writer, lead, env);
    put_advice(writer, put_array(lead, "advice"), env);
}

static void put_metric(Writer *writer, json_t *item, Env *env, const Symbol *metric) {
    Evidence figure = {.symbol = metric, .value = env_value(env, metric)};
    if (!is_known(figure.value.number))
        return;
    put_number(get(item, "metrics"), metric->name, figure.value.number);
    put_figure(writer, put_object(get(item, "figures"), metric->name), env, &figure);
}

static void put_diagnosis(Writer *writer, json_t *item, Env *env, const Part *phase) {
    Value share = share_of_run(writer, phase);
    put_text(item, "title", title_of(writer, env));
    put_number(item, "share", share.number);
    put_origin(writer, item, share.origin);
    put_derivation(writer, item, share);
    const Catalog *catalog = writer->method->catalog;
    put_object(item, "figures");
    for (size_t i = 0; i < catalog->feature_count; i++)
        put_metric(writer, item, env, catalog->features[i].metric);
}

/* NOT_FOUND where no phase has a cause that costs anything. */
static size_t find_costliest(const Parts *phases, Env *const *envs) {
    size_t costliest = NOT_FOUND;
    double most = 0;
    VEC_EACH(i, *phases) {
        double cost = cost_of(envs[i], &phases->at[i]);
        if (cost > most) {
            most = cost;
            costliest = i;
        }
    }
    return costliest;
}

void put_phases(Writer *writer, json_t *result, json_t *list) {
    const Diagnosis *diagnosis = writer->diagnosis;
    const Parts *phases = &diagnosis->phases;
    VEC_EACH(i, *phases)
        put_part(writer, add_object(list), &phases->at[i]);
    if (writer->brief || phases->count == 1)
        return;
    Env **envs = NEW_ARRAY(writer->arena, Env *, phases->count);
    VEC_EACH(i, *phases) {
        envs[i] = diagnose_phase(diagnosis, &phases->at[i]);
        put_diagnosis(writer, json_array_get(list, i), envs[i], &phases->at[i]);
    }
    size_t costliest = find_costliest(phases, envs);
    if (costliest == NOT_FOUND)
        return;
    /* Every phase gives the figure that makes the costliest one slow. */
    const Symbol *metric = deciding_metric(envs[costliest]);
    if (metric) {
        put_text(get(result, "timeline"), "metric", metric->name);
        VEC_EACH(i, *phases)
            put_metric(writer, json_array_get(list, i), envs[i], metric);
    }
    if (!is_true(env_get(diagnosis->env, NAME("phases_lead"))))
        return;
    json_t *lead = put_object(result, "lead");
    put_number(lead, "phase", (double)costliest);
    put_lead(writer, lead, envs[costliest], &phases->at[costliest]);
}
