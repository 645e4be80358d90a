/* Where a `perf stat` report starts and ends, and what it measured. */
#include "stat.h"

#include <time.h>

static bool has_event(const Tally *tally, const char *name) {
    VEC_EACH(i, tally->columns)
        if (same_text(tally->columns.at[i]->name, name))
            return true;
    return false;
}

static Scope implied_scope(const Tally *tally) {
    if (tally->by_cpu)
        return SCOPE_CPUS;
    if (has_event(tally, "task-clock"))
        return SCOPE_PROCESS;
    return has_event(tally, "cpu-clock") ? SCOPE_SYSTEM : SCOPE_UNKNOWN;
}

static bool falls_short(Runs runs) {
    return runs.current < runs.previous;
}

/* A ratio of two counts is wrong where one of them lacks an interval or a CPU that the other has. */
static bool retract_unfinished(const Stat *stat) {
    Tally *tally = tally_of(stat->capture);
    bool rows_are_regular = tally->by_cpu || tally->units.count == 1; /* threads come and go */
    if (stat->closed || !rows_are_regular)
        return false;
    if (tally->intervals > 1 && !tally->in_summary) {
        if (!falls_short(stat->of_interval))
            return false;
        tally_retract_interval(tally);
        return true;
    }
    /* Some events are rightly counted on fewer CPUs, so this needs a sign of the cut. */
    if (!tally->by_cpu || !(stat->ends_in_row || stat->titled))
        return false;
    bool is_by_event = stat->of_event.current > 1 || stat->of_event.previous > 1;
    if (!falls_short(is_by_event ? stat->of_event : stat->of_unit))
        return false;
    tally_retract(tally, is_by_event ? stat->last : NULL, is_by_event ? NOT_FOUND : stat->last_unit);
    return true;
}

static void stat_close(Scan *scan, Stat *stat) {
    Capture *capture = stat->capture;
    if (capture) {
        if (retract_unfinished(stat) && !capture->cut)
            capture->cut = scan_origin(scan, capture);
        finish_capture(capture);
        if (!capture->scope)
            capture->scope = implied_scope(tally_of(capture));
        if (!capture->cores && tally_of(capture)->by_cpu && stat->cpus <= LIMIT_UNITS)
            capture->cores = (int)stat->cpus;
        capture->window = capture->scope > SCOPE_PROCESS || capture->pid;
    }
    *stat = (Stat){.date = capture ? NULL : stat->date,
                   .decimal_mark = stat->decimal_mark,
                   .separator = stat->separator,
                   .long_separator = stat->long_separator};
}

Capture *stat_open(Scan *scan, Stat *stat, StatForm form) {
    if (stat->capture)
        stat_close(scan, stat);
    stat->capture = scan_capture(scan, &COUNTERS_RECORD, "perf-stat");
    stat->capture->date = stat->date;
    stat->form = form;
    stat->last_pmu = "";
    tally_new(stat->capture);
    return stat->capture;
}

void stat_note_cut(const Scan *scan, Stat *stat) {
    stat->capture->cut = scan_origin(scan, stat->capture);
    stat->ends_in_row = true;
}

/* From a title's ending, "' (5 runs):". */
static int repeats_in(Str ending) {
    enum { MOST_DIGITS = 6 };
    Str count = str_skip_nocase(&ending, "' (") ? str_word(&ending) : str("");
    return str_all_digits(count) && count.size <= MOST_DIGITS ? (int)number_of(count) : 0;
}

static void read_target(Scan *scan, Capture *capture, Str target) {
    bool is_running = str_skip_nocase(&target, "process id") || str_skip_nocase(&target, "thread id");
    size_t last_quote = str_last_index(target, '\'');
    /* A command of several lines has only its first here, which is not a command to repeat. */
    Str ending = str_from(target, last_quote);
    bool is_closed =
        str_is_nocase(ending, "'") || str_starts_nocase(ending, "':") || str_starts_nocase(ending, "' (");
    bool is_whole = last_quote > 0 && is_closed;
    if (last_quote > 0)
        target = str_head(target, last_quote);
    if (str_at(target, 0) == '\'')
        target = str_from(target, 1);
    capture->repeats = repeats_in(ending);
    capture->scope = SCOPE_PROCESS;
    if (str_is_nocase(target, "system wide"))
        capture->scope = SCOPE_SYSTEM;
    else if (str_skip_nocase(&target, "cpu(s)"))
        capture_set_cpus(capture, is_whole ? target : str(""));
    else if (is_whole && target.size && is_running)
        capture->pid = scan_keep(scan, target);
    else if (is_whole && target.size)
        capture->command = scan_keep(scan, target);
}

