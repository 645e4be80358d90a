/*
 * The value of a tree, in three-valued logic. A figure keeps its operands' origins and spread, which
 * node_figure works out. A truth has neither, so node_number decides it from bare numbers.
 */
#include "engine/expr.h"
#include "engine/judge.h"

/* The first two different lines behind the operands become the result's. It may take either one's place. */
static void combine(Value *result, double number, double spread, const Value *left, const Value *right) {
    const Origin *origins[] = {left->origin, right->origin, left->second, right->second};
    double running = left->running < right->running ? left->running : right->running;
    *result = (Value){.number = number, .spread = isfinite(spread) ? spread : 0, .running = running};
    for (size_t i = 0; i < COUNT_OF(origins) && !result->second; i++) {
        if (!result->origin)
            result->origin = origins[i];
        else if (origins[i] != result->origin)
            result->second = origins[i];
    }
}

static double spread_of_result(Op op, const Value *left, const Value *right) {
    if (left->spread == 0 && right->spread == 0)
        return 0;
    double a = left->number;
    double b = right->number;
    if (op == OP_MULTIPLY)
        return hypot(left->spread * b, right->spread * a);
    if (op == OP_DIVIDE)
        return hypot(left->spread / b, right->spread * a / (b * b));
    return hypot(left->spread, right->spread);
}

static double calculate(Op op, double a, double b) {
    double result = 0;
    if (op == OP_MULTIPLY) {
        result = a * b;
    } else if (op == OP_DIVIDE) {
        result = b == 0 ? MISSING : a / b;
    } else {
        double taken = op == OP_ADD ? -b : b;
        bool cancels = is_at_least(a, taken) && !is_above(a, taken);
        result = cancels ? 0 : a - taken;
    }
    return isfinite(result) ? result : MISSING;
}

static const Value *arithmetic(Op op, const Value *left, const Value *right, Value *room) {
    double number = calculate(op, left->number, right->number);
    if (!is_known(number))
        return &NO_VALUE;
    combine(room, number, spread_of_result(op, left, right), left, right);
    return room;
}

static bool order_satisfies(Op op, int order) {
    if (order < 0)
        return op == OP_LESS || op == OP_AT_MOST || op == OP_UNEQUAL;
    if (order > 0)
        return op == OP_GREATER || op == OP_AT_LEAST || op == OP_UNEQUAL;
    return op == OP_AT_MOST || op == OP_AT_LEAST || op == OP_EQUAL;
}

/* A value that stands in `spare` moves to `room`, which outlasts it. */
static const Value *lasting(const Value *value, const Value *spare, Value *room) {
    if (value != spare)
        return value;
    *room = *spare;
    return room;
}

/* NOLINTBEGIN(misc-no-recursion): expr_check bounds the depth */
static inline const Value *stored_figure(Env *env, const Node *node) {
    const Value *stored = env->values[node->index];
    return stored ? stored : env_work_out(env, env->ruleset->named.at[node->place]);
}

/* Half of all operands are names, which these two spare a call. */
static inline const Value *operand_figure(Env *env, const Node *node, Value *room) {
    return node->is_stored ? stored_figure(env, node) : node_figure(env, node, room);
}

static inline double operand_number(Env *env, const Node *node) {
    if (node->is_stored)
        return stored_figure(env, node)->number;
    if (node->is_threshold)
        return env->ruleset->named.at[node->place]->threshold;
    return node->op == OP_NUMBER ? node->number : node_number(env, node);
}

static double compare_numbers(Op op, double left, double right) {
    if (!is_known(right))
        return MISSING;
    return order_satisfies(op, is_above(left, right) - !is_at_least(left, right));
}

/* Either side may be a text. */
static double compare_figures(Env *env, const Node *node) {
    Value left_room;
    Value right_room;
    const Value *left = operand_figure(env, operand_at(node, 0), &left_room);
    if (!is_known(left->number))
        return MISSING;
    const Value *right = operand_figure(env, operand_at(node, 1), &right_room);
    if (left->text && right->text)
        return order_satisfies(node->op, strcmp(left->text, right->text));
    return compare_numbers(node->op, left->number, right->number);
}

