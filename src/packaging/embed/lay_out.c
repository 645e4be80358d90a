/*
 * Runs during the build. Loads the built-in rules with the program's own loader, and prints the result as the
 * C file that src/engine/laid_out.h describes. A mistake in a rule file stops the build here.
 *
 * Each struct is printed member by member, without names, so that the compiler refuses the output when a
 * struct has gained a member that is not printed.
 */
#include "engine/expr.h"
#include "spell.h"

#include <stdarg.h>
#include <stdlib.h>

/* One array of the output. */
typedef struct {
    const char *type, *name;
    VEC(const char *) rows;
} Table;

typedef struct {
    Arena *arena;
    const Ruleset *ruleset;
    Table subjects, rules, clauses, causes, costs, signs, playbooks, software;
    Map addresses; /* of the loaded symbols, rules, clauses and causes, to a place in `pointers` */
    VEC(const char *) pointers;
    Buf exprs, symbols; /* these differ in size, so each is a variable of its own */
    Map expr_numbers;   /* by their text */
} Layout;

/* The members of a struct, or the items of an array, as they are gathered. */
typedef struct {
    Layout *layout;
    Buf text;
} Row;

__attribute__((format(printf, 2, 3))) static void add(Row *row, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *member = NULL;
    if (vasprintf(&member, format, arguments) < 0)
        memory_exhausted();
    va_end(arguments);
    buf_join(&row->text, ", ", member);
    free(member);
}

static const char *finish(Row *row) {
    return buf_finish(&row->text, row->layout->arena);
}

static void append(Table *table, Row *row) {
    *VEC_ADD(row->layout->arena, table->rows) = finish(row);
}

static void spell_string(Buf *out, const char *text) {
    char *escaped = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&escaped, &size);
    if (!stream)
        memory_exhausted();
    spell_text(stream, text);
    fclose(stream);
    buf_printf(out, "\"%s\"", escaped);
    free(escaped);
}

static void add_string(Row *row, const char *text) {
    add(row, "%s", text ? "" : "NULL");
    if (text)
        spell_string(&row->text, text);
}

static void add_number(Row *row, double number) {
    if (is_known(number))
        add(row, "%a", number);
    else
        add(row, "MISSING");
}

static Str address_of(const void *const *loaded) {
    return (Str){(const char *)loaded, sizeof *loaded};
}

static void note_pointer(Layout *layout, const void *loaded, const char *pointer) {
    map_put(layout->arena, &layout->addresses, address_of(&loaded), layout->pointers.count);
    *VEC_ADD(layout->arena, layout->pointers) = pointer;
}

static void note_place(Layout *layout, const void *loaded, const Table *table, size_t number) {
    note_pointer(layout, loaded, str_format(layout->arena, "&%s[%zu]", table->name, number));
}

/* These point at one another, so each has its place before any is printed. */
static void note_places(Layout *layout) {
    const Ruleset *ruleset = layout->ruleset;
    VEC_EACH(i, ruleset->named)
        note_pointer(layout, ruleset->named.at[i], str_format(layout->arena, "(Symbol *)&symbol_%zu", i));
    VEC_EACH(i, ruleset->rules)
        note_place(layout, ruleset->rules.at[i], &layout->rules, i);
    VEC_EACH(i, ruleset->causes)
        note_place(layout, &ruleset->causes.at[i], &layout->causes, i);
    size_t clauses = 0;
    for (ListName list = 0; list < LIST_COUNT; list++)
        VEC_EACH(i, ruleset->lists[list])
            note_place(layout, &ruleset->lists[list].at[i], &layout->clauses, clauses++);
}

static void add_pointer(Row *row, const void *loaded) {
    const Layout *layout = row->layout;
    if (loaded)
        add(row, "%s", layout->pointers.at[map_get(&layout->addresses, address_of(&loaded))]);
    else
        add(row, "NULL");
}

/* A VEC of pointers, from the row of its items. */
static void add_pointers(Row *row, const char *type, Row *items, size_t count) {
    if (count)
        add(row, "{(%s *[]){%s}, %zu, %zu}", type, finish(items), count, count);
    else
        add(row, "{0}");
}

#define ADD_POINTERS(row, type, vec) \
    do { \
        Row items = {.layout = (row)->layout}; \
        VEC_EACH(item, vec) \
            add_pointer(&items, (vec).at[item]); \
        add_pointers(row, type, &items, (vec).count); \
    } while (false)

/* A VEC of the table's last rows. */
static void add_last_rows(Row *row, const Table *table, size_t count) {
    if (count)
        add(row, "{&%s[%zu], %zu, %zu}", table->name, table->rows.count - count, count, count);
    else
        add(row, "{0}");
}

