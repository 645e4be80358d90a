/* From each entry's JSON to its struct. A name that leads nowhere is an error here, not a silent no. */
#include "loader.h"

void loader_add_field(Loader *loader, Expr **expr, json_t *entry, const char *key) {
    json_t *source = get(entry, key);
    if (source)
        *VEC_ADD(loader->ruleset->arena, loader->fields) =
            (Field){.expr = expr, .source = source, .is_users = loader_is_users(loader, source)};
}

TextList loader_texts(const Loader *loader, const json_t *entry, const char *key) {
    json_t *list = get(entry, key);
    if (!json_is_array(list))
        return NULL;
    const char **texts = NEW_ARRAY(loader->ruleset->arena, const char *, json_array_size(list) + 1);
    JSON_EACH(text, list)
        texts[text_index] = json_string_value(text);
    return texts;
}

static Severity severity_under(const json_t *entry, const char *key, Severity otherwise) {
    for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
        if (text_is(entry, key, SEVERITY_NAMES[severity]))
            return severity;
    return otherwise;
}

static bool check_capture(const Loader *loader, const json_t *id) {
    const Clauses *captures = &loader->ruleset->lists[LIST_CAPTURES];
    VEC_EACH(i, *captures)
        if (same_text(captures->at[i].id, json_string_value(id)))
            return true;
    return loader_fail(loader, id, "rule-unknown-capture", json_string_value(id));
}

static bool check_metric(const Loader *loader, const json_t *name) {
    return ruleset_internal(loader->ruleset, str(json_string_value(name))) ||
           loader_fail(loader, name, "rule-unknown-metric", json_string_value(name));
}

bool loader_check_wants(const Loader *loader, const json_t *entry) {
    json_t *captures = get(entry, "capture");
    JSON_EACH(id, captures)
        if (!check_capture(loader, id))
            return false;
    JSON_EACH(name, get(entry, "wants"))
        if (!check_metric(loader, name))
            return false;
    return !json_is_string(captures) || check_capture(loader, captures);
}

static bool prepare_symbol(Loader *loader, Symbol *symbol) {
    if (symbol->kind == SYMBOL_THRESHOLD || symbol->kind == SYMBOL_EVENT)
        return true;
    symbol->unit = str(get_text(symbol->json, "unit")).at;
    symbol->is_of_pair = get_flag(symbol->json, "of_pair");
    symbol->is_detail = get_flag(symbol->json, "detail");
    symbol->is_key = get_flag(symbol->json, "key");
    symbol->is_level_1 = get_flag(symbol->json, "level_1");
    symbol->capture = get_text(symbol->json, "capture");
    loader_add_field(loader, &symbol->value, symbol->json, "value");
    loader_add_field(loader, &symbol->unless, symbol->json, "unless");
    return !symbol->capture || loader_check_wants(loader, symbol->json);
}

static bool prepare_grade(Loader *loader, Rule *rule) {
    json_t *metric = get(rule->json, "metric");
    Symbol *graded = ruleset_symbol(loader->ruleset, str(json_string_value(metric)));
    if (!graded || graded->kind != SYMBOL_METRIC)
        return loader_fail(loader, metric, "rule-unknown-metric", json_string_value(metric));
    if (!get(rule->json, "healthy") || !get(rule->json, "severe"))
        return loader_fail(loader, metric, "rule-lacks", get(rule->json, "healthy") ? "severe" : "healthy");
    rule->graded = graded;
    graded->grade = rule;
    loader_add_field(loader, &rule->healthy, rule->json, "healthy");
    loader_add_field(loader, &rule->severe, rule->json, "severe");
    return true;
}

static const char *first_condition(const json_t *rule) {
    if (get(rule, "when"))
        return get_text(rule, "when");
    return get_text(rule, get(rule, "agree") ? "agree" : "conflict");
}

