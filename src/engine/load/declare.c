/* The first pass: every name that a document defines or replaces. */
#include "loader.h"

static const char *const LIST_KEYS[LIST_COUNT] = {[LIST_REMARKS] = "remarks",
                                                  [LIST_CONFIDENCE] = "confidence",
                                                  [LIST_LIMITS] = "confidence_limits",
                                                  [LIST_NOTES] = "notes",
                                                  [LIST_ADVICE] = "advice",
                                                  [LIST_CAPTURES] = "captures",
                                                  [LIST_OUTCOMES] = "outcomes",
                                                  [LIST_CAUSE_CONFIDENCE] = "cause_confidence"};

json_t *loader_keep(const Loader *loader, json_t *json) {
    json_array_append_new(loader->ruleset->owned, json);
    return json;
}

static Str address_of(const json_t *const *value) {
    return (Str){(const char *)value, sizeof(const void *)};
}

bool loader_is_users(const Loader *loader, const json_t *value) {
    return map_get(&loader->users_texts, address_of(&value)) != NOT_FOUND;
}

static void note_users_texts(Loader *loader, json_t *entry) {
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(entry, key, member) {
        const json_t *value = member;
        map_put(loader->ruleset->arena, &loader->users_texts, address_of(&value), 0);
    }
}

json_t *loader_merge(Loader *loader, json_t *old, json_t *entry, bool is_users) {
    if (is_users)
        note_users_texts(loader, entry);
    if (!old)
        return entry;
    json_t *copy = loader_keep(loader, json_copy(old));
    json_object_update(copy, entry);
    if (get(entry, "when") || get(entry, "healthy") || get(entry, "severe") || get(entry, "agree") ||
        get(entry, "conflict"))
        put(copy, "replaced", json_true());
    return copy;
}

static bool declare_thresholds(Loader *loader, const RuleDocument *document) {
    json_t *thresholds = get(document->json, "thresholds");
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(thresholds, name, entry) {
        Symbol *old = ruleset_internal(loader->ruleset, str(name));
        bool is_changed = document->is_users && old && old->kind == SYMBOL_THRESHOLD;
        bool is_new = !old && (!document->is_users || str_starts(str(name), str("user.")));
        if (!is_changed && !is_new) {
            rule_document_locate(document, (Place){.container = thresholds, .key = name}, loader->error);
            rule_error(loader->error, document->is_users ? "rule-unknown-threshold" : "rule-twice",
                       str(name));
            return false;
        }
        Symbol *symbol = old ? old : ruleset_declare(loader->ruleset, str(name), SYMBOL_THRESHOLD);
        symbol->threshold = json_is_number(entry) ? json_number_value(entry) : get_number(entry, "value");
        symbol->is_users = document->is_users;
        if (json_is_object(entry))
            symbol->json = loader_merge(loader, symbol->json, entry, false);
        symbol->unit = str(get_text(symbol->json, "unit")).at;
    }
    return true;
}

static bool declare_symbol(Loader *loader, const json_t *id, json_t *entry, SymbolKind kind, bool is_users) {
    const char *name = json_string_value(id);
    Symbol *symbol = ruleset_symbol(loader->ruleset, str(name));
    if (symbol && (!is_users || (symbol->kind != kind && str_starts(str(name), str("user.")))))
        return loader_fail(loader, id, "rule-twice", name);
    /* A user who happens on an internal name must not change what the built-in rules mean. */
    if (!symbol || symbol->kind != kind)
        symbol = ruleset_declare(loader->ruleset, str(name), kind);
    if (is_users && !symbol->json && !get(entry, "value"))
        return loader_fail(loader, id, "rule-lacks", "value");
    symbol->json = loader_merge(loader, symbol->json, entry, is_users);
    symbol->is_users = is_users;
    return true;
}

bool declare_symbols(Loader *loader, json_t *entries, SymbolKind kind, bool is_users) {
    JSON_EACH(entry, entries) {
        if (get(entry, "id") && !declare_symbol(loader, get(entry, "id"), entry, kind, is_users))
            return false;
        JSON_EACH(id, get(entry, "ids"))
            if (!declare_symbol(loader, id, entry, kind, is_users))
                return false;
    }
    return true;
}

static bool declare_rule(Loader *loader, const char *id, json_t *entry, bool is_users) {
    Ruleset *ruleset = loader->ruleset;
    Rule *rule = ruleset_rule(ruleset, id);
    if (rule && !is_users)
        return loader_fail(loader, entry, "rule-twice", id);
    if (!rule)
        rule = ruleset_add_rule(ruleset, id);
    rule->json = loader_merge(loader, rule->json, entry, is_users);
    return true;
}

static bool declare_rules(Loader *loader, const RuleDocument *document) {
    JSON_EACH(entry, get(document->json, "rules"))
        if (!declare_rule(loader, get_text(entry, "id"), entry, document->is_users))
            return false;
    JSON_EACH(entry, get(document->json, "grades")) {
        const char *id = str_format(loader->ruleset->arena, "grade.%s", get_text(entry, "metric"));
        if (!declare_rule(loader, id, entry, document->is_users))
            return false;
    }
    return true;
}

bool declare_document(Loader *loader, const RuleDocument *document) {
    Ruleset *ruleset = loader->ruleset;
    json_t *json = document->json;
    put(ruleset->data, "metric_lists", json_incref(get(json, "metric_lists")));
    put(ruleset->data, "sections", json_incref(get(json, "sections")));
    if (get(json, "each_activity"))
        loader->each_activity = get(json, "each_activity");
    if (!declare_thresholds(loader, document) ||
        !declare_symbols(loader, get(json, "metrics"), SYMBOL_METRIC, document->is_users) ||
        !declare_symbols(loader, get(json, "facts"), SYMBOL_FACT, false) ||
        !declare_symbols(loader, get(json, "terms"), SYMBOL_TERM, false) || !declare_rules(loader, document))
        return false;
    if (!declare_causes(loader, document))
        return false;
    declare_playbooks(loader, document);
    JSON_EACH(entry, get(json, "cores"))
        json_array_append(ruleset->cores, entry);
    for (ListName list = 0; list < LIST_COUNT; list++)
        JSON_EACH(entry, get(json, LIST_KEYS[list]))
            *VEC_ADD(ruleset->arena, ruleset->lists[list]) =
                (Clause){.id = get_text(entry, "id"), .json = entry};
    return true;
}
