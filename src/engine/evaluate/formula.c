#include "engine/formula.h"

#include "engine/expr.h"

/* How tightly an operand is held: a looser one needs brackets. */
typedef enum { HELD_LOOSELY, HELD_AS_TERM, HELD_AS_FACTOR, HELD_AS_DIVISOR } Hold;

typedef struct {
    Formula formula;
    bool has_sign; /* some arithmetic was done, so metrics stand as themselves from here on */
} Speller;

static void add_sign(Env *env, Speller *speller, const char *text) {
    VEC_ADD(env->arena, speller->formula)->text = text;
}

static bool formula_gave(Env *env, const Symbol *symbol) {
    if (!env_applies_formula(env, symbol))
        return false;
    return symbol->kind == SYMBOL_TERM || is_known(env_evaluate(env, symbol->value).number);
}

/* The operand whose value the node passes on, or NULL. */
static const Node *picked_operand(Env *env, const Node *node) {
    if (node->op == OP_IF)
        return operand_at(node, node_holds(env, operand_at(node, 0)) ? 1 : 2);
    if (node->op == OP_ONLY_IF)
        return operand_at(node, 1);
    const Node *picked = NULL;
    size_t known = 0;
    double result = node_number(env, node);
    OPERANDS_EACH(operand, node) {
        double number = node_number(env, operand);
        known += is_known(number);
        if (!picked && number == result)
            picked = operand;
    }
    bool picks = node->op == OP_FIRST || node->op == OP_MAX || node->op == OP_MIN;
    return picks || (node->op == OP_SUM && known == 1) ? picked : NULL;
}

/* Rules scale by constants that are often 1. */
static bool changes_nothing(Env *env, const Node *node, const Node *operand) {
    Value value = node_value(env, operand);
    bool is_product = node->op == OP_MULTIPLY || node->op == OP_DIVIDE;
    return !value.origin && value.number == (is_product ? 1 : 0);
}

/* NOLINTBEGIN(misc-no-recursion): expr_check bounds the depth */
static void spell(Env *env, const Node *node, Hold hold, Speller *speller);

static void spell_expr(Env *env, const Expr *expr, Hold hold, Speller *speller) {
    size_t outer = env->capture;
    env->capture = env_capture_for(env, expr);
    spell(env, root_of(expr), hold, speller);
    env->capture = outer;
}

static void spell_symbol(Env *env, const Node *node, Hold hold, Speller *speller) {
    const Symbol *symbol = symbol_of(env->ruleset, node);
    bool is_opened = node->side == SIDE_SELF && (symbol->kind != SYMBOL_METRIC || !speller->has_sign) &&
                     formula_gave(env, symbol);
    if (is_opened && symbol->kind == SYMBOL_TERM && env->capture != NOT_FOUND) {
        spell(env, root_of(symbol->value), hold, speller);
    } else if (is_opened) {
        spell_expr(env, symbol->value, hold, speller);
    } else {
        Value value = node_value(env, node);
        bool is_named = value.origin || symbol->kind == SYMBOL_METRIC || symbol->kind == SYMBOL_THRESHOLD;
        VEC_ADD(env->arena, speller->formula)->figure =
            (Evidence){.symbol = is_named ? symbol : NULL, .side = node->side, .value = value};
    }
}

static void spell_arithmetic(Env *env, const Node *node, Hold hold, Speller *speller) {
    static const char *const SIGNS[] = {
        [OP_ADD] = " + ", [OP_SUBTRACT] = " − ", [OP_MULTIPLY] = " × ", [OP_DIVIDE] = " ÷ "};
    Op op = node->op == OP_SUM ? OP_ADD : node->op;
    Hold own = op == OP_MULTIPLY || op == OP_DIVIDE ? HELD_AS_FACTOR : HELD_AS_TERM;
    Hold later = op == OP_SUBTRACT || op == OP_DIVIDE ? own + 1 : own;
    speller->has_sign = true;
    add_sign(env, speller, hold > own ? "(" : "");
    bool is_first = true;
    OPERANDS_EACH(operand, node) {
        if (!is_known(node_number(env, operand)) || (!is_first && changes_nothing(env, node, operand)))
            continue;
        add_sign(env, speller, is_first ? "" : SIGNS[op]);
        spell(env, operand, is_first ? own : later, speller);
        is_first = false;
    }
    add_sign(env, speller, hold > own ? ")" : "");
}

static void spell(Env *env, const Node *node, Hold hold, Speller *speller) {
    const Node *picked = node->first ? picked_operand(env, node) : NULL;
    if (picked) {
        spell(env, picked, hold, speller);
    } else if (node->op == OP_SYMBOL) {
        spell_symbol(env, node, hold, speller);
    } else if ((node->op >= OP_ADD && node->op <= OP_DIVIDE) || node->op == OP_SUM) {
        spell_arithmetic(env, node, hold, speller);
    } else if (node->op == OP_ABS || node->op == OP_NEGATE) {
        speller->has_sign = true;
        add_sign(env, speller, node->op == OP_ABS ? "|" : "−");
        spell(env, operand_at(node, 0), node->op == OP_ABS ? HELD_LOOSELY : HELD_AS_DIVISOR, speller);
        add_sign(env, speller, node->op == OP_ABS ? "|" : "");
    } else {
        VEC_ADD(env->arena, speller->formula)->figure.value = node_value(env, node);
    }
}
/* NOLINTEND(misc-no-recursion) */

Formula formula_of_expr(Env *env, const Expr *expr) {
    Speller speller = {0};
    spell_expr(env, expr, HELD_LOOSELY, &speller);
    return speller.has_sign ? speller.formula : (Formula){0};
}

Formula formula_of_symbol(Env *env, const Symbol *symbol) {
    return formula_gave(env, symbol) ? formula_of_expr(env, symbol->value) : (Formula){0};
}