static double comparison(Env *env, const Node *node) {
    const Node *limit = operand_at(node, 1);
    if (limit->op != OP_NUMBER && !limit->is_threshold)
        return compare_figures(env, node);
    double left = operand_number(env, operand_at(node, 0));
    if (!is_known(left))
        return MISSING;
    return compare_numbers(node->op, left, operand_number(env, limit));
}

static double calculation(Env *env, const Node *node) {
    double left = operand_number(env, operand_at(node, 0));
    if (!is_known(left))
        return MISSING;
    return calculate(node->op, left, operand_number(env, operand_at(node, 1)));
}

/* `and` and `or` are unknown where an operand is; all() and any() only where every operand is. */
static double logic(Env *env, const Node *node) {
    bool decisive = node->op == OP_OR || node->op == OP_ANY;
    bool some_known = false;
    bool some_unknown = false;
    OPERANDS_EACH(operand, node) {
        double number = operand_number(env, operand);
        if (!is_known(number))
            some_unknown = true;
        else if ((number != 0) == decisive)
            return decisive;
        else
            some_known = true;
    }
    bool unknown = node->op == OP_AND || node->op == OP_OR ? some_unknown : !some_known;
    if (unknown)
        return MISSING;
    return !decisive;
}

static double spread_of_operand(Env *env, const Node *node) {
    Value room;
    const Value *value = operand_figure(env, operand_at(node, 0), &room);
    return is_known(value->number) ? value->spread : MISSING;
}

static bool rule_is_as_asked(Env *env, Op op, const Rule *rule) {
    if (op == OP_AGREES)
        return rule_status(env, rule) == STATUS_AGREE;
    if (op == OP_ERRED)
        return rule_severity(env, rule) == SEVERITY_ERROR;
    return rule_fired(env, rule);
}

static bool some_cause(const Env *env, Op op, const char *pattern) {
    size_t count = env->cause_ids.count;
    if (op == OP_CAUSE && count > 1)
        count = 1;
    for (size_t i = 0; i < count; i++)
        if (id_matches(pattern, env->cause_ids.at[i]))
            return true;
    return false;
}

static double judgement(Env *env, const Node *node) {
    const Subject *subject = &env->ruleset->subjects.at[node->place];
    if (node->op == OP_CAUSE || node->op == OP_LISTED)
        return some_cause(env, node->op, subject->pattern);
    if (node->op == OP_VERDICT && !env->verdict_id)
        return MISSING;
    if (node->op == OP_VERDICT)
        return id_matches(subject->pattern, env->verdict_id);
    VEC_EACH(i, subject->rules)
        if (rule_is_as_asked(env, node->op, subject->rules.at[i]))
            return true;
    return false;
}

static double number_of_figure(Env *env, const Node *node) {
    Value room;
    return operand_figure(env, node, &room)->number;
}

static double number_itself(Env *env, const Node *node) {
    (void)env;
    return node->op == OP_NUMBER ? node->number : MISSING;
}

static double truth_of_operand(Env *env, const Node *node) {
    if (node->op == OP_SURELY)
        return node_holds(env, operand_at(node, 0));
    double operand = operand_number(env, operand_at(node, 0));
    if (node->op == OP_HAS)
        return is_known(operand);
    if (!is_known(operand))
        return MISSING;
    return operand == 0;
}

double node_number(Env *env, const Node *node) {
    /* The other operators pass on a figure. */
    static double (*const BY_OP[OP_LISTED + 1])(Env *, const Node *) = {
        [OP_NUMBER] = number_itself,
        [OP_UNKNOWN] = number_itself,
        [OP_ADD] = calculation,
        [OP_SUBTRACT] = calculation,
        [OP_MULTIPLY] = calculation,
        [OP_DIVIDE] = calculation,
        [OP_LESS] = comparison,
        [OP_AT_MOST] = comparison,
        [OP_GREATER] = comparison,
        [OP_AT_LEAST] = comparison,
        [OP_EQUAL] = comparison,
        [OP_UNEQUAL] = comparison,
        [OP_AND] = logic,
        [OP_OR] = logic,
        [OP_ALL] = logic,
        [OP_ANY] = logic,
        [OP_NOT] = truth_of_operand,
        [OP_SURELY] = truth_of_operand,
        [OP_HAS] = truth_of_operand,
        [OP_SPREAD] = spread_of_operand,
        [OP_FIRED] = judgement,
        [OP_ERRED] = judgement,
        [OP_AGREES] = judgement,
        [OP_VERDICT] = judgement,
        [OP_CAUSE] = judgement,
        [OP_LISTED] = judgement,
    };
    if (BY_OP[node->op])
        return BY_OP[node->op](env, node);
    return number_of_figure(env, node);
}

