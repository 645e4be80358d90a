/* The ranked causes, in words and with their evidence. */
#include "result/writer.h"

#include <stdio.h>

const char *cause_title(const Words *words, const Ruleset *ruleset, const char *id) {
    const CauseRule *rule = ruleset_cause(ruleset, id);
    const char *title = rule ? words_pick(words, get(rule->json, "title")) : NULL;
    if (!title)
        title = words_find(words, "cause.", id, ".title");
    return title ? title : word_for(words, "verdict.", id);
}

/* The user's own, the cause's, or that of the verdict with its id. NULL where there is none. */
static const char *summary_wording(const Writer *writer, const Cause *cause) {
    const json_t *json = cause->rule->json;
    const char *variant = cause->found->say;
    const char *choices[] = {
        words_pick(writer->words, get(json, "message")),
        cause_is_from_playbook(cause) ? word(writer->words, "cause.by-playbook") : NULL,
        variant ? words_find(writer->words, "cause.", cause->id, str_format(writer->arena, ".%s", variant))
                : NULL,
        words_find(writer->words, "cause.", cause->id, ""),
        words_find(writer->words, "verdict.", cause->id, ".summary"),
        is_known(cause->percent.number) ? word(writer->words, "status.cause") : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i])
            return choices[i];
    return NULL;
}

/* Where an activity is the reason for work of another kind, that work is what the profile shows. */
static const char *work_done_for(const Writer *writer, const Cause *cause) {
    Env *env = writer->diagnosis->env;
    const char *activity = cause->rule->activity;
    if (!activity || cause->found != cause->rule->costs.at)
        return NULL;
    const Symbol *mostly =
        ruleset_internal(env->ruleset, str(str_format(writer->arena, "mostly.%s", activity)));
    const char *work = mostly ? env_value(env, mostly).text : NULL;
    if (!work)
        return NULL;
    const char *metric = str_format(writer->arena, "activity.%s", activity_name(writer->arena, work));
    return metric_title(writer->words, env->ruleset, metric);
}

static const char *summary_of(Writer *writer, const Cause *cause) {
    const char *wording = summary_wording(writer, cause);
    const char *work = work_done_for(writer, cause);
    if (!wording)
        return NULL;
    Buf text = {0};
    words_fill(&text, wording, writer->diagnosis->env, NULL);
    if (work)
        words_add_sentence(&text, writer->words, word(writer->words, "cause.mostly-as"), NULL, ARGS(work));
    return buf_finish(&text, writer->arena);
}

static void put_share(Writer *writer, json_t *json, const Cause *cause) {
    Env *env = writer->diagnosis->env;
    if (!is_known(cause->percent.number))
        return;
    put_origin(writer, json, cause->percent.origin);
    put_derivation(writer, json, cause->percent);
    put_formula(writer, json,
                cause->row ? formula_of_symbol(env, cause->row) : formula_of_expr(env, cause->share));
}

static void put_gain(Writer *writer, json_t *json, const Cause *cause, Value gain) {
    put_value(writer, json, gain);
    if (cause->found->gain && !gain.derivation)
        put_formula(writer, json, formula_of_expr(writer->diagnosis->env, cause->found->gain));
}

/* What its share is a share of. */
static const char *whole_of(const Cause *cause) {
    if (rank_is_wait(cause->rule->rank))
        return "elapsed";
    return cause->found->is_top_down ? "slots" : "busy";
}

const char *playbook_wording(const Words *words, const Playbook *playbook, const char *part) {
    char suffix[16];
    snprintf(suffix, sizeof suffix, ".%s", part);
    const char *own = words_pick(words, get(playbook->json, part));
    return own ? own : words_find(words, "playbook.", playbook->id, suffix);
}

const char *playbook_software(const Ruleset *ruleset, const Playbook *playbook) {
    if (playbook->software == NOT_FOUND)
        return NULL;
    return ruleset->software.at[playbook->software].title;
}

static void put_playbook(Writer *writer, json_t *json, const PlaybookMatch *match) {
    static const char *const PARTS[] = {"title", "change", "confirm"};
    Env *env = writer->diagnosis->env;
    const Playbook *playbook = match->playbook;
    put_text(json, "id", playbook->id);
    put_text(json, "software", playbook_software(env->ruleset, playbook));
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        put_text(json, PARTS[i],
                 writer_fill(writer, env, playbook_wording(writer->words, playbook, PARTS[i])));
}

static void put_cause(Writer *writer, json_t *json, const Cause *cause) {
    Env *env = writer->diagnosis->env;
    cause_focus(env, cause);
    Confidence confidence = cause_confidence(env, cause);
    Value gain = env_get(env, NAME("cause.gain"));
    put_text(json, "id", cause->id);
    put_number(json, "share", cause->percent.number);
    put_number(json, "gain", gain.number);
    put_text(json, "owner", env_get(env, NAME("cause.owner")).text);
    put_text(json, "basis", cause->found->basis);
    put_text(json, "confidence", confidence.level);
    put_text(json, "rank", cause_rank(cause));
    put_text(json, "of", is_known(cause->percent.number) ? whole_of(cause) : NULL);
    put_text(json, "title", cause_title(writer->words, env->ruleset, cause->id));
    put_text(json, "summary", summary_of(writer, cause));
    if (cause->playbooks.count)
        put_playbook(writer, put_object(json, "playbook"), cause->playbooks.at[0]);
    if (writer->brief)
        return;
    put_text(json, "confidence_reason", writer_say(writer, env, "confidence.", confidence.reason, ""));
    put_number(json, "support", cause->support);
    put_share(writer, json, cause);
    if (is_known(gain.number))
        put_gain(writer, put_object(json, "gain_figure"), cause, gain);
    Trace trace = cause_trace(env, cause);
    put_evidence(writer, put_array(json, "evidence"), env, &trace);
}

void put_causes(Writer *writer, json_t *result) {
    Env *env = writer->diagnosis->env;
    const Causes *causes = causes_of(env);
    json_t *list = put_array(result, "causes");
    VEC_EACH(i, *causes)
        put_cause(writer, add_object(list), &causes->at[i]);
    if (causes->count)
        cause_focus(env, &causes->at[0]);
    if (is_true(env_get(env, NAME("is_excerpt"))))
        put(result, "excerpt", json_true());
}
