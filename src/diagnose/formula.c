/* Top-down shares from counters. The formulas are in rules/measure/formulas.json. */
#include "diagnose.h"

static size_t place_of(const Rows *tree, const RowKind *kind) {
    VEC_EACH(i, *tree)
        if (tree->at[i].kind == kind)
            return i;
    return NOT_FOUND;
}

/* Adds the rows beneath `parent`, or the roots for NULL. False where one that must be there is not. */
/* NOLINTNEXTLINE(misc-no-recursion): the levels of rules/measure/rows.json bound it */
static bool add_rows(const Run *run, Env *draft, const RowKind *parent, Rows *tree) {
    const Catalog *catalog = run->method->catalog;
    for (const RowKind *kind = catalog->kinds; kind < catalog->kinds + catalog->kind_count; kind++) {
        if (!kind->formula || kind->parent != parent)
            continue;
        Value share = env_value(draft, kind->formula);
        if (!is_known(share.number)) {
            if (kind->is_optional)
                continue;
            return false;
        }
        Row row = {.name = kind->id,
                   .kind = kind,
                   .parent = place_of(tree, parent),
                   .depth = kind->level - 1,
                   .value = share};
        *VEC_ADD(run->arena, *tree) = row;
        add_rows(run, draft, kind, tree);
    }
    return true;
}

void apply_formula(Run *run) {
    if (run->tree.count || !run->counters.count || !keyed_find(run->chip->facts, "chip.width"))
        return;
    Rows tree = {0};
    Arena *scratch = arena_new();
    bool is_whole = add_rows(run, env_new(facts_snapshot(scratch, run->facts)), NULL, &tree);
    arena_free(scratch);
    if (!is_whole)
        return;
    run->tree = tree;
    measure_tree(run);
    facts_set_number(run->facts, NAME("tree.by_formula"), 1, NULL);
}
