/* From a tally's columns to figures that say how they were made. */
#include "measure/steps.h"

static Sum slice_sum(const Column *column, Slice slice) {
    if (slice.first < slice.end) {
        Sum sum = {0};
        for (size_t i = slice.first; i < slice.end && i < column->series_count; i++) {
            sum.sum += column->series[i].sum;
            sum.weight += column->series[i].weight;
        }
        return sum;
    }
    if (slice.unit == NOT_FOUND)
        return column->total;
    return slice.unit < column->cell_count ? column->cells[slice.unit].total : (Sum){0};
}

Value slice_value(const Column *column, Slice slice) {
    Value value = value_at(column_value(column, slice_sum(column, slice)), column->origin);
    if (slice.unit == NOT_FOUND && slice.first == slice.end)
        value.spread = column->deviation;
    if (column->running.weight > 0)
        value.running = column->running.sum / column->running.weight;
    return value;
}

static size_t count_units(const Column *column) {
    size_t units = 0;
    for (size_t i = 0; i < column->cell_count; i++)
        if (column->cells[i].total.weight > 0)
            units++;
    return units;
}

/* The weight of a share is its cycles, so its rows are not counted one by one. */
static double count_rows(const Tally *tally, const Column *column) {
    if (!column->is_share)
        return column->total.weight;
    double units = (double)count_units(column);
    return tally->intervals && !column->summarised ? units * (double)tally->intervals : units;
}

static Derivation *derive_sum(Arena *arena, const Tally *tally, const Column *column, Value *value) {
    double rows = column->total.weight;
    double units = (double)count_units(column);
    if (units <= 1)
        return value_derive(arena, value, "sum-of-intervals", rows);
    if (rows > units)
        return value_derive(arena, value, "sum-of-intervals-and-units", rows);
    return value_derive(arena, value, tally->by_cpu ? "sum-of-cpus" : "sum-of-units", rows);
}

static Derivation *derive_mean(Arena *arena, const Tally *tally, const Column *column, Value *value) {
    double units = (double)count_units(column);
    bool has_intervals = tally->intervals > 1 && !column->summarised;
    Derivation *step = NULL;
    if (!has_intervals)
        step = value_derive(arena, value, "mean-of-units", units);
    else if (units <= 1)
        step = value_derive(arena, value, "mean-of-intervals", (double)tally->intervals);
    else
        step = value_derive(arena, value, "mean-of-intervals-and-units", (double)tally->intervals);
    if (tally->cycles)
        value_derive(arena, value, "weighted-by-cycles", MISSING);
    return step;
}

static const Origin *bucket_line(const Column *column, size_t bucket) {
    return column->bucket_lines ? column->bucket_lines[bucket] : NULL;
}

/* A phase quotes lines of its own intervals. */
static void derive_phase(Arena *arena, const Tally *tally, const Column *column, Slice slice, Value *value) {
    Derivation *step =
        value_derive(arena, value, column->is_share ? "mean-of-phase" : "sum-of-phase", MISSING);
    const Origin *first = NULL;
    for (size_t bucket = slice.first; bucket < slice.end; bucket++) {
        if (first)
            derivation_add_line(step, bucket_line(column, bucket));
        else
            first = bucket_line(column, bucket);
    }
    if (!first) {
        step->id = "of-phase";
        step->is_cut = true;
        return;
    }
    value->origin = first;
    if (tally->stride > 1 || count_units(column) > 1)
        step->is_cut = true;
}

Value slice_figure(Arena *arena, const Tally *tally, const Column *column, Slice slice) {
    Value value = slice_value(column, slice);
    if (!is_known(value.number))
        return value;
    if (slice.first < slice.end) {
        derive_phase(arena, tally, column, slice, &value);
    } else if (slice.unit != NOT_FOUND) {
        value_derive(arena, &value, "of-unit", MISSING)->text = tally->units.at[slice.unit].at;
    } else if (column->further_count) {
        Derivation *step = column->is_share ? derive_mean(arena, tally, column, &value)
                                            : derive_sum(arena, tally, column, &value);
        for (size_t i = 0; i < column->further_count; i++)
            derivation_add_line(step, column->further[i]);
        step->is_cut = count_rows(tally, column) > (double)column->further_count + 1;
    }
    if (column->in_nanoseconds)
        value_derive(arena, &value, "to-milliseconds", MISSING);
    return value;
}

Value counted_seconds(Arena *arena, const Counted *counted) {
    const Capture *capture = counted->capture;
    const Tally *tally = tally_of(capture);
    Value seconds = value_of_reading(capture->elapsed);
    bool is_whole = seconds.number == counted->seconds;
    seconds.number = counted->seconds;
    if (!seconds.origin)
        return seconds;
    if (!is_whole) {
        seconds.origin = counted->events.count ? counted->events.at[0].value.origin : NULL;
        value_derive(arena, &seconds, "time-of-phase", MISSING)->is_cut = true;
        return seconds;
    }
    if (tally->timing == TIMING_CLOCK)
        value_derive(arena, &seconds, "time-by-clock", MISSING);
    else if (tally->intervals > 1 && seconds.origin != capture->origin &&
             capture->record_kind == &TOPDOWN_RECORD)
        value_derive(arena, &seconds, "time-of-reports", (double)tally->intervals)->is_cut = true;
    else if (tally->intervals && seconds.origin == capture->origin)
        value_derive(arena, &seconds, "time-by-intervals", (double)tally->intervals);
    else if (tally->timing == TIMING_NANOSECONDS || str_has_nocase(str(seconds.origin->text), "millisec"))
        value_derive(arena, &seconds, "to-seconds", MISSING);
    return seconds;
}

Derivation *value_combine(Arena *arena, Value *value, const char *id, Value other) {
    Derivation *step = value_derive(arena, value, id, MISSING);
    derivation_add_line(step, other.origin);
    derivation_add_line(step, other.second);
    return step;
}

void value_add(Arena *arena, Value *sum, const char *id, Value more) {
    if (!is_known(sum->number)) {
        *sum = more;
        return;
    }
    Derivation *step = NEW(arena, Derivation);
    if (sum->derivation && same_text(sum->derivation->id, id))
        *step = *sum->derivation; /* one step for all the parts */
    else
        *step = (Derivation){.id = id, .number = 1, .earlier = sum->derivation};
    step->number++;
    derivation_add_line(step, more.origin);
    sum->derivation = step;
    sum->number += more.number;
    sum->spread += more.spread;
    sum->running = fmin(sum->running, more.running);
}
