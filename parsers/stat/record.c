/* Puts one row of `perf stat`, whatever its form, into the tally. */
#include "stat.h"

static bool weighs_shares(Str name) {
    return str_among_nocase(name,
                            "cycles cpu-cycles cpu_cycles r0011 r11 slots topdown.slots ls_not_halted_cyc") ||
           str_ends_nocase(name, "/event=0x11/");
}

static Column *event_column(Scan *scan, Stat *stat, Str event) {
    Tally *tally = tally_of(stat->capture);
    Column *column = stat->last && str_equal(event, stat->last->key) ? stat->last : tally_find(tally, event);
    if (column)
        return column;
    column = tally_add(tally, event, false);
    stat_name_column(scan, column, event);
    if (!tally->cycles && weighs_shares(str(column->name)))
        tally->cycles = column;
    return column;
}

static inline bool is_repeated(const Stat *stat, const Column *column, size_t unit) {
    if (unit != stat->last_event_unit || !stat->last || column != stat->last)
        return false;
    return !*column->pmu && !column->is_clock && stat->last_event_interval == tally_of(stat->capture)->stamp;
}

/* On a hybrid CPU, perf prints some events once for each core type, and does not say which is which. */
static Column *second_column(Scan *scan, const Stat *stat, Column *first) {
    if (!first->second) {
        const char *key = str_format(scan->log->arena, "%.*s\r", STR_ARGS(first->key));
        first->second = tally_add(tally_of(stat->capture), str(key), false);
        stat_name_column(scan, first->second, first->key);
        first->second->first = first;
    }
    return first->second;
}

static size_t unit_of(Scan *scan, Stat *stat, const StatRow *row) {
    Tally *tally = tally_of(stat->capture);
    Str name = row->where;
    if (row->cgroup.size) {
        scan->scratch.size = 0;
        buf_printf(&scan->scratch, "%.*s %.*s", STR_ARGS(row->where), STR_ARGS(row->cgroup));
        name = str_trim_left(buf_str(&scan->scratch));
        stat->capture->scope = SCOPE_CGROUP;
    }
    size_t known = tally->units.count, unit = tally_unit(tally, name);
    if (unit != known || row->cgroup.size)
        return unit;
    bool is_group = false;
    if (stat_is_where(row->where, &is_group) && (is_group || str_index(row->where, '-') == NOT_FOUND)) {
        tally->by_cpu = true;
        stat->cpus += row->cpus >= 1 ? row->cpus : 1;
    }
    return unit;
}

static void count_row(Runs *runs, bool continues) {
    if (continues)
        runs->current++;
    else
        *runs = (Runs){.current = 1, .previous = runs->current};
}

/* Call it once the row's unit is the last one. */
static inline void note_event(Stat *stat, const Tally *tally, Column *column) {
    stat->last_pmu = column->pmu;
    count_row(&stat->of_event, column == stat->last);
    stat->last = column;
    stat->last_event_unit = stat->last_unit;
    stat->last_event_interval = tally->stamp;
}

/* Clocks are kept in milliseconds. An unmarked whole number is the newest perf's nanoseconds. */
static bool is_in_nanoseconds(const Stat *stat, const StatRow *row) {
    if (row->unit.size)
        return str_among_nocase(row->unit, "ns nsec");
    return !row->count.decimals || (stat->form == FORM_JSON && row->count.value == (double)row->count.whole);
}

static bool ends_in_event(const Scan *scan, const StatRow *row) {
    return scan->unterminated && row->event.at + row->event.size == scan->text.at + scan->text.size;
}

static void note_first_value(const Scan *scan, Tally *tally, Column *column, const StatRow *row) {
    column->maybe_cut = ends_in_event(scan, row);
    if (same_text(column->name, "duration_time") && !tally->intervals) {
        tally->capture->elapsed = (Reading){.value = row->count.value / 1e9, .origin = column->origin};
        tally->timing = TIMING_NANOSECONDS;
    }
}

