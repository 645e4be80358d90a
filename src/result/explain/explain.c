/* Causes, verdicts, rules, metrics and the problems of files. */
#include "explainer.h"

static const char *about(const Explainer *explainer, const char *prefix, const char *id) {
    return family_wording(explainer->arena, explainer->words, prefix, id);
}

static const char *premise_name(const Rule *rule) {
    if (rule->graded)
        return "graded";
    return rule->agree || rule->conflict ? "premise" : "fires";
}

static void add_tests(const Explainer *explainer, const Rule *rule) {
    entry_add_expression(explainer, premise_name(rule), rule->when);
    entry_add_expression(explainer, "agrees", rule->agree);
    entry_add_expression(explainer, "conflicts", rule->conflict);
    entry_add_expression(explainer, "healthy", rule->healthy);
    entry_add_expression(explainer, "severe", rule->severe);
}

static void explain_rule(Explainer *explainer, const Rule *rule) {
    const char *title = words_pick(explainer->words, get(rule->json, "message"));
    if (!title)
        title = rule_title(explainer->arena, explainer->words, explainer->ruleset, rule->id);
    if (rule->ignored ||
        !entry_begin(explainer, "rule", rule->id, title, about(explainer, "about.", rule->id)))
        return;
    add_tests(explainer, rule);
    entry_add(explainer, "severity", SEVERITY_NAMES[rule->severity]);
    VEC_EACH(i, rule->remarks) {
        const Clause *remark = rule->remarks.at[i];
        const char *lowered = SEVERITY_NAMES[remark->lowers];
        if (remark->lowers != SEVERITY_ERROR)
            entry_add_expression(explainer, str_format(explainer->arena, "only-%s", lowered), remark->when);
    }
    entry_add_terms(explainer);
    entry_add_source(explainer, rule->json);
}

/* The costs, of any row, that can give this verdict. */
static void explain_verdict(Explainer *explainer, const CauseRule *verdict) {
    const Ruleset *ruleset = explainer->ruleset;
    if (!verdict->is_verdict ||
        !entry_begin(explainer, "verdict", verdict->id, word_for(explainer->words, "verdict.", verdict->id),
                     about(explainer, "about.verdict.", verdict->id)))
        return;
    VEC_EACH(i, ruleset->causes) {
        const CauseRule *cause = &ruleset->causes.at[i];
        VEC_EACH(j, cause->costs)
            if (cause->costs.at[j].verdict == verdict)
                entry_add_expression(explainer, "holds", cause->costs.at[j].when);
    }
    entry_add_terms(explainer);
    entry_add_source(explainer, verdict->json);
}

static void add_weighed(const Explainer *explainer, const char *name, const Expr *when, double weight) {
    if (when)
        entry_add(explainer, name,
                  say(explainer->arena, explainer->words, "explain.weight",
                      ARGS(entry_spell(explainer, when), str_format(explainer->arena, "%+g", weight))));
}

static void explain_cause(Explainer *explainer, const CauseRule *cause) {
    if (cause->ignored || cause->no_cause || cause->untrusted)
        return;
    const char *help = words_find(explainer->words, "cause.", cause->id, ".help");
    if (!help && cause->is_users)
        help = get_text(cause->json, "comment");
    if (!entry_begin(explainer, "cause", cause->id,
                     cause_title(explainer->words, explainer->ruleset, cause->id), help))
        return;
    entry_add_expression(explainer, "holds", cause->when);
    entry_add_expression(explainer, "share", cause->share);
    VEC_EACH(i, cause->costs) {
        const CostRule *cost = &cause->costs.at[i];
        add_weighed(explainer, "holds", cost->when, cost->weight);
        if (cost->share)
            entry_add_expression(explainer, "share", cost->share);
        else if (cost->is_top_down && cause->row)
            entry_add(explainer, "share", cause->row->name);
    }
    entry_add_expression(explainer, "high", cause->high);
    entry_add_terms(explainer);
    /* Their terms lead through most other causes, so they are not spelled out. */
    VEC_EACH(i, cause->signs)
        add_weighed(explainer, "sign", cause->signs.at[i].when, cause->signs.at[i].weight);
}

