#include "records/tally.h"

#include "records/limits.h"

/* A share waits for the end of its interval, when the cycles that weigh it are known. */
typedef struct Pending {
    Column *column;
    size_t unit;
} Pending;

Tally *tally_new(Capture *capture) {
    Tally *tally = NEW(capture->log->arena, Tally);
    tally->capture = capture;
    tally->stamp = tally->stride = 1;
    *VEC_ADD(capture->log->arena, tally->units) = str("");
    capture->record = tally;
    return tally;
}

Column *tally_find(const Tally *tally, Str key) {
    size_t index = map_get(&tally->column_index, key);
    return index == NOT_FOUND ? NULL : tally->columns.at[index];
}

Column *tally_add(Tally *tally, Str key, bool is_share) {
    Log *log = tally->capture->log;
    if (tally->columns.count == LIMIT_COLUMNS)
        log_refuse(log, "too-many-events", LIMIT_COLUMNS);
    Column *column = NEW(log->arena, Column);
    column->name = map_put(log->arena, &tally->column_index, key, tally->columns.count);
    column->key = (Str){column->name, key.size};
    column->pmu = column->modifiers = "";
    column->is_share = is_share;
    column->parent = NOT_FOUND;
    column->index = tally->columns.count;
    *VEC_ADD(log->arena, tally->columns) = column;
    return column;
}

Column *tally_row(Tally *tally, const Column *parent, Str name, Basis basis) {
    /* The key is the parent's index, in two bytes that no event's name starts with, then the name. */
    enum { PREFIX = 3, LONGEST_NAME = 120 };
    size_t above = parent ? parent->index + 1 : 0;
    char key[PREFIX + LONGEST_NAME] = {'\n', (char)(above >> 8), (char)above};
    name = str_head(name, LONGEST_NAME);
    str_put(key + PREFIX, name);
    Column *column = tally_find(tally, (Str){key, PREFIX + name.size});
    if (!column) {
        column = tally_add(tally, (Str){key, PREFIX + name.size}, true);
        column->name += PREFIX;
        column->parent = parent ? parent->index : NOT_FOUND;
        column->nested = parent != NULL;
        column->basis = basis;
    }
    return column;
}

size_t tally_find_unit(Tally *tally, Str name) {
    /* Units come in the same order every time. */
    size_t index = tally->last_unit + 1;
    if (index >= tally->units.count || !str_equal(tally->units.at[index], name))
        index = name.size ? map_get(&tally->unit_index, name) : 0;
    if (index != NOT_FOUND)
        tally->last_unit = index;
    return index;
}

size_t tally_unit(Tally *tally, Str name) {
    size_t index = tally_find_unit(tally, name);
    if (index != NOT_FOUND)
        return index;
    Log *log = tally->capture->log;
    if (tally->units.count > LIMIT_UNITS)
        log_refuse(log, "too-many-units", LIMIT_UNITS);
    index = tally->units.count;
    *VEC_ADD(log->arena, tally->units) =
        (Str){map_put(log->arena, &tally->unit_index, name, index), name.size};
    return index;
}

static void add(Sum *to, Sum more) {
    to->sum += more.sum;
    to->weight += more.weight;
}

/* Returns a zero-extended copy of `items` that has the index `wanted`. */
static void *widen(Arena *arena, const void *items, size_t *count, size_t wanted, size_t item_size) {
    size_t larger = *count ? *count : 1;
    while (larger <= wanted)
        larger *= 2;
    void *copy = arena_alloc(arena, larger * item_size);
    if (*count)
        memcpy(copy, items, *count * item_size);
    *count = larger;
    return copy;
}

static inline void accumulate(Tally *tally, Column *column, Cell *cell, Sum value) {
    add(&column->total, value);
    add(&cell->total, value);
    if (!tally->intervals || tally->in_summary || column->index >= TALLY_SERIES_COLUMNS)
        return;
    size_t bucket = tally->bucket_ends.count - 1;
    if (bucket >= column->series_count)
        column->series =
            widen(tally->capture->log->arena, column->series, &column->series_count, bucket, sizeof(Sum));
    add(&column->series[bucket], value);
}

static void settle_shares(Tally *tally) {
    const Column *cycles = tally->cycles;
    for (size_t i = 0; i < tally->pending_count; i++) {
        Pending share = tally->pending[i];
        Cell *cell = &share.column->cells[share.unit];
        if (cell->stamp != tally->stamp)
            continue; /* retracted */
        const Cell *count = cycles && share.unit < cycles->cell_count ? &cycles->cells[share.unit] : NULL;
        double weight = count && count->stamp == tally->stamp && count->current > 0 ? count->current : 1;
        /* A lone share stays exactly as it was printed. */
        if (tally->units.count == 1 && (!tally->intervals || tally->in_summary))
            weight = 1;
        accumulate(tally, share.column, cell, (Sum){cell->current * weight, weight});
    }
    tally->pending_count = 0;
    tally->stamp++;
}

void column_keep_line(const Tally *tally, Column *column, const Origin *line) {
    if (!column->origin) {
        column->origin = line;
        column->further_count = 0;
    } else if (column->further_count < FURTHER_LINES) {
        column->further[column->further_count++] = line;
    }
    if (!bucket_wants_line(tally, column))
        return;
    size_t bucket = tally->bucket_ends.count - 1;
    if (!column->bucket_lines)
        column->bucket_lines = NEW_ARRAY(tally->capture->log->arena, const Origin *, TALLY_BUCKETS);
    column->bucket_lines[bucket] = line;
}

