/* Follows each expression through all that it reads: to find circles, and to bound evaluation's depth. */
#include "engine/expr.h"

enum { MOST_HEIGHT = 400 };

typedef struct {
    const Ruleset *ruleset;
    RuleError *error;
} Checker;

static void note_short_cuts(Node *node, const Symbol *symbol) {
    if (node->side != SIDE_SELF)
        return;
    node->is_threshold = symbol->kind == SYMBOL_THRESHOLD;
    node->is_stored = !node->is_threshold && symbol->kind != SYMBOL_EVENT && !is_capture_term(symbol);
}

/* NOLINTBEGIN(misc-no-recursion): MOST_HEIGHT */
static bool check(const Checker *checker, Expr *expr, int depth, const char *name);

static bool follow(const Checker *checker, Expr *expr, const Node *node, Expr *read, int depth,
                   const char *name) {
    if (!read)
        return true;
    if (!check(checker, read, depth + 1, name))
        return false;
    if (read->height + depth + 1 > expr->height)
        expr->height = (short)(read->height + depth + 1);
    if (node->side == SIDE_SELF) {
        expr->reads_pair |= read->reads_pair;
        expr->reads_run |= read->reads_run;
        const Symbol *symbol = symbol_of(checker->ruleset, node);
        expr->reads_events |= read->reads_events && symbol && symbol->kind == SYMBOL_TERM;
    }
    return true;
}

static bool check_subject(const Checker *checker, Expr *expr, const Node *node, int depth) {
    const Subject *subject = &checker->ruleset->subjects.at[node->place];
    if (!follow(checker, expr, node, subject->decider, depth,
                node->op == OP_VERDICT ? "verdict()" : "cause()"))
        return false;
    VEC_EACH(i, subject->rules) {
        const Rule *rule = subject->rules.at[i];
        Expr *parts[] = {rule->when, rule->agree, rule->conflict, rule->severe};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            if (!follow(checker, expr, node, parts[part], depth, rule->id))
                return false;
    }
    return true;
}

static bool check_node(const Checker *checker, Expr *expr, const Node *node, int depth) {
    if (depth > expr->height)
        expr->height = (short)depth;
    if (depth > MOST_HEIGHT)
        return rule_error(checker->error, "rule-too-large", str(""));
    const Symbol *symbol = symbol_of(checker->ruleset, node);
    if (symbol) {
        bool is_of_pair = node->side != SIDE_SELF || symbol->is_of_pair;
        expr->reads_pair |= is_of_pair;
        expr->reads_run |= !is_of_pair && !symbol->value && symbol->kind != SYMBOL_THRESHOLD;
        expr->reads_events |= node->side == SIDE_SELF && symbol->kind == SYMBOL_EVENT;
        if (!follow(checker, expr, node, symbol->value, depth, symbol->name) ||
            !follow(checker, expr, node, symbol->unless, depth, symbol->name))
            return false;
        note_short_cuts((Node *)node, symbol);
    }
    if (has_subject(node->op) && !check_subject(checker, expr, node, depth))
        return false;
    OPERANDS_EACH(operand, node)
        if (!check_node(checker, expr, operand, depth + 1))
            return false;
    return true;
}

static bool check_parts(const Checker *checker, Expr *decider, int depth, const char *name) {
    static const Node OF_SELF = {.side = SIDE_SELF};
    VEC_EACH(i, *decider->parts)
        if (!follow(checker, decider, &OF_SELF, *decider->parts->at[i], depth, name))
            return false;
    return true;
}

/* Heights are measured from the root of the first expression checked, and then made the expression's own. */
static bool check(const Checker *checker, Expr *expr, int depth, const char *name) {
    if (expr->state == CHECKING)
        return rule_error(checker->error, "rule-circle", str(name));
    if (expr->state == UNCHECKED) {
        expr->state = CHECKING;
        bool is_sound = expr->parts ? check_parts(checker, expr, depth, name)
                                    : check_node(checker, expr, root_of(expr), depth);
        if (!is_sound)
            return false;
        expr->height = (short)(expr->height - depth);
        expr->state = CHECKED;
    }
    if (expr->height + depth > MOST_HEIGHT)
        return rule_error(checker->error, "rule-too-large", str(""));
    if (expr->reads_run && expr->reads_pair)
        return rule_error(checker->error, "rule-mixes-runs", str(""));
    return true;
}
/* NOLINTEND(misc-no-recursion) */

bool expr_check(const Ruleset *ruleset, Expr *expr, RuleError *error) {
    return !expr || check(&(Checker){.ruleset = ruleset, .error = error}, expr, 0, "");
}