static void record_event(Scan *scan, Stat *stat, const StatRow *row) {
    Capture *capture = stat->capture;
    Column *column = event_column(scan, stat, row->event);
    if (is_repeated(stat, column, stat->last_unit))
        column = second_column(scan, stat, column);
    note_event(stat, tally_of(capture), column);
    stat->awaits_running = false;
    if (row->state != STATE_COUNTED) {
        if (!column->origin) {
            column->state = row->state;
            column->origin = scan_origin(scan, capture);
        }
        return;
    }
    Number count = row->count;
    column->in_nanoseconds = column->is_clock && is_in_nanoseconds(stat, row);
    if (column->in_nanoseconds)
        count.value /= 1e6;
    if (!tally_record(tally_of(capture), column, stat->last_unit, &count))
        return;
    bool is_first = !column->origin;
    if (column_wants_line(tally_of(capture), column))
        column_keep_line(tally_of(capture), column, scan_origin(scan, capture));
    if (is_first)
        note_first_value(scan, tally_of(capture), column, row);
    column->running.sum += known_or(row->running, 100);
    column->running.weight++;
    if (row->spread > 0)
        column->deviation += count.value * row->spread / 100;
    stat->awaits_running = !is_known(row->running);
}

/* The clock and its rate give the duration of a report that has no elapsed time, or has lost it. */
static void record_utilisation(Scan *scan, Stat *stat, const StatRow *row) {
    Capture *capture = stat->capture;
    const Column *clock = stat->last;
    if (tally_of(capture)->intervals || stat->has_utilisation || !clock || !clock->is_clock)
        return;
    Str text = row->metric_value;
    Number busy;
    /* With a decimal comma, CSV keeps only the whole part of a metric. */
    if (!number_take(&text, &busy) || !busy.decimals)
        return;
    stat->has_utilisation = true;
    Reading reading = scan_reading(scan, capture, busy.value);
    if (!stat->last_unit)
        capture->busy = reading;
    bool has_two_digits = busy.value * pow(10, busy.decimals) >= 10;
    if (has_two_digits && !capture->elapsed.origin && clock->total.weight == 1 && clock->total.sum > 0) {
        capture->elapsed = (Reading){.value = clock->total.sum / 1000 / busy.value, .origin = reading.origin};
        tally_of(capture)->timing = TIMING_CLOCK;
    }
}

/* The name in a metric's unit, where it could be a top-down row. A note may follow it. */
static Str metric_name(Str unit) {
    for (Str rest = unit; rest.size;) {
        Str word = str_word(&rest);
        if (str_at(word, 0) == '%' && str_index(word, '_') != NOT_FOUND)
            word = str_from(word, 1);
        if (str_index(word, '_') != NOT_FOUND || str_is_nocase(word, "retiring") ||
            str_is_nocase(word, "divider"))
            return word;
        if (word.size >= strlen("bound") &&
            str_among_nocase(word, "bound speculation latency bandwidth mispredict clears")) {
            str_skip_nocase(&unit, "%");
            return (Str){unit.at, (size_t)(word.at + word.size - unit.at)};
        }
    }
    return str("");
}

static void record_metric(Scan *scan, Stat *stat, const StatRow *row) {
    Str unit = row->metric_unit;
    if (str_starts_nocase(unit, "cpus")) {
        record_utilisation(scan, stat, row);
        return;
    }
    Str name = metric_name(unit);
    if (!name.size) {
        short_text_set(&stat->dull_metric, unit);
        return;
    }
    double value = number_of(row->metric_value);
    bool is_percent =
        str_has_nocase(unit, "%") || str_last(row->metric_value) == '%' || str_has_nocase(unit, "percent");
    /* What a decimal comma leaves of the fraction 0,61 in CSV is 0. */
    bool lost_its_decimals = stat->form == FORM_CSV && !is_percent && str_is_nocase(row->metric_value, "0");
    if (!is_known(value) || lost_its_decimals)
        return;
    Tally *tally = tally_of(stat->capture);
    scan->scratch.size = 0;
    buf_putc(&scan->scratch, '\r');
    buf_add(&scan->scratch, name);
    buf_join(&scan->scratch, "\r", stat->last_pmu);
    Column *column = tally_find(tally, buf_str(&scan->scratch));
    if (!column) {
        column = tally_add(tally, buf_str(&scan->scratch), true);
        column->name = scan_keep(scan, name);
        column->pmu = stat->last_pmu;
        column->basis = is_percent ? BASIS_SLOTS : BASIS_BARE;
        column->deviation = value * known_or(row->spread, 0) / 100;
    }
    if (record_value(scan, tally, column, stat->last_unit, value) && is_known(row->running)) {
        column->running.sum += row->running;
        column->running.weight++;
    }
}

