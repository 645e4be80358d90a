/* Looking things up in a ruleset. */
#include "engine/expr.h"

const char *const SEVERITY_NAMES[SEVERITY_COUNT] = {"note", "warning", "error"};
const char *const SIDE_PREFIXES[SIDE_COUNT] = {"", "a.", "b.", "previous."};

Side take_side(Str *name) {
    if (str_at(*name, 1) != '.' && str_at(*name, strlen("previous")) != '.')
        return SIDE_SELF;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        if (str_skip_nocase(name, SIDE_PREFIXES[side]))
            return side;
    return SIDE_SELF;
}

bool id_matches(const char *pattern, const char *id) {
    size_t same = 0;
    while (pattern[same] && pattern[same] == id[same])
        same++;
    if (!pattern[same] && !id[same])
        return true;
    if (same && pattern[same - 1] == '.')
        return pattern[same] == '*' && !pattern[same + 1];
    return !id[same] && strcmp(pattern + same, ".*") == 0;
}

static const char *symbol_name_at(const void *ruleset, size_t place) {
    return ((const Ruleset *)ruleset)->named.at[place]->name;
}

static const char *rule_id_at(const void *ruleset, size_t place) {
    return ((const Ruleset *)ruleset)->rules.at[place]->id;
}

Symbol *ruleset_symbol(const Ruleset *ruleset, Str name) {
    size_t place = index_find(&ruleset->symbol_index, (Indexed){ruleset, symbol_name_at}, name);
    return place == NOT_FOUND ? NULL : ruleset->named.at[place];
}

Symbol *ruleset_internal(const Ruleset *ruleset, Str name) {
    size_t index = map_get(&ruleset->hidden_index, name);
    return index == NOT_FOUND ? ruleset_symbol(ruleset, name) : ruleset->named.at[index];
}

const Symbol *ruleset_require(const Ruleset *ruleset, const char *name, RuleError *error) {
    const Symbol *symbol = ruleset_internal(ruleset, str(name));
    return symbol ? symbol : rule_error(error, "rule-unknown-metric", str(name));
}

Symbol *ruleset_declare(Ruleset *ruleset, Str name, SymbolKind kind) {
    const Symbol *old = ruleset_symbol(ruleset, name);
    if (old)
        map_put(ruleset->arena, &ruleset->hidden_index, name, old->place);
    Symbol *symbol = arena_alloc(ruleset->arena, sizeof *symbol + name.size + 1);
    symbol->place = (uint32_t)ruleset->named.count;
    symbol->unit = kind == SYMBOL_EVENT ? "count" : "";
    symbol->kind = kind;
    str_put(symbol->name, name);
    *VEC_ADD(ruleset->arena, ruleset->named) = symbol;
    index_add(ruleset->arena, &ruleset->symbol_index, (Indexed){ruleset, symbol_name_at}, symbol->place);
    if (kind == SYMBOL_EVENT)
        symbol->index = (uint32_t)ruleset->event_count++;
    else if (kind != SYMBOL_THRESHOLD)
        symbol->index = (uint32_t)ruleset->value_count++;
    if (kind == SYMBOL_METRIC)
        *VEC_ADD(ruleset->arena, ruleset->metrics) = symbol;
    return symbol;
}

void ruleset_set_threshold(Ruleset *ruleset, Name name, double value) {
    Symbol *symbol = ruleset_internal(ruleset, str(*name));
    symbol->threshold = value;
    symbol->is_users = true;
}

Rule *ruleset_add_rule(Ruleset *ruleset, const char *id) {
    Rule *rule = NEW(ruleset->arena, Rule);
    *rule = (Rule){.id = id, .index = ruleset->rules.count};
    *VEC_ADD(ruleset->arena, ruleset->rules) = rule;
    index_add(ruleset->arena, &ruleset->rule_index, (Indexed){ruleset, rule_id_at}, rule->index);
    return rule;
}

Rule *ruleset_rule(const Ruleset *ruleset, const char *id) {
    size_t index = index_find(&ruleset->rule_index, (Indexed){ruleset, rule_id_at}, str(id));
    return index == NOT_FOUND ? NULL : ruleset->rules.at[index];
}

Rules ruleset_rules_matching(const Ruleset *ruleset, const char *pattern) {
    Rules rules = {0};
    Rule *exact = ruleset_rule(ruleset, pattern);
    if (exact)
        *VEC_ADD(ruleset->arena, rules) = exact;
    for (size_t i = 0; !exact && i < ruleset->rules.count; i++)
        if (id_matches(pattern, ruleset->rules.at[i]->id))
            *VEC_ADD(ruleset->arena, rules) = ruleset->rules.at[i];
    return rules;
}

CauseRule *ruleset_cause(const Ruleset *ruleset, const char *id) {
    VEC_EACH(i, ruleset->causes)
        if (same_text(ruleset->causes.at[i].id, id))
            return &ruleset->causes.at[i];
    return NULL;
}

json_t *ruleset_data(const Ruleset *ruleset, const char *key) {
    return get(ruleset->data, key);
}

const CauseRule *ruleset_verdict(const Ruleset *ruleset, const char *pattern) {
    VEC_EACH(i, ruleset->causes)
        if (ruleset->causes.at[i].is_verdict && id_matches(pattern, ruleset->causes.at[i].id))
            return &ruleset->causes.at[i];
    return NULL;
}

bool ruleset_has_cause(const Ruleset *ruleset, const char *pattern) {
    VEC_EACH(i, ruleset->causes)
        if (id_matches(pattern, ruleset->causes.at[i].id))
            return true;
    return false;
}

size_t cause_rank_place(const char *name) {
    static const char *const RANKS[] = {"untrusted", "waiting",  "contention", "activity", "loop",
                                        "top-down",  "estimate", "hotspot",    "efficient"};
    for (size_t i = 0; i < COUNT_OF(RANKS); i++)
        if (same_text(name, RANKS[i]))
            return i;
    return NOT_FOUND;
}

const char *cause_rank_named(const char *name) {
    return cause_rank_place(name) == NOT_FOUND ? NULL : name;
}

bool ruleset_ignore(Ruleset *ruleset, const char *pattern) {
    Rules rules = ruleset_rules_matching(ruleset, pattern);
    bool found = rules.count > 0;
    VEC_EACH(i, rules)
        rules.at[i]->ignored = true;
    VEC_EACH(i, ruleset->causes) {
        CauseRule *cause = &ruleset->causes.at[i];
        if (id_matches(pattern, cause->id)) {
            cause->ignored = true;
            found = true;
        }
    }
    VEC_EACH(i, ruleset->playbooks) {
        Playbook *playbook = &ruleset->playbooks.at[i];
        if (id_matches(pattern, playbook->id)) {
            playbook->ignored = true;
            found = true;
        }
    }
    return found;
}

void ruleset_free(Ruleset *ruleset) {
    if (!ruleset)
        return;
    json_decref(ruleset->owned);
    arena_free(ruleset->arena);
}

bool rank_is_wait(const char *rank) {
    return same_text(rank, "waiting");
}

bool rank_is_residual(const char *rank) {
    return same_text(rank, "hotspot") || same_text(rank, "efficient");
}
