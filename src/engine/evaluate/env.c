#include "engine/expr.h"

#include <assert.h>

const Value NO_VALUE = {.number = MISSING, .running = 100};

Env *env_new(const Facts *facts) {
    assert(facts->is_sealed);
    Arena *arena = facts->arena;
    const Ruleset *ruleset = facts->ruleset;
    Env *env = NEW(arena, Env);
    env->arena = arena;
    env->ruleset = ruleset;
    env->facts = facts;
    env->values = NEW_ARRAY(arena, const Value *, ruleset->symbols.count);
    env->outcomes = NEW_ARRAY(arena, struct Outcome, ruleset->rules.count);
    env->sides[SIDE_SELF] = env;
    return env;
}

static const Value *keep(Env *env, Value value) {
    Value *kept = arena_take(env->arena, sizeof *kept);
    *kept = value;
    return kept;
}

void env_conclude(Env *env, Name name, Value value) {
    env->values[ruleset_resolved(env->ruleset, name)->index] = keep(env, value);
}

static const Value *event_value(const Env *env, const Symbol *symbol) {
    const Value *found = env->events ? env->events[symbol->index] : NULL;
    for (size_t i = 0; !env->events && !found && i < env->facts->captures.count; i++)
        found = env->facts->captures.at[i][symbol->index];
    return found ? found : &NO_VALUE;
}

/* NOLINTBEGIN(misc-no-recursion): expr_check bounds the depth */
/* Tries the captures in turn, and leaves the one that gave the value as the Env's. */
static const Value *try_captures(Env *env, const Expr *expr, Value *room) {
    const Facts *facts = env->facts;
    if (!expr->reads_events || !facts->captures.count) {
        env->events = NULL;
        return node_figure(env, expr->root, room);
    }
    const Value *value = &NO_VALUE;
    for (size_t i = 0; i < facts->captures.count && !is_known(value->number); i++) {
        env->events = facts->captures.at[i];
        value = node_figure(env, expr->root, room);
    }
    return value;
}

static const Value *expr_figure(Env *env, const Expr *expr, Value *room) {
    const Value **outer = env->events;
    const Value *value = try_captures(env, expr, room);
    env->events = outer;
    return value;
}

const Value **env_capture_for(Env *env, const Expr *expr) {
    const Value **outer = env->events;
    Value room;
    try_captures(env, expr, &room);
    const Value **chosen = env->events;
    env->events = outer;
    return chosen;
}

Value env_evaluate(Env *env, const Expr *expr) {
    Value room;
    return *expr_figure(env, expr, &room);
}

bool env_holds(Env *env, const Expr *expr) {
    if (!expr)
        return true;
    if (expr->reads_events)
        return is_true(env_evaluate(env, expr));
    const Value **outer = env->events;
    env->events = NULL;
    bool holds = node_holds(env, expr->root);
    env->events = outer;
    return holds;
}

bool env_applies_formula(const Env *env, const Symbol *symbol) {
    return symbol->value && (!env->saved || symbol->kind != SYMBOL_METRIC || symbol->is_users);
}

static const Value *work_out(Env *env, const Symbol *symbol) {
    if (symbol->unless && !env->saved && env_holds(env, symbol->unless))
        return &NO_VALUE;
    const Value *value = env->facts->values[symbol->index];
    if (env_applies_formula(env, symbol)) {
        Value room;
        const Value *computed = expr_figure(env, symbol->value, &room);
        if (is_known(computed->number))
            value = computed == &room ? keep(env, room) : computed;
    }
    if (!value)
        value = &NO_VALUE;
    const double *spreads = env->facts->spreads;
    if (!spreads || !(spreads[symbol->index] > 0))
        return value;
    Value with_spread = *value;
    with_spread.spread = spreads[symbol->index];
    return keep(env, with_spread);
}

/* Such a term has a value for each capture, so none is stored. */
static bool follows_capture(const Env *env, const Symbol *symbol) {
    return env->events && symbol->kind == SYMBOL_TERM && symbol->value->reads_events;
}

const Value *env_figure(Env *env, const Symbol *symbol, Value *room) {
    if (symbol->kind == SYMBOL_THRESHOLD) {
        *room = value_at(symbol->threshold, NULL);
        return room;
    }
    if (symbol->kind == SYMBOL_EVENT)
        return event_value(env, symbol);
    if (follows_capture(env, symbol))
        return node_figure(env, symbol->value->root, room);
    const Value **stored = &env->values[symbol->index];
    if (!*stored) {
        *stored = &NO_VALUE; /* what a formula that asks for itself is told */
        *stored = work_out(env, symbol);
    }
    return *stored;
}
/* NOLINTEND(misc-no-recursion) */

Value env_value(Env *env, const Symbol *symbol) {
    Value room;
    return *env_figure(env, symbol, &room);
}

Value env_get(Env *env, Name name) {
    return env_value(env, ruleset_resolved(env->ruleset, name));
}
