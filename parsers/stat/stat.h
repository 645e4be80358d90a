/* `perf stat`: three spellings of the same row, and the table that --metric-only prints. */
#ifndef PARSERS_STAT_H
#define PARSERS_STAT_H

#include "../rows.h"

/* The start of a name that is so plainly an event that it needs no title above it. */
#define COMMON_EVENT \
    "[\\w-]++/[^/ ]++/|(?:r[0-9a-f]{2,9}|(?:cpu[-_]|ref-|bus-)?cycles|instructions|branches)(?![\\w-])" \
    "|(?:task|cpu)-clock|page-faults|context-switches|cpu-migrations|branch-|cache-|stalled-cycles" \
    "|l[123l][dic]?[-_]|[di]tlb[-_]|stall_|inst_|op_|br_|mem_|uncore_|topdown|duration_time"

typedef enum { FORM_TEXT, FORM_CSV, FORM_JSON } StatForm;

/* One line, in any form. What the line does not have is empty or NaN. */
typedef struct {
    double time;
    Str time_text; /* in CSV, with the separator after it */
    Str where;     /* CPU3, S0-D0-C1, a thread */
    double cpus;
    CountState state;
    Number count;
    Str unit, event, cgroup;
    double spread, running; /* percent */
    Str metric_value, metric_unit;
    Str group;     /* the heading of a metric group */
    bool doubtful; /* a count and a name, which a program could print too */
} StatRow;

/* A plain count of an event and a unit that are known. */
typedef struct {
    size_t unit;
    Column *column;
    uint64_t count;
    double running;
} UsualRow;

enum { MOST_FIELDS = 64, TIME_DECIMALS = 9, SHORT_TEXT = 32 };

/* A few bytes of an earlier line. */
typedef struct {
    char at[SHORT_TEXT];
    size_t size;
} ShortText;

/* How long the current run of rows is, and the one before it. A short last run was cut off. */
typedef struct {
    size_t current, previous;
} Runs;

typedef struct {
    Capture *capture;
    StatForm form;
    bool titled, closed; /* a text report's title, and its elapsed time, were seen */
    bool paused;         /* another format has taken a line since the last row */
    const char *date;
    char decimal_mark, separator;
    ShortText long_separator;

    Column *last; /* the event of the previous row, which a continuation line belongs to */
    const char *last_pmu;
    size_t last_unit, last_event_unit;
    uint64_t last_event_interval; /* the tally's stamp */
    uint64_t last_line;
    bool awaits_running, has_running, has_utilisation;
    bool ends_in_row; /* the file ends inside a row */
    double cpus;      /* in all the units of the first interval */
    Runs of_interval, of_event, of_unit;

    /* What need not be read again when it repeats. */
    ShortText time_text, dull_metric;

    const char *headings[MOST_FIELDS];
    size_t heading_count;
    char table_separator;
} Stat;

/* Keeps nothing of a text that is too long. */
static inline void short_text_set(ShortText *kept, Str text) {
    kept->size = text.size <= SHORT_TEXT ? text.size : 0;
    str_put(kept->at, str_head(text, kept->size));
}
static inline Str short_text(const ShortText *kept) {
    return (Str){kept->at, kept->size};
}

static inline StatRow stat_row(void) {
    Str none = {"", 0};
    return (StatRow){.time = MISSING,
                     .time_text = none,
                     .where = none,
                     .cpus = MISSING,
                     .state = STATE_COUNTED,
                     .unit = none,
                     .event = none,
                     .cgroup = none,
                     .spread = MISSING,
                     .running = MISSING,
                     .metric_value = none,
                     .metric_unit = none,
                     .group = none};
}

Capture *stat_open(Scan *scan, Stat *stat, StatForm form);
/* The file ends inside a row of the open report. */
void stat_note_cut(const Scan *scan, Stat *stat);
void stat_record(Scan *scan, Stat *stat, StatForm form, const StatRow *row);
/* Records it in the current interval. False, with nothing done, where it needs stat_record. */
bool stat_record_usual(Stat *stat, Tally *tally, const UsualRow *row);
/* Takes <not counted> or <not supported> from *rest. */
bool stat_take_state(Str *rest, CountState *state);
static inline bool stat_is_cpu(Str word) {
    return word.size > 3 && memcmp(word.at, "CPU", 3) == 0 && str_all_digits(str_from(word, 3));
}
/* Whether the word names a CPU, a thread or, as *is_group says, a core, die, socket or node. */
bool stat_is_where(Str word, bool *is_group);
bool stat_is_common_event(Scan *scan, Str name);
/* Whether the text starts like the heading of a group of top-down metrics. */
static inline bool stat_is_group_heading(Str text) {
    return str_starts_nocase(text, "topdown") || str_starts_nocase(text, "pipeline");
}

/* Sets the column's name, PMU and modifiers from pmu/name/u, name:u or name [pmu]. */
void stat_name_column(Scan *scan, Column *column, Str event);

/* Reads `line`, which is the current line or a rewriting of it, as a row with this separator. */
bool stat_take_fields(Scan *scan, Stat *stat, Str line, char separator);
void stat_take_usual(Scan *scan, Stat *stat, Str *lines);
bool stat_take_text(Scan *scan, Stat *stat);
bool stat_take_csv(Scan *scan, Stat *stat);
bool stat_take_json(Scan *scan, Stat *stat);
bool stat_take_table(Scan *scan, Stat *stat);

const char *stat_row_shape(const Scan *scan, const void *state);
/* Whether what follows a row holds another one, as where a line end was lost. */
bool stat_holds_row(Scan *scan, Str text);

#endif
