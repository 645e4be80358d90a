/* Why an expression has its value: the operands that decided it, or those that it lacks. */
#include "engine/expr.h"
#include "engine/judge.h"

static bool is_limit(const Env *env, const Node *node) {
    const Symbol *symbol = symbol_of(env->ruleset, node);
    return node->op == OP_NUMBER || (symbol && symbol->kind == SYMBOL_THRESHOLD);
}

static void add_missing(Env *env, const Symbol *symbol, Trace *trace) {
    VEC_EACH(i, trace->missing)
        if (trace->missing.at[i] == symbol)
            return;
    if (symbol->kind != SYMBOL_FACT)
        *VEC_ADD(env->arena, trace->missing) = symbol;
}

static Evidence evidence_of(Env *env, const Node *node) {
    return (Evidence){
        .symbol = symbol_of(env->ruleset, node), .side = node->side, .value = node_value(env, node)};
}

static void add_symbol(Env *env, const Node *node, Trace *trace) {
    Evidence evidence = evidence_of(env, node);
    if (!is_known(evidence.value.number)) {
        add_missing(env, evidence.symbol, trace);
        return;
    }
    VEC_EACH(i, trace->evidence)
        if (trace->evidence.at[i].symbol == evidence.symbol && trace->evidence.at[i].side == node->side)
            return;
    if (evidence.symbol->kind != SYMBOL_FACT || evidence.value.origin)
        *VEC_ADD(env->arena, trace->evidence) = evidence;
}

static const Node *operand_with(Env *env, const Node *node, double number) {
    OPERANDS_EACH(operand, node)
        if (node_number(env, operand) == number)
            return operand;
    return NULL;
}

/* The metric that a first() or max() picked, or the node's own. NULL for anything else. */
static const Node *picked_metric(Env *env, const Node *node) {
    double number = node_number(env, node);
    while (node) {
        const Symbol *symbol = symbol_of(env->ruleset, node);
        if (symbol && symbol->kind == SYMBOL_METRIC)
            return node;
        if (symbol && symbol->kind == SYMBOL_TERM && node->side == SIDE_SELF)
            node = root_of(symbol->value);
        else if (node->op == OP_FIRST || node->op == OP_MAX || node->op == OP_MIN)
            node = operand_with(env, node, number);
        else
            node = NULL;
    }
    return NULL;
}

static void add_step(Env *env, const Node *node, bool holds, Trace *trace) {
    static const char *const RELATIONS[][2] = {{">=", "<"}, {">", "<="}, {"<=", ">"},
                                               {"<", ">="}, {"!=", "="}, {"=", "!="}};
    const Node *left = picked_metric(env, operand_at(node, 0));
    const Node *right = operand_at(node, 1);
    bool has_limit = is_limit(env, right);
    if (!has_limit)
        right = picked_metric(env, right);
    if (!left || !right)
        return;
    Step step = {.left = evidence_of(env, left),
                 .right = evidence_of(env, right),
                 .relation = RELATIONS[node->op - OP_LESS][holds]};
    if (step.left.symbol == step.right.symbol)
        return;
    if (has_limit)
        step.right.symbol = NULL;
    VEC_EACH(i, trace->steps) {
        const Step *old = &trace->steps.at[i];
        if (old->left.symbol == step.left.symbol && old->right.value.number == step.right.value.number)
            return;
    }
    *VEC_ADD(env->arena, trace->steps) = step;
}

/* Whether an operand took part in giving `node` its known value. */
static bool decided(const Node *node, double result, double operand) {
    if (!is_known(operand))
        return false;
    bool is_logic = node->op == OP_AND || node->op == OP_OR || node->op == OP_ALL || node->op == OP_ANY;
    return !is_logic || (operand != 0) == (result != 0);
}

/* NOLINTBEGIN(misc-no-recursion): expr_check bounds the depth */
static void trace_node(Env *env, const Node *node, Trace *trace);

static void trace_operands(Env *env, const Node *node, Trace *trace) {
    double result = node_number(env, node);
    bool known = is_known(result);
    bool holds = is_true_number(result);
    if (known && is_comparison(node->op))
        add_step(env, node, holds, trace);
    bool one_settles = node->op == OP_FIRST || (node->op == OP_OR && holds) || (node->op == OP_AND && !holds);
    OPERANDS_EACH(operand, node) {
        if (known && !decided(node, result, node_number(env, operand)))
            continue;
        trace_node(env, operand, trace);
        if (known && one_settles)
            break;
    }
}

/* An if() or an only_if() is traced by the branch that it takes, or where it takes none, by its condition. */
static const Node *deciding_part(Env *env, const Node *node) {
    double condition = node_number(env, operand_at(node, 0));
    if (is_true_number(condition))
        return operand_at(node, 1);
    return operand_at(node, node->op == OP_IF && is_known(condition) ? 2 : 0);
}

static void trace_node(Env *env, const Node *node, Trace *trace) {
    const Symbol *symbol = symbol_of(env->ruleset, node);
    if ((!node->first && !symbol) || is_limit(env, node))
        return;
    if (symbol && symbol->kind == SYMBOL_TERM) {
        if (node->side == SIDE_SELF)
            trace_node(env, root_of(symbol->value), trace);
    } else if (symbol) {
        add_symbol(env, node, trace);
    } else if (node->op == OP_IF || node->op == OP_ONLY_IF) {
        trace_node(env, deciding_part(env, node), trace);
    } else {
        trace_operands(env, node, trace);
    }
}
/* NOLINTEND(misc-no-recursion) */

void trace_expr(Env *env, const Expr *expr, Trace *trace) {
    if (expr)
        trace_node(env, root_of(expr), trace);
}
