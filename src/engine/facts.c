#include "engine/facts.h"

#include <assert.h>

Facts *facts_new(Arena *arena, const Ruleset *ruleset) {
    Facts *facts = NEW(arena, Facts);
    facts->arena = arena;
    facts->ruleset = ruleset;
    facts->values = NEW_ARRAY(arena, const Value *, ruleset->value_count);
    return facts;
}

static const Value *keep(Facts *facts, Value value) {
    assert(!facts->is_sealed);
    Value *kept = arena_take(facts->arena, sizeof *kept);
    *kept = value;
    return kept;
}

void facts_set_symbol(Facts *facts, const Symbol *symbol, Value value) {
    if (isfinite(value.number))
        facts->values[symbol->index] = keep(facts, value);
}

void facts_set(Facts *facts, Name name, Value value) {
    facts_set_symbol(facts, ruleset_resolved(facts->ruleset, name), value);
}

void facts_set_number(Facts *facts, Name name, double number, const Origin *origin) {
    facts_set(facts, name, value_at(number, origin));
}

void facts_set_text(Facts *facts, Name name, const char *text, const Origin *origin) {
    facts_set(facts, name, value_of_text(text, origin));
}

void facts_set_spread(Facts *facts, const Symbol *symbol, double spread) {
    assert(!facts->is_sealed);
    if (!facts->spreads)
        facts->spreads = NEW_ARRAY(facts->arena, double, facts->ruleset->value_count);
    facts->spreads[symbol->index] = spread;
}

void facts_add_capture(Facts *facts) {
    assert(!facts->is_sealed);
    const Value **events = NEW_ARRAY(facts->arena, const Value *, facts->ruleset->event_count);
    *VEC_ADD(facts->arena, facts->captures) = events;
}

void facts_set_event(Facts *facts, const char *name, Value value) {
    char key[128] = "event.";
    size_t size = strlen(key);
    if (strlen(name) > sizeof key - size || !is_known(value.number))
        return;
    for (; *name; name++)
        key[size++] = (char)(*name == '-' ? '_' : *name); /* in an expression, a hyphen subtracts */
    const Symbol *symbol = ruleset_symbol(facts->ruleset, (Str){key, size});
    if (symbol && symbol->kind == SYMBOL_EVENT)
        VEC_LAST(facts->captures)[symbol->index] = keep(facts, value);
}

Value facts_get_symbol(const Facts *facts, const Symbol *symbol) {
    const Value *value = facts->values[symbol->index];
    return value ? *value : value_at(MISSING, NULL);
}

Value facts_get(const Facts *facts, Name name) {
    return facts_get_symbol(facts, ruleset_resolved(facts->ruleset, name));
}

double facts_threshold(const Facts *facts, Name name) {
    const Symbol *symbol = ruleset_resolved(facts->ruleset, name);
    assert(symbol->kind == SYMBOL_THRESHOLD);
    return symbol->threshold;
}

const Facts *facts_seal(Facts *facts) {
    facts->is_sealed = true;
    return facts;
}

const Facts *facts_snapshot(Arena *arena, const Facts *facts) {
    size_t size = facts->ruleset->value_count * sizeof *facts->values;
    Facts *copy = NEW(arena, Facts);
    *copy = *facts;
    copy->arena = arena;
    copy->values = memcpy(arena_take(arena, size), (const void *)facts->values, size);
    copy->spreads = NULL;
    return facts_seal(copy);
}
