/*
 * Counts and shares of one report, added up over intervals and over units (CPUs, threads, cgroups).
 * A column is one event or one top-down row. Memory does not grow with the number of intervals.
 */
#ifndef RECORDS_TALLY_H
#define RECORDS_TALLY_H

#include "records/record.h"

enum { TALLY_BUCKETS = 512, TALLY_SERIES_COLUMNS = 256, TALLY_QUOTED_COLUMNS = 64, FURTHER_LINES = 7 };

typedef enum { STATE_NOT_COUNTED, STATE_NOT_SUPPORTED, STATE_COUNTED } CountState;

/* What a share is a share of. */
typedef enum {
    BASIS_SLOTS,
    BASIS_CYCLES, /* to be scaled into its parent */
    BASIS_BARE,   /* printed with no unit: a fraction, or a percentage */
    BASIS_OTHER,  /* not a percentage: IPC, MPKI, MB/s */
} Basis;

/* A count is `sum`. A share is sum / weight. Nothing was measured where `weight` is 0. */
typedef struct {
    double sum, weight;
} Sum;

typedef struct {
    Sum total;
    double current; /* in the interval `stamp` */
    uint64_t stamp;
} Cell;

typedef struct Column {
    Str key;
    const char *name;
    const char *pmu, *modifiers; /* "" for none */
    bool is_share, is_clock;
    bool in_nanoseconds; /* a clock that was printed so; it is kept in milliseconds */
    bool maybe_cut;      /* the file ends in its name */
    bool nested;         /* the log itself gave its place in the tree */
    Basis basis;
    size_t parent; /* a column, or NOT_FOUND */
    size_t index;
    struct Column *first, *second; /* the other of an event that is printed twice in a row, with no PMU */

    CountState state;
    Sum total;
    uint64_t exact; /* a count's total, while `inexact` is false */
    bool inexact;
    Sum running;      /* the percentage of time that it was counted */
    double deviation; /* the sum of its parts' standard errors */
    const Origin *origin;
    const Origin *further[FURTHER_LINES]; /* the next lines that went into the total */
    size_t further_count;
    size_t marks; /* how often the tool marked it as the bottleneck */
    const Origin *first_mark;

    Cell *cells; /* by unit */
    size_t cell_count;
    Sum *series; /* by bucket; NULL without intervals */
    size_t series_count;
    const Origin **bucket_lines; /* the first line of each of TALLY_BUCKETS, for a phase to quote; or NULL */
    bool summarised;             /* a closing total replaced the intervals' sum */
} Column;

/* Where the capture's elapsed time came from. */
typedef enum { TIMING_PRINTED, TIMING_NANOSECONDS, TIMING_CLOCK } Timing;

typedef struct Tally {
    Capture *capture;
    VEC(Column *) columns;
    Map column_index;
    VEC(Str) units; /* each name is terminated too */
    Map unit_index;
    size_t last_unit;
    bool by_cpu;       /* the units are CPUs, or groups of them */
    bool hides_rows;   /* the tool leaves small rows out of its tree */
    bool is_devkit_24; /* whose command is spelt otherwise, and takes one level at a time */
    Timing timing;
    Column *cycles; /* weights the shares of an interval or unit, where there is such a count */
    struct Pending *pending;
    size_t pending_count, pending_capacity;

    uint64_t stamp;
    bool in_summary;
    /* A bucket holds `stride` consecutive intervals; neighbours merge when the buckets run out. */
    uint64_t intervals, stride;
    VEC(double) bucket_ends; /* seconds */
    double previous_end;     /* of the interval before the current one */
    bool is_stamped;         /* the log gave the times at which its intervals ended */
    double step;             /* a bucket's usual length, or MISSING */
    double longest_step;     /* past it, intervals were left out; 0 where that is not asked */
} Tally;

extern const RecordKind COUNTERS_RECORD, TOPDOWN_RECORD, TRAFFIC_RECORD;

/* NULL for a capture of another kind. */
static inline Tally *tally_of(const Capture *capture) {
    return capture->record_kind->is_tally ? capture->record : NULL;
}

Tally *tally_new(Capture *capture);
/* The column for `key`, or NULL. */
Column *tally_find(const Tally *tally, Str key);
/* A new column, named `key` until the caller says otherwise. */
Column *tally_add(Tally *tally, Str key, bool is_share);
/* The share column called `name` under `parent` (or NULL), added if new. */
Column *tally_row(Tally *tally, const Column *parent, Str name, Basis basis);
/* The index of a unit. The empty name is the unit of a log that has none. */
size_t tally_unit(Tally *tally, Str name);
/* The same, but NOT_FOUND for a new name. */
size_t tally_find_unit(Tally *tally, Str name);

/* What follows belongs to a new interval, which ends at `end` seconds. */
void tally_begin_interval(Tally *tally, double end);
/* What follows are totals, which replace the sums of the intervals. */
void tally_begin_summary(Tally *tally);
/*
 * Records a value. A second value for the same column, unit and interval is the same measurement
 * again, and is dropped: the result is then false.
 */
bool tally_record(Tally *tally, Column *column, size_t unit, const Number *number);
/* The same, and quicker, for a whole count in a column that is counted already and is no share. */
bool tally_record_whole(Tally *tally, Column *column, size_t unit, uint64_t count);
/*
 * For a report that breaks off: takes back what the current interval recorded in one column, or for one
 * unit. NULL and NOT_FOUND mean all of them. Only tally_finish may follow.
 */
void tally_retract(Tally *tally, const Column *column, size_t unit);
/* Takes back the current interval, which must not be the first. Only tally_finish may follow. */
void tally_retract_interval(Tally *tally);
/* Call once after the last value. */
void tally_finish(Tally *tally);

/* For tally_finish: learns from the stamps how long an interval is. */
void tally_find_step(Tally *tally);
/* When a bucket began, and the seconds that a range of them covers. MISSING where the stamps cannot say. */
double tally_start(const Tally *tally, size_t bucket);
double tally_seconds(const Tally *tally, size_t first, size_t end);

static inline bool bucket_wants_line(const Tally *tally, const Column *column) {
    if (!tally->intervals || tally->in_summary || column->index >= TALLY_QUOTED_COLUMNS)
        return false;
    return !column->bucket_lines || !column->bucket_lines[tally->bucket_ends.count - 1];
}

/* Whether the line of the value just recorded should be given to column_keep_line. */
static inline bool column_wants_line(const Tally *tally, const Column *column) {
    return !column->origin || column->further_count < FURTHER_LINES || bucket_wants_line(tally, column);
}

void column_keep_line(const Tally *tally, Column *column, const Origin *line);

static inline double column_value(const Column *column, Sum sum) {
    if (sum.weight <= 0)
        return MISSING;
    return column->is_share ? sum.sum / sum.weight : sum.sum;
}

#endif