static void merge_bucket_lines(const Origin **lines) {
    for (size_t i = 1; i < TALLY_BUCKETS; i++) {
        if (!lines[i / 2])
            lines[i / 2] = lines[i];
        lines[i] = NULL;
    }
}

static void merge_buckets(Tally *tally) {
    VEC_EACH(c, tally->columns) {
        Column *column = tally->columns.at[c];
        if (column->bucket_lines)
            merge_bucket_lines(column->bucket_lines);
        for (size_t i = 1; i < column->series_count; i++) {
            Sum moved = column->series[i];
            column->series[i] = (Sum){0};
            add(&column->series[i / 2], moved);
        }
    }
    tally->bucket_ends.count /= 2;
    VEC_EACH(i, tally->bucket_ends)
        tally->bucket_ends.at[i] = tally->bucket_ends.at[2 * i + 1];
    tally->stride *= 2;
}

void tally_begin_interval(Tally *tally, double end) {
    settle_shares(tally);
    tally->previous_end = tally->intervals ? VEC_LAST(tally->bucket_ends) : 0;
    if (tally->intervals++ % tally->stride == 0) {
        if (tally->bucket_ends.count == TALLY_BUCKETS)
            merge_buckets(tally);
        (void)VEC_ADD(tally->capture->log->arena, tally->bucket_ends);
    }
    VEC_LAST(tally->bucket_ends) = end;
}

void tally_begin_summary(Tally *tally) {
    if (tally->in_summary || !tally->intervals)
        return;
    settle_shares(tally);
    tally->in_summary = true;
}

static void forget_intervals(Column *column) {
    column->summarised = true;
    column->total = column->running = (Sum){0};
    column->exact = 0;
    column->inexact = false;
    column->origin = NULL;
    for (size_t i = 0; i < column->cell_count; i++)
        column->cells[i].total = (Sum){0};
}

bool tally_record(Tally *tally, Column *column, size_t unit, const Number *number) {
    Arena *arena = tally->capture->log->arena;
    if (unit >= column->cell_count) {
        if (unit && log_is_refused(tally->capture->log))
            return false; /* one line of many events, on the last of many units, can ask for gigabytes */
        column->cells = widen(arena, column->cells, &column->cell_count, unit, sizeof(Cell));
    }
    Cell *cell = &column->cells[unit];
    if (cell->stamp == tally->stamp)
        return false;
    if (tally->in_summary && !column->summarised)
        forget_intervals(column);
    if (column->state != STATE_COUNTED)
        column->origin = NULL;
    column->state = STATE_COUNTED;
    cell->stamp = tally->stamp;
    cell->current = number->value;
    if (column->is_share) {
        tally->pending = arena_grow(arena, tally->pending, tally->pending_count, &tally->pending_capacity,
                                    sizeof(Pending));
        tally->pending[tally->pending_count++] = (Pending){column, unit};
        return true;
    }
    if (number->value != (double)number->whole ||
        __builtin_add_overflow(column->exact, number->whole, &column->exact))
        column->inexact = true;
    accumulate(tally, column, cell, (Sum){number->value, 1});
    return true;
}

bool tally_record_whole(Tally *tally, Column *column, size_t unit, uint64_t count) {
    size_t bucket = tally->bucket_ends.count - 1;
    bool has_room = unit < column->cell_count && bucket < column->series_count;
    uint64_t exact = 0;
    if (!has_room || tally->in_summary || column->cells[unit].stamp == tally->stamp ||
        __builtin_add_overflow(column->exact, count, &exact))
        return tally_record(tally, column, unit, &(Number){.value = (double)count, .whole = count});
    Cell *cell = &column->cells[unit];
    Sum value = {(double)count, 1};
    cell->stamp = tally->stamp;
    cell->current = value.sum;
    column->exact = exact;
    add(&column->total, value);
    add(&cell->total, value);
    add(&column->series[bucket], value);
    return true;
}

static void retract_cell(Tally *tally, Column *column, Cell *cell) {
    if (cell->stamp != tally->stamp)
        return;
    cell->stamp = 0;
    if (column->is_share)
        return; /* it is still pending */
    accumulate(tally, column, cell, (Sum){-cell->current, -1});
    column->total.sum = fmax(column->total.sum, 0); /* rounding may leave a trace */
    if (cell->current < 0x1p53)
        column->exact -= (uint64_t)cell->current;
    else
        column->inexact = true;
}

void tally_retract(Tally *tally, const Column *column, size_t unit) {
    VEC_EACH(c, tally->columns) {
        Column *each = tally->columns.at[c];
        for (size_t i = 0; i < each->cell_count && (!column || each == column); i++)
            if (unit == NOT_FOUND || i == unit)
                retract_cell(tally, each, &each->cells[i]);
    }
}

void tally_retract_interval(Tally *tally) {
    tally_retract(tally, NULL, NOT_FOUND);
    if (--tally->intervals % tally->stride == 0)
        tally->bucket_ends.count--;
    VEC_LAST(tally->bucket_ends) = tally->previous_end;
}

void tally_finish(Tally *tally) {
    settle_shares(tally);
    if (tally->is_stamped)
        tally_find_step(tally);
    VEC_EACH(i, tally->columns) {
        Column *column = tally->columns.at[i];
        if (column->state == STATE_COUNTED && column->total.weight <= 0)
            column->state = STATE_NOT_COUNTED; /* all of it was retracted */
    }
}