bool node_holds(Env *env, const Node *node) {
    if (node->op == OP_AND)
        return node_holds(env, operand_at(node, 0)) && node_holds(env, operand_at(node, 1));
    if (node->op == OP_OR)
        return node_holds(env, operand_at(node, 0)) || node_holds(env, operand_at(node, 1));
    return is_true_number(operand_number(env, node));
}

static const Value *figure_of_symbol(Env *env, const Node *node, Value *room) {
    Env *side = env->sides[node->side];
    return side ? env_figure(side, symbol_of(env->ruleset, node), room) : &NO_VALUE;
}

/* Of an if() or an only_if(). */
static const Value *figure_of_branch(Env *env, const Node *node, Value *room) {
    double condition = operand_number(env, operand_at(node, 0));
    if (!is_known(condition) || (condition == 0 && node->op == OP_ONLY_IF))
        return &NO_VALUE;
    return operand_figure(env, operand_at(node, condition != 0 ? 1 : 2), room);
}

static const Value *first_known(Env *env, const Node *node, Value *room) {
    OPERANDS_EACH(operand, node) {
        const Value *value = operand_figure(env, operand, room);
        if (is_known(value->number))
            return value;
    }
    return &NO_VALUE;
}

static bool beats(Op op, double number, double best) {
    if (op == OP_MAX)
        return number > best;
    return op == OP_MIN && number < best;
}

/* max(), min() and sum() pass over what is missing. */
static const Value *fold(Env *env, const Node *node, Value *room) {
    const Value *result = &NO_VALUE;
    OPERANDS_EACH(operand, node) {
        Value spare;
        const Value *value = operand_figure(env, operand, &spare);
        if (!is_known(value->number))
            continue;
        if (!is_known(result->number) || beats(node->op, value->number, result->number))
            result = lasting(value, &spare, room);
        else if (node->op == OP_SUM)
            result = arithmetic(OP_ADD, result, value, room);
    }
    return result;
}

static const Value *with_other_sign(Env *env, const Node *node, Value *room) {
    *room = *operand_figure(env, operand_at(node, 0), room);
    room->number = node->op == OP_ABS ? fabs(room->number) : -room->number;
    return room;
}

static const Value *figure_of_arithmetic(Env *env, const Node *node, Value *room) {
    const Value *left = operand_figure(env, operand_at(node, 0), room);
    if (!is_known(left->number))
        return left;
    Value spare;
    return arithmetic(node->op, left, operand_figure(env, operand_at(node, 1), &spare), room);
}

static const Value *figure_of_number(Env *env, const Node *node, Value *room) {
    *room = value_at(operand_number(env, node), NULL);
    return room;
}

const Value *node_figure(Env *env, const Node *node, Value *room) {
    static const Value *(*const BY_OP[OP_LISTED + 1])(Env *, const Node *, Value *) = {
        [OP_SYMBOL] = figure_of_symbol,
        [OP_IF] = figure_of_branch,
        [OP_ONLY_IF] = figure_of_branch,
        [OP_FIRST] = first_known,
        [OP_MAX] = fold,
        [OP_MIN] = fold,
        [OP_SUM] = fold,
        [OP_NEGATE] = with_other_sign,
        [OP_ABS] = with_other_sign,
        [OP_ADD] = figure_of_arithmetic,
        [OP_SUBTRACT] = figure_of_arithmetic,
        [OP_MULTIPLY] = figure_of_arithmetic,
        [OP_DIVIDE] = figure_of_arithmetic,
    };
    if (BY_OP[node->op])
        return BY_OP[node->op](env, node, room);
    return figure_of_number(env, node, room);
}
/* NOLINTEND(misc-no-recursion) */