static void add_names(const Explainer *explainer, const json_t *entry, const char *key) {
    Buf names = {0};
    JSON_EACH(name, get(entry, key))
        buf_join(&names, " ", json_string_value(name));
    entry_add(explainer, key, buf_finish(&names, explainer->arena));
}

/* Without a run, the parts that quote its figures are left out. */
static const char *playbook_text(const Explainer *explainer, const Playbook *playbook, const char *part) {
    Buf text = {0};
    words_fill(&text, str(playbook_wording(explainer->words, playbook, part)).at, NULL, NULL);
    return buf_finish(&text, explainer->arena);
}

static void explain_playbook(Explainer *explainer, const Playbook *playbook) {
    if (playbook->ignored ||
        !entry_begin(explainer, "playbook", playbook->id, playbook_text(explainer, playbook, "title"),
                     playbook_text(explainer, playbook, "change")))
        return;
    entry_add(explainer, "confirm", playbook_text(explainer, playbook, "confirm"));
    entry_add(explainer, "software", playbook_software(explainer->ruleset, playbook));
    entry_add(explainer, "sign-of", playbook->cause->id);
    for (const char *const *key = ARGS("functions", "threads", "waits", "arguments"); *key; key++)
        add_names(explainer, playbook->json, *key);
    entry_add_expression(explainer, "holds", playbook->when);
    entry_add_terms(explainer);
}

static void explain_metric(Explainer *explainer, const Symbol *metric) {
    if (!entry_begin(explainer, "metric", metric->name,
                     figure_title(explainer->words, explainer->ruleset, metric->name),
                     about(explainer, "about.metric.", metric->name)))
        return;
    entry_add(explainer, "unit", same_text(symbol_unit(metric), "count") ? NULL : symbol_unit(metric));
    entry_add_expression(explainer, "formula", metric->value);
    if (metric->grade)
        add_tests(explainer, metric->grade);
    entry_add_terms(explainer);
    if (metric->grade)
        entry_add_source(explainer, metric->grade->json);
}

/* A summary counts a file that cannot be read as "file." and the id of its message. */
static void explain_file_problem(Explainer *explainer) {
    Str problem = str(explainer->id);
    const char *message =
        str_skip_nocase(&problem, "file.") ? words_find(explainer->words, "error.", problem.at, "") : NULL;
    const char *general = word(explainer->words, "about.file");
    if (!message) {
        entry_begin(explainer, "file", "file.*", word(explainer->words, "title.file"), general);
        return;
    }
    const char *filled = say(explainer->arena, explainer->words, message, ARGS("…", "FILE"));
    entry_begin(explainer, "file", explainer->id,
                say(explainer->arena, explainer->words, "explain.file", ARGS(filled)), general);
}

static void explain_all(Explainer *explainer) {
    const Ruleset *ruleset = explainer->ruleset;
    VEC_EACH(i, ruleset->causes)
        explain_cause(explainer, &ruleset->causes.at[i]);
    VEC_EACH(i, ruleset->causes)
        explain_verdict(explainer, &ruleset->causes.at[i]);
    VEC_EACH(i, ruleset->playbooks)
        explain_playbook(explainer, &ruleset->playbooks.at[i]);
    VEC_EACH(i, ruleset->rules)
        explain_rule(explainer, ruleset->rules.at[i]);
    VEC_EACH(i, ruleset->metrics)
        explain_metric(explainer, ruleset->metrics.at[i]);
    explain_file_problem(explainer);
    if (explainer->id)
        explain_thresholds(explainer);
    else
        entry_begin(explainer, "threshold", "thresholds", word(explainer->words, "title.thresholds"), NULL);
}

json_t *result_of_explain(const Ruleset *ruleset, const Words *words, const char *id) {
    json_t *result = result_new("explain", words);
    bool lists_thresholds = same_text(id, "thresholds");
    Explainer explainer = {
        .arena = arena_new(), .ruleset = ruleset, .words = words, .id = lists_thresholds ? NULL : id};
    put_text(result, "id", explainer.id);
    put_text(result, "title", lists_thresholds ? word(words, "title.thresholds") : NULL);
    explainer.entries = put_array(result, "entries");
    explainer.terms = json_array();
    if (lists_thresholds)
        list_thresholds(&explainer);
    else
        explain_all(&explainer);
    json_decref(explainer.terms);
    arena_free(explainer.arena);
    return result;
}
