/* From an expression's text to its tree, by recursive descent. MOST_NESTING bounds the recursion. */
#include "engine/expr.h"

#include <stdio.h>

typedef struct {
    Ruleset *ruleset;
    RuleError *error;
    Str rest;
    bool is_users;
    int depth;
    Node *nodes; /* room for MOST_NODES. Operands come before their operator, so the root is the last. */
    short node_count;
} Compiler;

typedef enum {
    LEVEL_UNLESS,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN
} Level;

static const struct {
    const char *text;
    Op op;
    Level level;
} OPERATORS[] = {
    {"unless", OP_AND, LEVEL_UNLESS},
    {"or", OP_OR, LEVEL_OR},
    {"and", OP_AND, LEVEL_AND},
    {"<=", OP_AT_MOST, LEVEL_COMPARISON},
    {">=", OP_AT_LEAST, LEVEL_COMPARISON},
    {"==", OP_EQUAL, LEVEL_COMPARISON},
    {"!=", OP_UNEQUAL, LEVEL_COMPARISON},
    {"<", OP_LESS, LEVEL_COMPARISON},
    {">", OP_GREATER, LEVEL_COMPARISON},
    {"+", OP_ADD, LEVEL_SUM},
    {"-", OP_SUBTRACT, LEVEL_SUM},
    {"*", OP_MULTIPLY, LEVEL_PRODUCT},
    {"/", OP_DIVIDE, LEVEL_PRODUCT},
};

enum { TAKES_ID = -1, TAKES_MANY = -2 };

static const struct {
    const char *name;
    Op op;
    int operands;
} FUNCTIONS[] = {
    {"has", OP_HAS, 1},
    {"surely", OP_SURELY, 1},
    {"abs", OP_ABS, 1},
    {"spread", OP_SPREAD, 1},
    {"if", OP_IF, 3},
    {"only_if", OP_ONLY_IF, 2},
    {"unknown", OP_UNKNOWN, 0},
    {"first", OP_FIRST, TAKES_MANY},
    {"max", OP_MAX, TAKES_MANY},
    {"min", OP_MIN, TAKES_MANY},
    {"sum", OP_SUM, TAKES_MANY},
    {"all", OP_ALL, TAKES_MANY},
    {"any", OP_ANY, TAKES_MANY},
    {"fired", OP_FIRED, TAKES_ID},
    {"erred", OP_ERRED, TAKES_ID},
    {"agrees", OP_AGREES, TAKES_ID},
    {"verdict", OP_VERDICT, TAKES_ID},
    {"cause", OP_CAUSE, TAKES_ID},
    {"listed", OP_LISTED, TAKES_ID},
};

void *rule_error(RuleError *error, const char *id, Str detail) {
    if (!error->id) {
        error->id = id;
        snprintf(error->detail, sizeof error->detail, "%.*s", STR_ARGS(detail));
    }
    return NULL;
}

static bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.';
}

static void advance(Compiler *compiler, size_t size) {
    while (size < compiler->rest.size && (unsigned char)compiler->rest.at[size] <= ' ')
        size++;
    compiler->rest = str_from(compiler->rest, size);
}

static inline bool accept(Compiler *compiler, const char *token) {
    if (to_lower(str_at(compiler->rest, 0)) != *token || !str_starts_nocase(compiler->rest, token))
        return false;
    size_t size = strlen(token);
    if (is_letter(*token) && is_name_character(str_at(compiler->rest, size)))
        return false;
    advance(compiler, size);
    return true;
}

static Node *unexpected(Compiler *compiler) {
    Str rest = compiler->rest;
    Str word = str_word(&rest);
    return rule_error(compiler->error, word.size ? "rule-unexpected" : "rule-unfinished", word);
}

static void link_operands(Node *operand, const Node *next) {
    operand->next = (short)(next - operand);
}

static Node *node_new(Compiler *compiler, Op op, const Node *first) {
    if (compiler->node_count == MOST_NODES)
        return rule_error(compiler->error, "rule-too-large", str(""));
    Node *node = &compiler->nodes[compiler->node_count++];
    *node = (Node){.op = op};
    if (first)
        node->first = (short)(first - node);
    return node;
}

