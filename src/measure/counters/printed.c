/* Top-down rows as the tools print them, from one capture or from several that complete each other. */
#include "measure/steps.h"

size_t *printed_places(Arena *arena, const Catalog *catalog, const PrintedRows *rows) {
    size_t *places = NEW_ARRAY(arena, size_t, catalog->kind_count);
    for (size_t i = 0; i < catalog->kind_count; i++)
        places[i] = NOT_FOUND;
    VEC_EACH(i, *rows)
        if (rows->at[i].kind)
            places[rows->at[i].kind - catalog->kinds] = i;
    return places;
}

static bool descends_from(const RowKind *kind, const RowKind *ancestor) {
    while (kind && kind != ancestor)
        kind = kind->parent;
    return kind != NULL;
}

/* A nested row is known by its path: its name counts only beneath the right ancestor. */
static bool fits_beneath(const PrintedRows *rows, size_t parent, const RowKind *kind) {
    while (parent != NOT_FOUND && !rows->at[parent].kind)
        parent = rows->at[parent].parent;
    return parent == NOT_FOUND || descends_from(kind->parent, rows->at[parent].kind);
}

static void set_basis(PrintedRow *row, const Capture *capture, const Column *column) {
    bool is_perf = capture->record_kind == &COUNTERS_RECORD;
    bool is_kunpeng_perf = is_perf && column->basis == BASIS_BARE;
    int first_in_cycles = is_kunpeng_perf ? 2 : 3; /* the level from which perf prints cycles */
    const RowKind *kind = row->kind;
    if (kind && (kind->of_parent || (is_kunpeng_perf && kind->perf_of_parent)))
        row->basis = OF_PARENT;
    else if (kind && is_perf)
        row->basis = kind->level >= first_in_cycles ? OF_CYCLES : OF_SLOTS;
    else
        row->basis = column->basis == BASIS_CYCLES ? OF_CYCLES : OF_SLOTS;
}

/* Shares without a unit are fractions, unless one of them is too large for that. */
static bool are_fractions(const Catalog *catalog, const Tally *tally, Slice slice) {
    static const double LARGEST_FRACTION = 1.5;
    VEC_EACH(i, tally->columns) {
        const Column *column = tally->columns.at[i];
        const RowKind *kind = column->basis == BASIS_BARE ? catalog_row(catalog, column->name) : NULL;
        if (kind && kind->level && slice_value(column, slice).number > LARGEST_FRACTION)
            return false;
    }
    return true;
}

void printed_read(Arena *arena, const Catalog *catalog, Counted *counted, Slice slice) {
    const Tally *tally = tally_of(counted->capture);
    PrintedRows *rows = &counted->printed;
    size_t *row_of_column = NEW_ARRAY(arena, size_t, tally->columns.count);
    bool *has_kind = NEW_ARRAY(arena, bool, catalog->kind_count);
    bool has_fractions = are_fractions(catalog, tally, slice);
    VEC_EACH(i, tally->columns) {
        const Column *column = tally->columns.at[i];
        row_of_column[i] = NOT_FOUND;
        if (!column->is_share || counted_skips(counted, column))
            continue;
        const RowKind *kind = catalog_row(catalog, column->name);
        PrintedRow row = {.name = column->name,
                          .parent = column->nested ? row_of_column[column->parent] : NOT_FOUND,
                          .value = slice_figure(arena, tally, column, slice),
                          .has_all_siblings = column->nested && !tally->hides_rows,
                          .may_lack_siblings = tally->hides_rows};
        if (kind && !kind->level && is_known(row.value.number))
            *VEC_ADD(arena, counted->figures) =
                (Row){.name = row.name, .kind = kind, .parent = NOT_FOUND, .value = row.value};
        if (kind && kind->level && fits_beneath(rows, row.parent, kind) && !has_kind[kind - catalog->kinds])
            row.kind = kind;
        if (column->basis == BASIS_OTHER || (!row.kind && row.parent == NOT_FOUND))
            continue;
        if (column->basis == BASIS_BARE && has_fractions) {
            row.value.number *= 100;
            row.value.spread *= 100;
            value_derive(arena, &row.value, "to-percent", MISSING);
        }
        set_basis(&row, counted->capture, column);
        if (row.kind)
            has_kind[kind - catalog->kinds] = true;
        row_of_column[i] = rows->count;
        *VEC_ADD(arena, *rows) = row;
    }
}