/* Without titles, the next run shows only by starting with the same row again. */
static bool repeats_first_row(const Scan *scan, const Stat *stat, const StatRow *row) {
    const Tally *tally = tally_of(stat->capture);
    const Column *first = tally->columns.at[0];
    Str first_unit = tally->units.at[tally->units.count > 1];
    /* perf repeats hardware events for each metric, but not those that it starts a report with. */
    bool is_software = first->is_clock || same_text(first->name, "context-switches");
    bool stands_apart = scan->line > stat->last_line + 1 || is_software;
    return stands_apart && str_equal(row->event, first->key) && str_equal(row->where, first_unit);
}

static bool starts_report(const Scan *scan, const Stat *stat, StatForm form, const StatRow *row) {
    if (!stat->capture || stat->form != form || stat->closed)
        return true;
    const Tally *tally = tally_of(stat->capture);
    if (is_known(row->time) && tally->intervals)
        return tally->in_summary || time_restarts(stat->capture, row->time);
    if (is_known(row->time) || stat->paused)
        return tally->columns.count > 0;
    if (stat->titled || !row->event.size || !tally->columns.count)
        return false;
    if (tally->intervals)
        return form == FORM_TEXT; /* whose totals have a title */
    /* What the program printed must not hide perf's own count of the same name. */
    if (stat->capture->doubtful && !row->doubtful)
        return scan->line > stat->last_line + 2 || tally_find(tally, row->event);
    return repeats_first_row(scan, stat, row);
}

static void record_group(Scan *scan, Stat *stat, Str heading) {
    str_field(&heading, '(');
    Str pmu = str_field(&heading, ')');
    if (!str_equal(pmu, str(stat->last_pmu)))
        stat->last_pmu = str_copy_lower(scan->log->arena, pmu);
    stat->awaits_running = false;
}

static void place_row(Scan *scan, Stat *stat, const StatRow *row) {
    Tally *tally = tally_of(stat->capture);
    uint64_t interval = tally->intervals;
    size_t unit = stat->last_unit;
    if (is_known(row->time))
        record_time(tally, row->time);
    else if (row->event.size)
        tally_begin_summary(tally);
    if (row->event.size || row->where.size)
        stat->last_unit = unit_of(scan, stat, row);
    if (tally->intervals != interval)
        stat->of_interval = (Runs){0, stat->of_interval.current};
    if (row->event.size) {
        stat->of_interval.current++;
        count_row(&stat->of_unit, stat->last_unit == unit);
    }
}

/* The first interval, and the first CPU, have named every event. */
static bool has_cut_event(const Scan *scan, const Stat *stat, const StatRow *row) {
    if (!ends_in_event(scan, row) || !stat->capture || stat->closed)
        return false;
    const Tally *tally = tally_of(stat->capture);
    bool is_later = tally->intervals > 1 || (tally->intervals && row->time > VEC_LAST(tally->bucket_ends)) ||
                    (tally->by_cpu && !str_equal(row->where, tally->units.at[1]));
    return is_later && !tally_find(tally, row->event);
}

void stat_record(Scan *scan, Stat *stat, StatForm form, const StatRow *row) {
    if (has_cut_event(scan, stat, row)) {
        stat_note_cut(scan, stat);
        return;
    }
    if (starts_report(scan, stat, form, row))
        stat_open(scan, stat, form)->doubtful = true;
    stat->capture->doubtful = stat->capture->doubtful && row->doubtful;
    stat->last_line = scan->line;
    stat->ends_in_row = scan->unterminated;
    stat->paused = false;
    short_text_set(&stat->time_text, row->time_text);
    place_row(scan, stat, row);
    if (row->event.size) {
        record_event(scan, stat, row);
    } else if (row->group.size) {
        record_group(scan, stat, row->group);
    } else if (stat->awaits_running && is_known(row->running)) {
        stat->last->running.sum += row->running - 100;
        stat->awaits_running = false;
    }
    if (row->metric_unit.size && !str_equal(row->metric_unit, short_text(&stat->dull_metric)))
        record_metric(scan, stat, row);
}

bool stat_record_usual(Stat *stat, Tally *tally, const UsualRow *row) {
    Column *column = row->column;
    if (column->state != STATE_COUNTED || column->is_clock || stat->capture->doubtful)
        return false;
    if (is_repeated(stat, column, row->unit) || column_wants_line(tally, column))
        return false;
    stat->of_interval.current++;
    count_row(&stat->of_unit, row->unit == stat->last_unit);
    stat->last_unit = row->unit;
    note_event(stat, tally, column);
    stat->paused = stat->awaits_running = false;
    if (tally_record_whole(tally, column, row->unit, row->count)) {
        column->running.sum += row->running;
        column->running.weight++;
    }
    return true;
}