static bool take_title(Scan *scan, Stat *stat) {
    Str rest = scan->text;
    if (!str_skip_nocase(&rest, "performance counter stats for"))
        return false;
    /* -I --summary prints its title above the totals. */
    bool after_intervals = stat->capture && stat->form == FORM_TEXT && tally_of(stat->capture)->intervals;
    if (after_intervals && !stat->titled && !stat->paused && scan->line <= stat->last_line + 4)
        tally_begin_summary(tally_of(stat->capture));
    else
        stat_open(scan, stat, FORM_TEXT);
    stat->titled = true;
    read_target(scan, stat->capture, rest);
    return true;
}

static bool take_start_time(Scan *scan, Stat *stat) {
    Str rest = scan->text;
    if (!str_skip_nocase(&rest, "# started on"))
        return false;
    stat_close(scan, stat);
    struct tm time = {0};
    char iso[32];
    if (strptime(scan_keep(scan, str_head(rest, 64)), "%a %b %d %H:%M:%S %Y", &time) &&
        strftime(iso, sizeof iso, "%Y-%m-%dT%H:%M:%S", &time))
        stat->date = scan_keep(scan, str(iso));
    return true;
}

static Reading *seconds_named(Capture *capture, Str name) {
    if (str_starts_nocase(name, "time"))
        return &capture->elapsed;
    if (tally_of(capture)->in_summary)
        return NULL; /* after intervals, perf prints both of the others as 0 */
    if (str_is_nocase(name, "user"))
        return &capture->user;
    return str_is_nocase(name, "sys") ? &capture->system : NULL;
}

/* Before perf 4.18, the spread came only in percent. */
static double spread_in_percent(Str text) {
    Number spread;
    text = str_from(text, str_find(text, "+-"));
    bool has_spread =
        str_skip_nocase(&text, "+-") && number_take(&text, &spread) && str_starts_nocase(text, "%");
    return has_spread ? spread.value : 0;
}

static bool take_seconds(Scan *scan, Stat *stat) {
    Str rest = scan->text;
    Number seconds, spread = {0};
    if (!stat->capture || stat->form != FORM_TEXT || !is_digit(*rest.at) || !number_take(&rest, &seconds))
        return false;
    rest = str_trim_left(rest);
    if (str_skip_nocase(&rest, "+-") && number_take(&rest, &spread))
        rest = str_trim_left(rest);
    Capture *capture = stat->capture;
    Reading *reading =
        seconds.decimals && str_skip_nocase(&rest, "seconds ") ? seconds_named(capture, rest) : NULL;
    if (!reading || (stat->closed && reading->origin) || stat_holds_row(scan, rest))
        return false;
    *reading = scan_reading(scan, capture, seconds.value);
    reading->spread = spread.value > 0 ? spread.value : seconds.value * spread_in_percent(rest) / 100;
    if (reading == &capture->elapsed)
        tally_of(capture)->timing = TIMING_PRINTED;
    stat->closed = true;
    capture->doubtful = capture->doubtful && seconds.decimals != TIME_DECIMALS;
    return true;
}

static void take_usual(Scan *scan, void *state, Str *lines) {
    Stat *stat = state;
    if (stat->form == FORM_CSV && !stat->heading_count)
        stat_take_usual(scan, stat, lines);
}

static bool take(Scan *scan, void *state) {
    Stat *stat = state;
    bool csv_first = stat->form == FORM_CSV && !stat->heading_count;
    if (csv_first && stat_take_csv(scan, stat))
        return true;
    char first = to_lower(*scan->text.at);
    if (first == '{')
        return stat_take_json(scan, stat);
    if ((first == 'p' && take_title(scan, stat)) || (first == '#' && take_start_time(scan, stat)))
        return true;
    if (stat_take_table(scan, stat) || take_seconds(scan, stat) || stat_take_text(scan, stat) ||
        (!csv_first && stat_take_csv(scan, stat)))
        return true;
    bool starts_like_row = is_digit(first) || first == '<' || (stat->last_unit && strchr("csn", first));
    if (scan->unterminated && stat->capture && !stat->closed && !stat->paused && starts_like_row)
        stat_note_cut(scan, stat);
    return false;
}

/* Intervals go on around whatever the program prints. */
static void pause(Scan *scan, void *state) {
    Stat *stat = state;
    if (stat->capture && tally_of(stat->capture)->intervals && !stat->closed)
        stat->paused = true;
    else
        stat_close(scan, stat);
}

static void finish(Scan *scan, void *state) {
    stat_close(scan, state);
}

const Parser STAT_PARSER = {
    .name = "stat",
    .title = "perf stat",
    .state_size = sizeof(Stat),
    .take = take,
    .take_usual = take_usual,
    .row_shape = stat_row_shape,
    .pause = pause,
    .finish = finish,
};