typedef struct {
    const Catalog *catalog;
    PrintedRows *rows;
    const PrintedRows *other;
    size_t *places;       /* by kind, in `rows` */
    size_t *other_places; /* and in `other` */
} Pair;

static PrintedRow *twin_of(const Pair *pair, const RowKind *kind) {
    size_t place = kind ? pair->places[kind - pair->catalog->kinds] : NOT_FOUND;
    return place == NOT_FOUND ? NULL : &pair->rows->at[place];
}

static bool saw_the_same(const Pair *pair) {
    enum { MOST_DIFFERENCE = 10, DEEPEST_COMPARED = 2 };
    VEC_EACH(i, *pair->other) {
        const PrintedRow *row = &pair->other->at[i];
        const PrintedRow *twin = twin_of(pair, row->kind);
        if (twin && row->kind->level <= DEEPEST_COMPARED &&
            fabs(twin->value.number - row->value.number) > MOST_DIFFERENCE)
            return false;
    }
    return true;
}

static const RowKind *nearest_kind_above(const PrintedRows *rows, const PrintedRow *row) {
    if (row->kind)
        return row->kind->parent;
    while (!row->kind && row->parent != NOT_FOUND)
        row = &rows->at[row->parent];
    return row->kind;
}

/* Keeps a row's part of the nearest row above it that both captures have. */
static void scale_to_twin(Arena *arena, const Pair *pair, PrintedRow *row) {
    for (const RowKind *above = nearest_kind_above(pair->other, row); above; above = above->parent) {
        const PrintedRow *ours = twin_of(pair, above);
        size_t place = pair->other_places[above - pair->catalog->kinds];
        if (!ours || place == NOT_FOUND)
            continue;
        Value theirs = pair->other->at[place].value;
        double factor = ours->value.number / theirs.number;
        if (!isfinite(factor) || factor == 1)
            return;
        row->value.number *= factor;
        Derivation *step = value_combine(arena, &row->value, "from-other-capture", ours->value);
        step->text = ours->name;
        derivation_add_line(step, theirs.origin);
        return;
    }
}

bool printed_complete(Arena *arena, const Catalog *catalog, PrintedRows *rows, const PrintedRows *other) {
    Pair pair = {.catalog = catalog,
                 .rows = rows,
                 .other = other,
                 .places = printed_places(arena, catalog, rows),
                 .other_places = printed_places(arena, catalog, other)};
    if (!saw_the_same(&pair))
        return false;
    size_t old_count = rows->count;
    bool *has_children = NEW_ARRAY(arena, bool, old_count + other->count);
    VEC_EACH(i, *rows)
        if (rows->at[i].parent != NOT_FOUND)
            has_children[rows->at[i].parent] = true;
    size_t *moved = NEW_ARRAY(arena, size_t, other->count);
    bool grew = false;
    VEC_EACH(i, *other) {
        PrintedRow row = other->at[i];
        PrintedRow *twin = twin_of(&pair, row.kind);
        moved[i] = twin ? (size_t)(twin - rows->at) : NOT_FOUND;
        size_t parent = row.parent == NOT_FOUND ? NOT_FOUND : moved[row.parent];
        /* A row without a kind cannot be told from one that is there, unless its parent has none. */
        if (!row.kind && (parent == NOT_FOUND || has_children[parent]))
            continue;
        if (twin && (is_known(twin->value.number) || !is_known(row.value.number)))
            continue;
        grew = grew || is_known(row.value.number);
        if (row.basis == OF_SLOTS)
            scale_to_twin(arena, &pair, &row);
        if (twin) { /* it was only named, on the way to a deeper row */
            twin->value = row.value;
            twin->basis = row.basis;
            continue;
        }
        row.parent = parent;
        moved[i] = rows->count;
        *VEC_ADD(arena, *rows) = row;
    }
    return grew;
}
