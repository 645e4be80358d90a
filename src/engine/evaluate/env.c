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
    env->values = NEW_ARRAY(arena, const Value *, ruleset->value_count);
    env->outcomes = NEW_ARRAY(arena, struct Outcome, ruleset->rules.count);
    env->capture = NOT_FOUND;
    env->sides[SIDE_SELF] = env;
    return env;
}

static const Value *keep(Env *env, Value value) {
    Value *kept = arena_take(env->arena, sizeof *kept);
    *kept = value;
    return kept;
}

/* What node_figure returned, which is stored already unless it stands in `room`. */
static const Value *keep_figure(Env *env, const Value *figure, const Value *room) {
    return figure == room ? keep(env, *room) : figure;
}

void env_conclude(Env *env, Name name, Value value) {
    env->values[ruleset_resolved(env->ruleset, name)->index] = keep(env, value);
}

static const Value *event_value(const Env *env, const Symbol *symbol) {
    const Facts *facts = env->facts;
    const Value *found = NULL;
    if (env->capture != NOT_FOUND) {
        found = facts->captures.at[env->capture][symbol->index];
    } else {
        for (size_t i = 0; !found && i < facts->captures.count; i++)
            found = facts->captures.at[i][symbol->index];
    }
    return found ? found : &NO_VALUE;
}

/* NOLINTBEGIN(misc-no-recursion): expr_check bounds the depth */
/* Tries the captures in turn, and leaves the one that gave the value as the Env's. */
static const Value *try_captures(Env *env, const Expr *expr, Value *room) {
    const Facts *facts = env->facts;
    if (!expr->reads_events || !facts->captures.count) {
        env->capture = NOT_FOUND;
        return node_figure(env, root_of(expr), room);
    }
    const Value *value = &NO_VALUE;
    for (size_t i = 0; i < facts->captures.count && !is_known(value->number); i++) {
        env->capture = i;
        value = node_figure(env, root_of(expr), room);
    }
    return value;
}

static const Value *expr_figure(Env *env, const Expr *expr, Value *room) {
    size_t outer = env->capture;
    const Value *value = try_captures(env, expr, room);
    env->capture = outer;
    return value;
}

size_t env_capture_for(Env *env, const Expr *expr) {
    size_t outer = env->capture;
    Value room;
    try_captures(env, expr, &room);
    size_t chosen = env->capture;
    env->capture = outer;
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
    size_t outer = env->capture;
    env->capture = NOT_FOUND;
    bool holds = node_holds(env, root_of(expr));
    env->capture = outer;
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
            value = keep_figure(env, computed, &room);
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

const Value *env_work_out(Env *env, const Symbol *symbol) {
    const Value **stored = &env->values[symbol->index];
    *stored = &NO_VALUE; /* what a formula that asks for itself is told */
    *stored = work_out(env, symbol);
    return *stored;
}

static const Value *term_of_capture(Env *env, const Symbol *term) {
    size_t count = env->ruleset->capture_term_count;
    if (!env->capture_terms)
        env->capture_terms = NEW_ARRAY(env->arena, const Value *, count * env->facts->captures.count);
    const Value **stored = &env->capture_terms[count * env->capture + term->capture_slot];
    if (!*stored) {
        Value room;
        *stored = keep_figure(env, node_figure(env, root_of(term->value), &room), &room);
    }
    return *stored;
}

const Value *env_figure(Env *env, const Symbol *symbol, Value *room) {
    if (symbol->kind == SYMBOL_THRESHOLD) {
        *room = value_at(symbol->threshold, NULL);
        return room;
    }
    if (symbol->kind == SYMBOL_EVENT)
        return event_value(env, symbol);
    if (env->capture != NOT_FOUND && is_capture_term(symbol))
        return term_of_capture(env, symbol);
    const Value *stored = env->values[symbol->index];
    return stored ? stored : env_work_out(env, symbol);
}
/* NOLINTEND(misc-no-recursion) */

Value env_value(Env *env, const Symbol *symbol) {
    Value room;
    return *env_figure(env, symbol, &room);
}

Value env_get(Env *env, Name name) {
    return env_value(env, ruleset_resolved(env->ruleset, name));
}