static bool prepare_rule(Loader *loader, Rule *rule) {
    json_t *json = rule->json;
    bool is_grade = get(json, "metric") != NULL;
    bool is_cross = get(json, "agree") || get(json, "conflict");
    if (is_grade && !prepare_grade(loader, rule))
        return false;
    if (!is_grade && !is_cross && !get(json, "when"))
        return loader_fail(loader, get(json, "id"), "rule-lacks", "when");
    loader_add_field(loader, &rule->when, json, "when");
    loader_add_field(loader, &rule->agree, json, "agree");
    loader_add_field(loader, &rule->conflict, json, "conflict");
    rule->condition = first_condition(json);
    rule->severity = severity_under(json, "severity", is_cross ? SEVERITY_ERROR : SEVERITY_WARNING);
    rule->each_capture = get_flag(json, "each_capture");
    rule->independent = get_flag(json, "independent");
    rule->keeps_time = get_flag(json, "keeps_time");
    rule->spoils_blame = get_flag(json, "spoils_blame");
    rule->shows = get_text(json, "shows");
    rule->captures = loader_texts(loader, json, "capture");
    return loader_check_wants(loader, json);
}

static bool attach_remark(const Loader *loader, const Clause *remark) {
    Ruleset *ruleset = loader->ruleset;
    JSON_EACH(item, get(remark->json, "on")) {
        const char *pattern = json_string_value(item);
        Rules rules = ruleset_rules_matching(ruleset, pattern);
        if (!rules.count)
            return loader_fail(loader, item, "rule-unknown-rule", pattern);
        VEC_EACH(i, rules)
            *VEC_ADD(ruleset->arena, rules.at[i]->remarks) = remark;
    }
    return true;
}

static bool check_cause_patterns(const Loader *loader, json_t *patterns) {
    JSON_EACH(pattern, patterns)
        if (!ruleset_has_cause(loader->ruleset, json_string_value(pattern)))
            return loader_fail(loader, pattern, "rule-unknown-cause", json_string_value(pattern));
    return true;
}

static void read_clause(const Loader *loader, Clause *clause) {
    const json_t *json = clause->json;
    clause->is = get_text(json, "is");
    clause->command = get_text(json, "command");
    clause->captures = loader_texts(loader, json, "capture");
    clause->causes = loader_texts(loader, json, "for");
    clause->statuses = loader_texts(loader, json, "status");
    clause->lowers = severity_under(json, "lowers", SEVERITY_ERROR);
    clause->of_machine = get_flag(json, "of_machine");
}

static bool prepare_clauses(Loader *loader, ListName list) {
    Clauses *clauses = &loader->ruleset->lists[list];
    VEC_EACH(i, *clauses) {
        Clause *clause = &clauses->at[i];
        json_t *alias = list == LIST_CAPTURES ? get(clause->json, "is") : NULL;
        read_clause(loader, clause);
        loader_add_field(loader, &clause->when, clause->json, "when");
        if (!loader_check_wants(loader, clause->json) || !attach_remark(loader, clause) ||
            !check_cause_patterns(loader, get(clause->json, "for")) ||
            (alias && !check_capture(loader, alias)))
            return false;
    }
    return true;
}

static bool check_metric_lists(const Loader *loader) {
    const char *key = NULL;
    json_t *list = NULL;
    json_object_foreach(ruleset_data(loader->ruleset, "metric_lists"), key, list)
        JSON_EACH(name, list)
            if (!check_metric(loader, name))
                return false;
    return true;
}

bool prepare_entries(Loader *loader) {
    Ruleset *ruleset = loader->ruleset;
    bool is_sound = prepare_causes(loader) && prepare_playbooks(loader) && check_metric_lists(loader);
    VEC_EACH(i, ruleset->named)
        is_sound = is_sound && prepare_symbol(loader, ruleset->named.at[i]);
    VEC_EACH(i, ruleset->rules)
        is_sound = is_sound && prepare_rule(loader, ruleset->rules.at[i]);
    for (ListName list = 0; list < LIST_COUNT; list++)
        is_sound = is_sound && prepare_clauses(loader, list);
    return is_sound;
}
