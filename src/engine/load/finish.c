/* What can be settled only once it is known whether each expression reads one run or two. */
#include "loader.h"

/* A user's text may quote only metrics that its entry can know. */
static bool check_quotes(const Loader *loader, bool is_pair, const json_t *wording, const char *text) {
    Ruleset *ruleset = loader->ruleset;
    for (Str rest = str(text); str_field(&rest, '{'), str_index(rest, '}') != NOT_FOUND;) {
        const char *quoted = str_copy(ruleset->arena, str_field(&rest, '}'));
        Str name = str(quoted);
        Side side = take_side(&name);
        const Symbol *symbol = ruleset_symbol(ruleset, name);
        bool is_event = str_starts_nocase(name, "event.") &&
                        strspn(name.at, "abcdefghijklmnopqrstuvwxyz0123456789_.") == name.size;
        if (!symbol && is_event)
            symbol = ruleset_declare(ruleset, name, SYMBOL_EVENT);
        if (!symbol)
            return loader_fail(loader, wording, "rule-unknown-metric", quoted);
        bool is_of_run =
            !side && (symbol->value ? symbol->value->reads_run : symbol->kind != SYMBOL_THRESHOLD);
        bool is_of_pair = side || expr_is_pair(symbol->value);
        if (is_pair ? is_of_run : is_of_pair)
            return loader_fail(loader, wording, "rule-mixes-runs", "");
    }
    return true;
}

static bool check_wording(const Loader *loader, bool is_pair, const json_t *wording) {
    return !wording || (check_quotes(loader, is_pair, wording, json_string_value(wording)) &&
                        check_quotes(loader, is_pair, wording, get_text(wording, "en")) &&
                        check_quotes(loader, is_pair, wording, get_text(wording, "zh")));
}

static unsigned uses_of(const char *command, bool is_pair) {
    if (command)
        return same_text(command, "compare") ? FOR_COMPARE : FOR_SCALE;
    return is_pair ? FOR_COMPARE | FOR_SCALE : FOR_RUN;
}

static bool settle_uses(const Loader *loader, Rule *rule) {
    static const char *const KEYS[] = {"when", "agree", "conflict", "healthy", "severe"};
    const Expr *parts[] = {rule->when, rule->agree, rule->conflict, rule->healthy, rule->severe};
    const char *command = get_text(rule->json, "command");
    bool is_pair = command != NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        is_pair = is_pair || expr_is_pair(parts[i]);
    for (size_t i = 0; is_pair && i < COUNT_OF(parts); i++) {
        if (!parts[i] || !parts[i]->reads_run)
            continue;
        json_t *part = get(rule->json, KEYS[i]);
        return loader_fail(loader, loader_is_users(loader, part) ? part : get(rule->json, "id"),
                           "rule-mixes-runs", "");
    }
    rule->uses = uses_of(command, is_pair);
    return true;
}

bool settle_rules(const Loader *loader) {
    VEC_EACH(i, loader->ruleset->rules)
        if (!settle_uses(loader, loader->ruleset->rules.at[i]))
            return false;
    return true;
}

static bool finish_cause(const Loader *loader, const CauseRule *cause) {
    bool reads_pair = expr_is_pair(cause->when) || expr_is_pair(cause->high) || expr_is_pair(cause->low);
    VEC_EACH(i, cause->costs) {
        const CostRule *cost = &cause->costs.at[i];
        reads_pair |= expr_is_pair(cost->share) || expr_is_pair(cost->gain) || expr_is_pair(cost->owner);
    }
    VEC_EACH(i, cause->signs)
        reads_pair |= expr_is_pair(cause->signs.at[i].when);
    if (reads_pair)
        return loader_fail(loader, get(cause->json, "id"), "rule-cause-of-pair", "");
    return check_wording(loader, false, get(cause->json, "message")) &&
           check_wording(loader, false, get(cause->json, "advice"));
}

static bool finish_playbook(const Loader *loader, const Playbook *playbook) {
    if (expr_is_pair(playbook->when) || expr_is_pair(playbook->cost.share))
        return loader_fail(loader, get(playbook->json, "id"), "rule-cause-of-pair", "");
    return check_wording(loader, false, get(playbook->json, "title")) &&
           check_wording(loader, false, get(playbook->json, "change")) &&
           check_wording(loader, false, get(playbook->json, "confirm"));
}

static void sort_out_symbols(Ruleset *ruleset) {
    VEC_EACH(i, ruleset->named) {
        Symbol *symbol = ruleset->named.at[i];
        if (symbol->kind == SYMBOL_METRIC && !expr_is_pair(symbol->value))
            *VEC_ADD(ruleset->arena, ruleset->run_metrics) = symbol;
        if (is_capture_term(symbol)) /* only the built-in files have terms, so they are few */
            symbol->capture_slot = (unsigned short)ruleset->capture_term_count++;
    }
}

bool finish_entries(const Loader *loader) {
    const Ruleset *ruleset = loader->ruleset;
    sort_out_symbols(loader->ruleset);
    VEC_EACH(i, ruleset->rules) {
        const Rule *rule = ruleset->rules.at[i];
        if (!check_wording(loader, rule->uses != FOR_RUN, get(rule->json, "message")))
            return false;
    }
    VEC_EACH(i, ruleset->playbooks)
        if (!finish_playbook(loader, &ruleset->playbooks.at[i]))
            return false;
    VEC_EACH(i, ruleset->causes)
        if (!finish_cause(loader, &ruleset->causes.at[i]))
            return false;
    return true;
}
