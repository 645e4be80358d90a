/* Reading a result back. It may have been edited, so nothing about its shape is taken on trust. */
#include "result/writer.h"

const char *result_problem(const json_t *result, const char *kind) {
    if (get_number(result, "format") > RESULT_FORMAT && get_text(result, "kind"))
        return "newer-result";
    if (get_number(result, "format") != RESULT_FORMAT ||
        !str_among_nocase(str(get_text(result, "kind")), "run compare scale summary"))
        return "not-a-result";
    if (kind && !text_is(result, "kind", kind))
        return "not-a-run";
    return text_is(result, "kind", "run") && !get_text(get(result, "verdict"), "id") ? "not-a-result" : NULL;
}

int result_worst(const json_t *result) {
    int worst = -1;
    JSON_EACH(finding, get(result, "findings")) {
        const char *own = finding_has_fired(finding) ? get_text(finding, "severity") : NULL;
        for (int severity = SEVERITY_ERROR; severity > worst; severity--)
            if (same_text(own, SEVERITY_NAMES[severity]))
                worst = severity;
    }
    return worst;
}

bool result_is_trusted(const Ruleset *ruleset, const json_t *run) {
    const CauseRule *choice = ruleset_verdict(ruleset, str(get_text(get(run, "verdict"), "id")).at);
    return !choice || !choice->untrusted;
}

bool result_has_data(const json_t *run) {
    JSON_EACH(input, get(run, "inputs"))
        if (get_count(input, "kinds"))
            return true;
    return json_object_size(get(run, "metrics")) > 0;
}

/* NULL where it names no line. */
static const Origin *saved_origin(Arena *arena, const json_t *saved, size_t run) {
    double line = get_number(saved, "line");
    if (!get_text(saved, "path") || !(line >= 1 && line < 0x1p53))
        return NULL;
    Origin *origin = NEW(arena, Origin);
    *origin = (Origin){
        .path = get_text(saved, "path"), .text = "", .line = (uint64_t)line, .run = (unsigned)run + 1};
    return origin;
}

Value saved_value(Arena *arena, const json_t *saved, const char *key, size_t run) {
    Value value = value_at(get_number(saved, key), saved_origin(arena, saved, run));
    value.spread = fmax(get_number(saved, "spread"), 0);
    value.second = saved_origin(arena, get(saved, "second"), run);
    json_t *account = get(saved, "derivation");
    if (!get_text(account, "text"))
        return value;
    /* A share of nothing has the profile's first line for its origin, which does not bear it out. */
    if (!get_count(account, "lines"))
        value.origin = NULL;
    Derivation *derivation = value_derive(arena, &value, "as-saved", MISSING);
    derivation->text = get_text(account, "text");
    derivation->is_cut = get_flag(account, "cut");
    JSON_EACH(line, get(account, "lines"))
        derivation_add_line(derivation, saved_origin(arena, line, run));
    return value;
}

/* A ratio must not join two captures' counts. Before events named their capture, only the path told. */
static void set_saved_events(Facts *facts, json_t *events, size_t run) {
    Map captures = {0};
    VEC(json_t *) groups = {0};
    const char *name = NULL;
    json_t *saved = NULL;
    json_object_foreach(events, name, saved) {
        Str key = str(
            str_format(facts->arena, "%g %s", get_number(saved, "capture"), str(get_text(saved, "path")).at));
        size_t index = map_get(&captures, key);
        if (index >= groups.count) {
            index = groups.count;
            map_put(facts->arena, &captures, key, index);
            *VEC_ADD(facts->arena, groups) = json_object();
        }
        json_object_set(groups.at[index], name, saved);
    }
    VEC_EACH(i, groups) {
        facts_add_capture(facts);
        json_object_foreach(groups.at[i], name, saved)
            facts_set_event(facts, name, saved_value(facts->arena, saved, "value", run));
        json_decref(groups.at[i]);
    }
}

/* Whether what makes the run untrusted also spoils its time. */
static bool is_untimed(const Ruleset *ruleset, json_t *run) {
    bool has_reason = false;
    JSON_EACH(finding, get(run, "findings")) {
        if (!text_is(finding, "status", "fired") || !text_is(finding, "severity", "error") ||
            !text_is(finding, "section", "trust"))
            continue;
        const Rule *rule = ruleset_rule(ruleset, get_text(finding, "id"));
        if (!rule || !rule->keeps_time)
            return true;
        has_reason = true;
    }
    return !has_reason;
}

Facts *facts_of_result(Arena *arena, const Method *method, json_t *run, size_t place) {
    Facts *facts = facts_new(arena, method->ruleset);
    const char *name = NULL;
    json_t *saved = NULL, *context = get(run, "context");
    json_object_foreach(get(run, "metrics"), name, saved) {
        const Symbol *symbol = ruleset_symbol(method->ruleset, str(name));
        if (symbol && symbol->kind == SYMBOL_METRIC)
            facts_set_symbol(facts, symbol, saved_value(arena, saved, "value", place));
    }
    set_saved_events(facts, get(run, "events"), place);
    facts_set_text(facts, NAME("context.cpu"), get_text(context, "cpu"), NULL);
    facts_set_text(facts, NAME("context.arch"), get_text(context, "arch"), NULL);
    facts_set_text(facts, NAME("context.scope"), get_text(context, "scope"), NULL);
    if (get(context, "window"))
        facts_set_number(facts, NAME("context.window"), get_flag(context, "window"), NULL);
    bool is_untrusted = !result_is_trusted(method->ruleset, run);
    facts_set_number(facts, NAME("run.untrusted"), is_untrusted, NULL);
    facts_set_number(facts, NAME("run.untimed"), is_untrusted && is_untimed(method->ruleset, run), NULL);
    facts_set_number(facts, NAME("cores"), get_number(run, "cores"), NULL);
    facts_set_number(facts, NAME("ddr.peak"), method->peak_bandwidth, NULL);
    Value rate = value_at(get_number(run, "rate"), NULL);
    value_derive(arena, &rate, "given-rate", MISSING);
    facts_set(facts, NAME("work.rate"), rate);
    return facts;
}

Env *env_of_saved(Facts *facts) {
    Env *env = env_new(facts_seal(facts));
    env->saved = true;
    return env;
}

Env *env_of_pair(Facts *facts, Env *a, Env *b, Env *previous) {
    Env *pair = env_new(facts_seal(facts));
    pair->sides[SIDE_A] = a;
    pair->sides[SIDE_B] = b;
    pair->sides[SIDE_PREVIOUS] = previous;
    return pair;
}

bool have_common_metric(json_t *a, json_t *b) {
    const char *name = NULL;
    json_t *metric = NULL;
    json_object_foreach(get(a, "metrics"), name, metric)
        if (is_known(get_number(metric, "value") + result_metric(b, name)) &&
            !str_among_nocase(str(name), "cores ddr.peak"))
            return true;
    return false;
}
