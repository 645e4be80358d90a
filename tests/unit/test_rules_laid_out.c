/* The rules that the build laid out give what the loader's give. Any rule file, even an empty one, brings the
 * loader. */
#include "engine/expr.h"
#include "support/command.h"
#include "support/logs.h"
#include "support/test.h"

#include <glob.h>

#define EXAMPLES "testdata/examples/"

static void assert_same_output(const char *line) {
    const char *empty = scratch_file("rules.json", "{\"format\": 1}");
    Ran laid_out = run_line(line);
    Ran loaded = run_line(str_format(test_arena(), "%s --rules %s", line, empty));
    ck_assert_msg(*laid_out.out, "%s printed nothing: %s", line, laid_out.err);
    ck_assert_msg(same_text(laid_out.out, loaded.out), "the output of %s differs", line);
    ck_assert_int_eq(laid_out.status, loaded.status);
}

static const char *const RUNS[] = {"testdata/examples/*/", "testdata/lab/[a-m]*.tar.xz",
                                   "testdata/lab/[n-o]*.tar.xz", "testdata/lab/[p-q]*.tar.xz",
                                   "testdata/lab/[r-z]*.tar.xz"};

TEST_EACH(each_run_gives_the_same_result, COUNT_OF(RUNS)) {
    glob_t runs;
    ck_assert(glob(RUNS[row], 0, NULL, &runs) == 0);
    for (size_t i = 0; i < runs.gl_pathc; i++)
        assert_same_output(str_format(test_arena(), "-f json %s", runs.gl_pathv[i]));
    globfree(&runs);
}

static const char *const COMMANDS[] = {
    "-v --lang zh " EXAMPLES "conflict",
    "compare -f json " EXAMPLES "dram " EXAMPLES "dram-fixed",
    "scale -f json 1=" EXAMPLES "cores-1 16=" EXAMPLES "cores-16 64=" EXAMPLES "cores-64",
    "batch -f csv " EXAMPLES,
    "summary -f json testdata/results/batch.jsonl",
    "-f json testdata/results/run.json",
};

TEST_EACH(each_command_gives_the_same_result, COUNT_OF(COMMANDS)) {
    assert_same_output(COMMANDS[row]);
}

static void assert_same_node(const Node *laid_out, const Node *loaded) {
    ck_assert(laid_out->op == loaded->op && laid_out->side == loaded->side);
    ck_assert(laid_out->first == loaded->first && laid_out->next == loaded->next);
    ck_assert(laid_out->is_stored == loaded->is_stored && laid_out->is_threshold == loaded->is_threshold);
    if (loaded->op == OP_NUMBER)
        ck_assert(laid_out->number == loaded->number);
    if (loaded->op == OP_SYMBOL)
        ck_assert(laid_out->place == loaded->place && laid_out->index == loaded->index);
}

static void assert_same_expr(const Expr *laid_out, const Expr *loaded) {
    ck_assert(!laid_out == !loaded);
    if (!laid_out || !loaded)
        return;
    ck_assert(laid_out->reads_pair == loaded->reads_pair && laid_out->reads_events == loaded->reads_events);
    ck_assert_int_eq(laid_out->node_count, loaded->node_count);
    for (short i = 0; i < loaded->node_count; i++)
        assert_same_node(&laid_out->nodes[i], &loaded->nodes[i]);
}

static void assert_same_texts(TextList laid_out, TextList loaded) {
    ck_assert(!laid_out == !loaded);
    for (size_t i = 0; laid_out && loaded && (laid_out[i] || loaded[i]); i++)
        ck_assert_pstr_eq(laid_out[i], loaded[i]);
}

/* The flags of each struct stand together, so two that were printed in the wrong order show here. */
#define ASSERT_SAME_FLAGS(laid_out, loaded, first, last) \
    ck_assert_mem_eq(&(laid_out)->first, &(loaded)->first, (size_t)(&(loaded)->last + 1 - &(loaded)->first))

static void assert_same_clause(const Clause *laid_out, const Clause *loaded) {
    ck_assert_str_eq(laid_out->id, loaded->id);
    ck_assert_pstr_eq(laid_out->is, loaded->is);
    ck_assert_pstr_eq(laid_out->command, loaded->command);
    ck_assert(laid_out->lowers == loaded->lowers && laid_out->of_machine == loaded->of_machine);
    assert_same_texts(laid_out->captures, loaded->captures);
    assert_same_texts(laid_out->causes, loaded->causes);
    assert_same_texts(laid_out->statuses, loaded->statuses);
    assert_same_expr(laid_out->when, loaded->when);
}

static void assert_same_symbol(const Symbol *laid_out, const Symbol *loaded) {
    ck_assert_str_eq(laid_out->name, loaded->name);
    ck_assert_str_eq(symbol_unit(laid_out), symbol_unit(loaded));
    ck_assert_pstr_eq(laid_out->capture, loaded->capture);
    ck_assert(laid_out->kind == loaded->kind && laid_out->index == loaded->index);
    ck_assert(laid_out->threshold == loaded->threshold && laid_out->capture_slot == loaded->capture_slot);
    ASSERT_SAME_FLAGS(laid_out, loaded, is_users, is_level_1);
    assert_same_expr(laid_out->value, loaded->value);
    assert_same_expr(laid_out->unless, loaded->unless);
}