static void add_texts(Row *row, TextList list) {
    if (!list) {
        add(row, "NULL");
        return;
    }
    Row items = {.layout = row->layout};
    TEXTS_EACH(text, list)
        add_string(&items, *text);
    add(&items, "NULL");
    add(row, "(const char *const[]){%s}", finish(&items));
}

static void add_index(Row *row, const Index *index) {
    Row slots = {.layout = row->layout};
    for (size_t i = 0; i < index->capacity; i++)
        add(&slots, "%u", index->slots[i]);
    add(row, "{(uint32_t[]){%s}, %zu}", finish(&slots), index->capacity);
}

/* An entry's JSON is not laid out, so any wording in it would be lost. */
static void leave_out_json(Row *row, const json_t *entry) {
    static const char *const WORDING_KEYS[] = {"title", "message", "advice", "change", "confirm", NULL};
    TEXTS_EACH(key, WORDING_KEYS) {
        if (get(entry, *key)) {
            fprintf(stderr, "%s: its %s belongs under rules/en and rules/zh\n", get_text(entry, "id"), *key);
            exit(EXIT_FAILURE);
        }
    }
    add(row, "NULL");
}

static void lay_out_subject(Layout *layout, const Subject *subject) {
    Row row = {.layout = layout};
    add_string(&row, subject->pattern);
    ADD_POINTERS(&row, "Rule", subject->rules);
    add(&row, "NULL"); /* the decider has done its work of finding circles */
    append(&layout->subjects, &row);
}

static void add_node(Row *nodes, const Node *node) {
    Row row = {.layout = nodes->layout};
    add(&row, "%d, %d, %d, %d", node->op, node->side, node->is_stored, node->is_threshold);
    add(&row, "%d, %d", node->first, node->next);
    if (node->op == OP_NUMBER)
        add(&row, "{%a}", node->number);
    else
        add(&row, "{.place = %u, .index = %u}", node->place, node->index);
    add(nodes, "{%s}", finish(&row));
}

/* Expressions with the same text are one. */
static size_t lay_out_expr(Layout *layout, const Expr *expr) {
    size_t number = map_get(&layout->expr_numbers, str(expr->source));
    if (number != NOT_FOUND)
        return number;
    Row nodes = {.layout = layout};
    for (short i = 0; i < expr->node_count; i++)
        add_node(&nodes, &expr->nodes[i]);
    Row row = {.layout = layout};
    add(&row, "NULL, NULL"); /* a decider's parts, and the source */
    add(&row, "%d, %d, %d", expr->reads_events, expr->reads_run, expr->reads_pair);
    add(&row, "%d, %d, %d", expr->state, expr->height, expr->node_count);
    add(&row, "{%s}", finish(&nodes));
    number = layout->expr_numbers.count;
    map_put(layout->arena, &layout->expr_numbers, str(expr->source), number);
    buf_printf(&layout->exprs, "static const Expr expr_%zu = {%s};\n", number, finish(&row));
    return number;
}

static void add_expr(Row *row, const Expr *expr) {
    if (expr)
        add(row, "(Expr *)&expr_%zu", lay_out_expr(row->layout, expr));
    else
        add(row, "NULL");
}

static void lay_out_symbol(Layout *layout, const Symbol *symbol) {
    Row row = {.layout = layout};
    add(&row, "%u, %u", symbol->place, symbol->index);
    add(&row, "NULL"); /* the unit follows the name */
    add_string(&row, symbol->capture);
    add_expr(&row, symbol->value);
    add_expr(&row, symbol->unless);
    add_number(&row, symbol->threshold);
    add_pointer(&row, symbol->grade);
    add(&row, "%d, %d, %d", symbol->kind, symbol->is_users, symbol->is_of_pair);
    add(&row, "%d, %d, %d", symbol->is_detail, symbol->is_key, symbol->is_level_1);
    add(&row, "%u", symbol->capture_slot);
    leave_out_json(&row, symbol->json);
    add_string(&row, symbol->name);
    buf_puts(&row.text, " \"\\0\" ");
    spell_string(&row.text, symbol->unit);
    buf_printf(&layout->symbols, "static const Symbol symbol_%u = {%s};\n", symbol->place, finish(&row));
}

static void lay_out_rule(Layout *layout, const Rule *rule) {
    Row row = {.layout = layout};
    add_string(&row, rule->id);
    add(&row, "%zu", rule->index);
    add_expr(&row, rule->when);
    add_expr(&row, rule->agree);
    add_expr(&row, rule->conflict);
    add_expr(&row, rule->healthy);
    add_expr(&row, rule->severe);
    add_string(&row, rule->condition);
    add_pointer(&row, rule->graded);
    add(&row, "%d, %u", rule->severity, rule->uses);
    add(&row, "%d, %d, %d", rule->ignored, rule->each_capture, rule->independent);
    add(&row, "%d, %d", rule->keeps_time, rule->spoils_blame);
    add_string(&row, rule->shows);
    add_texts(&row, rule->captures);
    ADD_POINTERS(&row, "const Clause", rule->remarks);
    leave_out_json(&row, rule->json);
    append(&layout->rules, &row);
}