static Node *number(Compiler *compiler) {
    Str rest = compiler->rest;
    size_t size = 0;
    while (is_digit(str_at(rest, size)) || str_at(rest, size) == '.')
        size++;
    double value = number_of(str_head(rest, size));
    rest = str_from(rest, size);
    Number exponent;
    Str after = str_from(rest, str_starts_nocase(rest, "e+") ? 2 : 1);
    if (str_starts_nocase(rest, "e") && number_take(&after, &exponent) && !exponent.decimals) {
        value *= pow(10, exponent.value);
        rest = after;
    }
    if (!isfinite(value) || is_name_character(str_at(rest, 0)))
        return unexpected(compiler);
    advance(compiler, compiler->rest.size - rest.size);
    Node *node = node_new(compiler, OP_NUMBER, NULL);
    if (node)
        node->number = value;
    return node;
}

static Node *symbol(Compiler *compiler, Str written) {
    Str name = written;
    Side side = take_side(&name);
    Ruleset *ruleset = compiler->ruleset;
    bool is_event = str_starts_nocase(name, "event.") && name.size > strlen("event.");
    if (is_event)
        name = str(str_copy_lower(ruleset->arena, name));
    Symbol *found = compiler->is_users ? ruleset_symbol(ruleset, name) : ruleset_internal(ruleset, name);
    if (!found && is_event)
        found = ruleset_declare(ruleset, name, SYMBOL_EVENT);
    if (!found)
        return rule_error(compiler->error, "rule-unknown-metric", written);
    Node *node = node_new(compiler, OP_SYMBOL, NULL);
    if (node) {
        node->place = found->place;
        node->index = found->index;
        node->side = side;
    }
    return node;
}

static Node *id_operand(Compiler *compiler, Op op) {
    Ruleset *ruleset = compiler->ruleset;
    Node *call = node_new(compiler, op, NULL);
    if (!call)
        return NULL;
    Str id = str_head(compiler->rest, str_index(compiler->rest, ')'));
    advance(compiler, id.size);
    id = str_trim(id);
    if (id.size > 2 && strchr("'\"", *id.at) && str_last(id) == *id.at)
        id = (Str){id.at + 1, id.size - 2};
    call->place = (uint32_t)ruleset->subjects.count;
    Subject *subject = VEC_ADD(ruleset->arena, ruleset->subjects);
    subject->pattern = str_copy(ruleset->arena, id);
    if (call->op == OP_VERDICT) {
        subject->decider = ruleset->verdict_decider;
        return ruleset_verdict(ruleset, subject->pattern)
                   ? call
                   : rule_error(compiler->error, "rule-unknown-verdict", id);
    }
    if (call->op == OP_CAUSE || call->op == OP_LISTED) {
        subject->decider = ruleset->cause_decider;
        return ruleset_has_cause(ruleset, subject->pattern)
                   ? call
                   : rule_error(compiler->error, "rule-unknown-cause", id);
    }
    subject->rules = ruleset_rules_matching(ruleset, subject->pattern);
    return subject->rules.count ? call : rule_error(compiler->error, "rule-unknown-rule", id);
}

/* NOLINTBEGIN(misc-no-recursion) */
static Node *parse(Compiler *compiler, Level level);

static Node *nested(Compiler *compiler, Level level) {
    if (++compiler->depth > MOST_NESTING)
        return rule_error(compiler->error, "rule-too-large", str(""));
    Node *node = parse(compiler, level);
    compiler->depth--;
    return node;
}

static Node *operands(Compiler *compiler, Op op, Str name, int wanted) {
    if (wanted == 0)
        return node_new(compiler, op, NULL);
    Node *first = nested(compiler, LEVEL_UNLESS);
    Node *last = first;
    int count = 1;
    for (; last && accept(compiler, ","); count++) {
        Node *next = nested(compiler, LEVEL_UNLESS);
        if (next)
            link_operands(last, next);
        last = next;
    }
    if (!last)
        return NULL;
    if (wanted != TAKES_MANY && count != wanted)
        return rule_error(compiler->error, "rule-operands", name);
    return node_new(compiler, op, first);
}

