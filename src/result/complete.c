/*
 * Adds what a report needs beyond the diagnosis itself: titles, units and sections. All of it follows from
 * the ids, so a result that was saved without it gets the same.
 */
#include "result/writer.h"

typedef struct {
    Arena *arena;
    const Ruleset *ruleset;
    const Words *words;
    json_t *legend;
} Completer;

const char *family_wording(Arena *arena, const Words *words, const char *prefix, const char *id) {
    const char *text = words_find(words, prefix, id, "");
    for (Str family = str(id); !text && str_last_index(family, '.') != NOT_FOUND;) {
        family = str_head(family, str_last_index(family, '.'));
        text = words_find(words, prefix, str_copy(arena, family), ".*");
    }
    return text;
}

const char *rule_title(Arena *arena, const Words *words, const Ruleset *ruleset, const char *id) {
    const char *wording = family_wording(arena, words, "title.", id);
    if (!wording)
        return id;
    Str graded = str(id);
    bool is_grade = str_skip_nocase(&graded, "grade.");
    const char *figure = is_grade ? figure_title(words, ruleset, graded.at) : "";
    return say(arena, words, wording, ARGS(figure));
}

static void add_to_legend(const Completer *completer, const char *name) {
    if (!name || get(completer->legend, name))
        return;
    const Symbol *symbol = ruleset_symbol(completer->ruleset, str(name));
    json_t *entry = put_object(completer->legend, name);
    put_text(entry, "title", figure_title(completer->words, completer->ruleset, name));
    put_text(entry, "unit", metric_unit(completer->ruleset, name));
    if (symbol && (symbol->is_key || symbol->is_users))
        put(entry, "key", json_true());
}

/* NOLINTNEXTLINE(misc-no-recursion): jansson bounds the depth of what it reads */
static void collect_names(const Completer *completer, json_t *json) {
    static const char NAMING_KEYS[] = "metric other measure cause_measure function_measure key key_child";
    JSON_EACH(item, json)
        collect_names(completer, item);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (json_is_string(value)) {
            if (strchr("mocfk", *key) && str_among_nocase(str(key), NAMING_KEYS))
                add_to_legend(completer, json_string_value(value));
        } else if (same_text(key, "metrics")) {
            const char *name = NULL;
            json_t *metric = NULL;
            json_object_foreach(value, name, metric)
                add_to_legend(completer, name);
        } else if (!json_is_number(value) && !same_text(key, "quotes") && !same_text(key, "derivation")) {
            collect_names(completer, value);
        }
    }
}

static const char *section_of(const Completer *completer, const json_t *finding) {
    const char *id = str(get_text(finding, "id")).at;
    bool is_check = get_text(finding, "status") && !text_is(finding, "status", "fired");
    if (text_is(finding, "status", "conflict") && text_is(finding, "severity", "error"))
        return "trust";
    if (is_check)
        return "check";
    /* A flaw in the logs is only a note where it has no bearing on the answer. */
    if (id_matches("quality.*", id) && text_is(finding, "severity", "note"))
        return "aside";
    const char *section = NULL;
    json_t *patterns = NULL;
    json_object_foreach(ruleset_data(completer->ruleset, "sections"), section, patterns)
        JSON_EACH(pattern, patterns)
            if (id_matches(json_string_value(pattern), id))
                return section;
    return "other";
}

static void complete_findings(const Completer *completer, json_t *result) {
    JSON_EACH(finding, get(result, "findings")) {
        const char *id = str(get_text(finding, "id")).at;
        put_text(finding, "title", rule_title(completer->arena, completer->words, completer->ruleset, id));
        put_text(finding, "section", section_of(completer, finding));
    }
}

static void complete_part(const Completer *completer, json_t *part) {
    if (get_text(part, "verdict"))
        put_text(part, "verdict_title", word_for(completer->words, "verdict.", get_text(part, "verdict")));
}

/* A result from before there were causes has its verdict for one. */
static void add_verdict_as_cause(json_t *run, const CauseRule *choice) {
    json_t *verdict = get(run, "verdict");
    json_t *causes = put_array(run, "causes");
    if (!choice || choice->no_cause)
        return;
    json_t *cause = add_object(causes);
    for (const char *const *key = ARGS("id", "title", "summary", "confidence", "confidence_reason"); *key;
         key++)
        put_text(cause, *key, get_text(verdict, *key));
    put_text(cause, "rank", cause_rank_named(choice->id));
}

static void complete_run(const Completer *completer, json_t *run) {
    json_t *verdict = get(run, "verdict");
    const CauseRule *choice = ruleset_verdict(completer->ruleset, str(get_text(verdict, "id")).at);
    put(verdict, "is_diagnosis", json_boolean(!choice || !choice->no_answer));
    put(verdict, "is_trusted", json_boolean(result_is_trusted(completer->ruleset, run)));
    if (!get(run, "causes"))
        add_verdict_as_cause(run, choice);
    bool blames_wrongly = false;
    JSON_EACH(finding, get(run, "findings")) {
        const Rule *rule = ruleset_rule(completer->ruleset, get_text(finding, "id"));
        blames_wrongly = blames_wrongly || (rule && rule->spoils_blame);
    }
    put(run, "can_blame", json_boolean(is_known(result_metric(run, "mix.other")) && !blames_wrongly));
    JSON_EACH(phase, get(get(run, "timeline"), "phases"))
        complete_part(completer, phase);
    JSON_EACH(cpu, get(get(run, "cpus"), "odd"))
        complete_part(completer, cpu);
    complete_part(completer, get(get(run, "cpus"), "usual"));
}

static void complete_one(Completer *completer, json_t *result) {
    if (get(result, "legend"))
        return;
    if (text_is(result, "kind", "run"))
        complete_run(completer, result);
    complete_findings(completer, result);
    completer->legend = json_object();
    collect_names(completer, result);
    JSON_EACH(name, get(ruleset_data(completer->ruleset, "metric_lists"), "legend"))
        if (!text_is(result, "kind", "run"))
            add_to_legend(completer, json_string_value(name));
    put(result, "legend", completer->legend);
}

void result_complete(const Ruleset *ruleset, const Words *words, json_t *result) {
    Completer completer = {.arena = arena_new(), .ruleset = ruleset, .words = words};
    JSON_EACH(run, get(result, "runs"))
        if (text_is(run, "kind", "run"))
            complete_one(&completer, run);
    complete_one(&completer, result);
    arena_free(completer.arena);
}