static void lay_out_clause(Layout *layout, const Clause *clause) {
    Row row = {.layout = layout};
    add_string(&row, clause->id);
    add_expr(&row, clause->when);
    add_string(&row, clause->is);
    add_string(&row, clause->command);
    add_texts(&row, clause->captures);
    add_texts(&row, clause->causes);
    add_texts(&row, clause->statuses);
    add(&row, "%d, %d", clause->lowers, clause->of_machine);
    leave_out_json(&row, clause->json);
    append(&layout->clauses, &row);
}

/* A cost is a row of its own, or part of a playbook's. */
static Row cost_row(Layout *layout, const CostRule *cost) {
    Row row = {.layout = layout};
    add_expr(&row, cost->when);
    add_expr(&row, cost->share);
    add_expr(&row, cost->cost);
    add_expr(&row, cost->gain);
    add_expr(&row, cost->bounded);
    add_expr(&row, cost->owner);
    add_number(&row, cost->weight);
    add_string(&row, cost->basis);
    add_string(&row, cost->say);
    add_pointer(&row, cost->verdict);
    add_pointer(&row, cost->absorbs);
    add(&row, "%d, %d, %d", cost->is_top_down, cost->overrides, cost->is_rest);
    leave_out_json(&row, cost->json);
    return row;
}

static void lay_out_sign(Layout *layout, const Sign *sign) {
    Row row = {.layout = layout};
    add_expr(&row, sign->when);
    add_number(&row, sign->weight);
    append(&layout->signs, &row);
}

static void lay_out_cause(Layout *layout, const CauseRule *cause) {
    VEC_EACH(i, cause->costs) {
        Row cost = cost_row(layout, &cause->costs.at[i]);
        append(&layout->costs, &cost);
    }
    VEC_EACH(i, cause->signs)
        lay_out_sign(layout, &cause->signs.at[i]);

    Row row = {.layout = layout};
    add_string(&row, cause->id);
    add_pointer(&row, cause->family);
    add_pointer(&row, cause->row);
    add_last_rows(&row, &layout->costs, cause->costs.count);
    add_last_rows(&row, &layout->signs, cause->signs.count);
    add_expr(&row, cause->when);
    add_expr(&row, cause->high);
    add_expr(&row, cause->low);
    add_expr(&row, cause->share);
    add_string(&row, cause->rank);
    add_string(&row, cause->activity);
    add_texts(&row, cause->captures);
    add_texts(&row, cause->wants);
    add(&row, "%d, %d, %d, %d", cause->is_stall, cause->queues, cause->untrusted, cause->alone);
    add(&row, "%d, %d, %d, %d", cause->no_cause, cause->no_answer, cause->has_gain, cause->no_gain);
    add(&row, "%d, %d, %d, %d", cause->is_verdict, cause->is_users, cause->is_ranked, cause->ignored);
    leave_out_json(&row, cause->json);
    append(&layout->causes, &row);
}

static void lay_out_playbook(Layout *layout, const Playbook *playbook) {
    Row cost = cost_row(layout, &playbook->cost);
    Row row = {.layout = layout};
    add_string(&row, playbook->id);
    add_pointer(&row, playbook->cause);
    ADD_POINTERS(&row, "const CauseRule", playbook->also);
    if (playbook->software == NOT_FOUND)
        add(&row, "NOT_FOUND");
    else
        add(&row, "%zu", playbook->software);
    add_string(&row, playbook->functions);
    add_string(&row, playbook->threads);
    add_string(&row, playbook->waits);
    add_string(&row, playbook->arguments);
    add_string(&row, playbook->unless_arguments);
    add_number(&row, playbook->least);
    add_number(&row, playbook->weight);
    add_expr(&row, playbook->when);
    add(&row, "{%s}", finish(&cost));
    add(&row, "%d, %d, %d", playbook->advice_only, playbook->keeps_gain, playbook->ignored);
    leave_out_json(&row, playbook->json);
    append(&layout->playbooks, &row);
}

static void lay_out_software(Layout *layout, const Software *software) {
    Row row = {.layout = layout};
    add_string(&row, software->id);
    add_string(&row, software->title);
    add_string(&row, software->programs);
    add_string(&row, software->objects);
    add_string(&row, software->functions);
    add(&row, "%d, NULL", software->is_server);
    append(&layout->software, &row);
}