static Node *call(Compiler *compiler, Str name) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (to_lower(*name.at) != *FUNCTIONS[i].name || !str_is_nocase(name, FUNCTIONS[i].name))
            continue;
        Node *node = NULL;
        if (FUNCTIONS[i].operands == TAKES_ID)
            node = id_operand(compiler, FUNCTIONS[i].op);
        else
            node = operands(compiler, FUNCTIONS[i].op, name, FUNCTIONS[i].operands);
        return !node || accept(compiler, ")") ? node : unexpected(compiler);
    }
    return rule_error(compiler->error, "rule-unknown-function", name);
}

static Node *primary(Compiler *compiler) {
    if (accept(compiler, "(")) {
        Node *inner = nested(compiler, LEVEL_UNLESS);
        return !inner || accept(compiler, ")") ? inner : unexpected(compiler);
    }
    if (is_digit(str_at(compiler->rest, 0)))
        return number(compiler);
    Str name = {compiler->rest.at, 0};
    while (is_name_character(str_at(compiler->rest, name.size)))
        name.size++;
    if (!name.size)
        return unexpected(compiler);
    advance(compiler, name.size);
    return accept(compiler, "(") ? call(compiler, name) : symbol(compiler, name);
}

/* Takes the next operator, if its level is from `least` to `most`. */
static bool accept_operator(Compiler *compiler, Level least, Level most, Op *op, Level *level) {
    char next = to_lower(str_at(compiler->rest, 0));
    if (!next || next == ',' || next == ')')
        return false;
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        if (*OPERATORS[i].text != next || OPERATORS[i].level < least || OPERATORS[i].level > most ||
            !accept(compiler, OPERATORS[i].text))
            continue;
        *op = OPERATORS[i].op;
        *level = OPERATORS[i].level;
        return true;
    }
    return false;
}

static Node *prefixed(Compiler *compiler, Op op, Level level) {
    Node *operand = nested(compiler, level);
    return operand ? node_new(compiler, op, operand) : NULL;
}

/* "A unless B" is "A and not surely(B)". */
static Node *exception(Compiler *compiler, Node *condition) {
    Node *surely = condition ? node_new(compiler, OP_SURELY, condition) : NULL;
    return surely ? node_new(compiler, OP_NOT, surely) : NULL;
}

/* An expression whose operators bind at least as tightly as `least`. */
static Node *parse(Compiler *compiler, Level least) {
    bool is_negation = least <= LEVEL_NOT && accept(compiler, "not");
    Node *left = NULL;
    if (is_negation)
        left = prefixed(compiler, OP_NOT, LEVEL_NOT);
    else if (accept(compiler, "-"))
        left = prefixed(compiler, OP_NEGATE, LEVEL_SIGN);
    else
        left = primary(compiler);
    Level level = is_negation ? LEVEL_NOT : LEVEL_SIGN;
    for (Op op; left && accept_operator(compiler, least, level, &op, &level);) {
        Node *right = parse(compiler, level + 1);
        if (level == LEVEL_UNLESS)
            right = exception(compiler, right);
        if (!right)
            return NULL;
        link_operands(left, right);
        left = node_new(compiler, op, left);
        if (level == LEVEL_COMPARISON)
            level = LEVEL_NOT; /* 1 < x < 2 does not mean what it seems to */
    }
    return left;
}
/* NOLINTEND(misc-no-recursion) */

Expr *expr_compile(Ruleset *ruleset, const char *source, bool is_users, RuleError *error) {
    Node nodes[MOST_NODES];
    Compiler compiler = {
        .ruleset = ruleset, .error = error, .rest = str(source), .is_users = is_users, .nodes = nodes};
    advance(&compiler, 0);
    Node *root = parse(&compiler, LEVEL_UNLESS);
    if (root && compiler.rest.size)
        root = unexpected(&compiler);
    if (!root)
        return NULL;
    size_t size = (size_t)compiler.node_count * sizeof *nodes;
    Expr *expr = arena_alloc(ruleset->arena, sizeof *expr + size);
    expr->source = source;
    expr->node_count = compiler.node_count;
    memcpy(expr->nodes, nodes, size);
    return expr;
}

const char *expr_source(const Expr *expr) {
    return expr ? expr->source : NULL;
}

bool expr_is_pair(const Expr *expr) {
    return expr && expr->reads_pair;
}