static void assert_same_rule(const Rule *laid_out, const Rule *loaded) {
    ck_assert_str_eq(laid_out->id, loaded->id);
    ck_assert(laid_out->severity == loaded->severity && laid_out->uses == loaded->uses);
    ASSERT_SAME_FLAGS(laid_out, loaded, ignored, spoils_blame);
    ck_assert_pstr_eq(laid_out->condition, loaded->condition);
    ck_assert_pstr_eq(laid_out->shows, loaded->shows);
    assert_same_texts(laid_out->captures, loaded->captures);
    assert_same_expr(laid_out->when, loaded->when);
    assert_same_expr(laid_out->agree, loaded->agree);
    assert_same_expr(laid_out->conflict, loaded->conflict);
    assert_same_expr(laid_out->healthy, loaded->healthy);
    assert_same_expr(laid_out->severe, loaded->severe);
}

static void assert_same_cost(const CostRule *laid_out, const CostRule *loaded) {
    ck_assert_str_eq(laid_out->basis, loaded->basis);
    ck_assert(laid_out->weight == loaded->weight);
    ck_assert_pstr_eq(laid_out->say, loaded->say);
    ASSERT_SAME_FLAGS(laid_out, loaded, is_top_down, is_rest);
    assert_same_expr(laid_out->when, loaded->when);
    assert_same_expr(laid_out->share, loaded->share);
    assert_same_expr(laid_out->cost, loaded->cost);
    assert_same_expr(laid_out->gain, loaded->gain);
    assert_same_expr(laid_out->bounded, loaded->bounded);
    assert_same_expr(laid_out->owner, loaded->owner);
}

static void assert_same_cause(const CauseRule *laid_out, const CauseRule *loaded) {
    ck_assert_str_eq(laid_out->id, loaded->id);
    ck_assert_pstr_eq(laid_out->rank, loaded->rank);
    ck_assert_pstr_eq(laid_out->activity, loaded->activity);
    ASSERT_SAME_FLAGS(laid_out, loaded, is_stall, ignored);
    assert_same_texts(laid_out->captures, loaded->captures);
    assert_same_texts(laid_out->wants, loaded->wants);
    ck_assert_uint_eq(laid_out->costs.count, loaded->costs.count);
    VEC_EACH(i, loaded->costs)
        assert_same_cost(&laid_out->costs.at[i], &loaded->costs.at[i]);
    ck_assert_uint_eq(laid_out->signs.count, loaded->signs.count);
    VEC_EACH(i, loaded->signs) {
        ck_assert(laid_out->signs.at[i].weight == loaded->signs.at[i].weight);
        assert_same_expr(laid_out->signs.at[i].when, loaded->signs.at[i].when);
    }
}

static void assert_same_playbook(const Playbook *laid_out, const Playbook *loaded) {
    ck_assert_str_eq(laid_out->id, loaded->id);
    ck_assert_str_eq(laid_out->cause->id, loaded->cause->id);
    ck_assert_uint_eq(laid_out->software, loaded->software);
    ck_assert_pstr_eq(laid_out->functions, loaded->functions);
    ck_assert_pstr_eq(laid_out->threads, loaded->threads);
    ck_assert_pstr_eq(laid_out->waits, loaded->waits);
    ck_assert_pstr_eq(laid_out->arguments, loaded->arguments);
    ck_assert_pstr_eq(laid_out->unless_arguments, loaded->unless_arguments);
    ck_assert(known_or(laid_out->least, -1) == known_or(loaded->least, -1));
    ck_assert(known_or(laid_out->weight, -1) == known_or(loaded->weight, -1));
    ck_assert(laid_out->advice_only == loaded->advice_only && laid_out->keeps_gain == loaded->keeps_gain);
    assert_same_expr(laid_out->when, loaded->when);
    assert_same_cost(&laid_out->cost, &loaded->cost);
}

/* The runs above reach only some of the entries. */
TEST(every_entry_is_laid_out_as_it_is_loaded) {
    RuleError error = {0};
    const Ruleset *laid_out = ruleset_built_in(&error);
    Ruleset *loaded = ruleset_load(NULL, 0, &error);
    ck_assert(laid_out && loaded);
    VEC_EACH(i, loaded->named) {
        const Symbol *symbol = loaded->named.at[i];
        assert_same_symbol(ruleset_symbol(laid_out, str(symbol->name)), symbol);
    }
    VEC_EACH(i, loaded->rules)
        assert_same_rule(ruleset_rule(laid_out, loaded->rules.at[i]->id), loaded->rules.at[i]);
    ck_assert_uint_eq(laid_out->causes.count, loaded->causes.count);
    VEC_EACH(i, loaded->causes)
        assert_same_cause(&laid_out->causes.at[i], &loaded->causes.at[i]);
    ck_assert_uint_eq(laid_out->playbooks.count, loaded->playbooks.count);
    VEC_EACH(i, loaded->playbooks)
        assert_same_playbook(&laid_out->playbooks.at[i], &loaded->playbooks.at[i]);
    for (ListName list = 0; list < LIST_COUNT; list++)
        VEC_EACH(i, loaded->lists[list])
            assert_same_clause(&laid_out->lists[list].at[i], &loaded->lists[list].at[i]);
    ruleset_free(loaded);
}