static void add_lists(Row *row) {
    Layout *layout = row->layout;
    Row lists = {.layout = layout};
    for (ListName list = 0; list < LIST_COUNT; list++) {
        const Clauses *clauses = &layout->ruleset->lists[list];
        VEC_EACH(i, *clauses)
            lay_out_clause(layout, &clauses->at[i]);
        add_last_rows(&lists, &layout->clauses, clauses->count);
    }
    add(row, "{%s}", finish(&lists));
}

/* Fills the tables, and returns the members of the ruleset itself. */
static const char *lay_out_ruleset(Layout *layout) {
    const Ruleset *ruleset = layout->ruleset;
    VEC_EACH(i, ruleset->named)
        lay_out_symbol(layout, ruleset->named.at[i]);
    VEC_EACH(i, ruleset->rules)
        lay_out_rule(layout, ruleset->rules.at[i]);
    VEC_EACH(i, ruleset->causes)
        lay_out_cause(layout, &ruleset->causes.at[i]);
    VEC_EACH(i, ruleset->playbooks)
        lay_out_playbook(layout, &ruleset->playbooks.at[i]);
    VEC_EACH(i, ruleset->software)
        lay_out_software(layout, &ruleset->software.at[i]);
    VEC_EACH(i, ruleset->subjects)
        lay_out_subject(layout, &ruleset->subjects.at[i]);

    Row row = {.layout = layout};
    add(&row, "NULL"); /* the arena */
    ADD_POINTERS(&row, "Symbol", ruleset->metrics);
    ADD_POINTERS(&row, "Symbol", ruleset->run_metrics);
    add(&row, "%zu, %zu, %zu", ruleset->value_count, ruleset->event_count, ruleset->capture_term_count);
    ADD_POINTERS(&row, "Symbol", ruleset->named);
    add_index(&row, &ruleset->symbol_index);
    add(&row, "{0}, NULL"); /* the hidden symbols, and the resolved names */
    ADD_POINTERS(&row, "Rule", ruleset->rules);
    add_index(&row, &ruleset->rule_index);
    add_last_rows(&row, &layout->causes, ruleset->causes.count);
    add_last_rows(&row, &layout->playbooks, ruleset->playbooks.count);
    add_last_rows(&row, &layout->software, ruleset->software.count);
    add_last_rows(&row, &layout->subjects, ruleset->subjects.count);
    add(&row, "NULL, NULL"); /* the deciders */
    add_lists(&row);
    add(&row, "NULL, NULL, NULL"); /* the data, and the users' activities and cores */
    add(&row, "{0}, NULL");        /* the documents, and what is owned */
    return finish(&row);
}

static void print_declaration(const Table *table) {
    printf("static %s %s[%zu]", table->type, table->name, table->rows.count);
}

static void print_rows(const Table *table) {
    print_declaration(table);
    printf(" = {\n");
    VEC_EACH(i, table->rows)
        printf("{%s},\n", table->rows.at[i]);
    printf("};\n");
}

static void print_layout(Layout *layout, const char *ruleset) {
    const Table *tables[] = {&layout->subjects, &layout->rules, &layout->clauses,   &layout->causes,
                             &layout->costs,    &layout->signs, &layout->playbooks, &layout->software};
    printf("/* Printed by src/packaging/embed/lay_out.c, from the files under rules/. */\n"
           "#include \"laid_out.h\"\n"
           "#pragma GCC diagnostic error \"-Wmissing-field-initializers\"\n");
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        print_declaration(tables[i]);
        printf(";\n");
    }
    fputs(buf_text(&layout->exprs), stdout);
    fputs(buf_text(&layout->symbols), stdout);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        print_rows(tables[i]);
    printf("Ruleset laid_out_ruleset = {%s};\n", ruleset);
    printf("const char LAID_OUT_DATA[] =\n\"");
    spell_tokens(stdout, layout->ruleset->data);
    printf("\";\n");
}

int main(void) {
    RuleError error;
    Ruleset *ruleset = ruleset_load(NULL, 0, &error);
    if (!ruleset) {
        fprintf(stderr, "%s:%zu: %s: %s: %s\n", error.path, error.line, error.place, error.id, error.detail);
        return EXIT_FAILURE;
    }
    Layout layout = {
        .arena = ruleset->arena,
        .ruleset = ruleset,
        .subjects = {.type = "Subject", .name = "subjects"},
        .rules = {.type = "Rule", .name = "rules"},
        .clauses = {.type = "Clause", .name = "clauses"},
        .causes = {.type = "CauseRule", .name = "causes"},
        .costs = {.type = "CostRule", .name = "costs"},
        .signs = {.type = "Sign", .name = "signs"},
        .playbooks = {.type = "Playbook", .name = "playbooks"},
        .software = {.type = "Software", .name = "software"},
    };
    note_places(&layout);
    print_layout(&layout, lay_out_ruleset(&layout));
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
