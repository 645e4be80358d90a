/* From the captures of one run to the values that rules read, and to what reports show beside them. */
#ifndef MEASURE_RUN_H
#define MEASURE_RUN_H

#include "engine/facts.h"
#include "measure/catalog.h"
#include "measure/chips.h"
#include "records/annotation.h"
#include "records/spe.h"
#include "records/tally.h"

struct Run;
struct Writer;

/* What is done with one kind of record. */
typedef struct {
    const RecordKind *kind;
    /* Sets the run's facts, and calls run_use for each capture that it reads. See run_measured. */
    void *(*measure)(struct Run *run);
    /* Adds its keys to the run's result. Optional. */
    void (*write)(struct Writer *writer, json_t *result, const struct Run *run);
} RecordRow;

typedef struct {
    const RecordRow *at;
    size_t count;
} RecordTable;

/* How to diagnose. It never changes during a command, so threads may share it. */
typedef struct {
    const Ruleset *ruleset;
    const Catalog *catalog;
    RecordTable records;
    const Chip *chip;      /* --cpu, or NULL */
    double peak_bandwidth; /* GB/s, or MISSING */
    bool no_skid;
    bool skips_derivations; /* the report will not show how its figures were made */
    bool skips_quotes;      /* nor the text of a line, nor why a check did not apply */
} Method;

/* One event of one capture, under its key, over all its PMUs and privilege levels. */
typedef struct {
    const char *name;
    const char *printed; /* its name in the log */
    Value value;
    CountState state;
    bool is_exact, is_uncore;
    uint64_t exact;
    unsigned privilege;
} Event;

/* A row of the top-down tree, in percent of all slots. Parents come before their children. */
typedef struct {
    const char *name;
    const RowKind *kind; /* NULL for a row that tdcheck does not know */
    size_t parent;       /* or NOT_FOUND */
    int depth;
    Value value;
} Row;
typedef VEC(Row) Rows;

/* A row as its tool printed it, before it is placed in a tree and converted to slots. */
typedef struct {
    const char *name;
    const RowKind *kind;
    size_t parent; /* where the log itself nests the row; otherwise NOT_FOUND */
    Value value;
    enum { OF_SLOTS, OF_CYCLES, OF_PARENT } basis;
    bool has_all_siblings;  /* the tool printed every row beneath the same parent */
    bool may_lack_siblings; /* it hides the small ones */
} PrintedRow;
typedef VEC(PrintedRow) PrintedRows;

/* A capture with a tally, with its names resolved. */
typedef struct {
    const Capture *capture;
    Arch arch;
    const char *core_type; /* the PMU that was chosen on a hybrid CPU, or NULL */
    double core_running;   /* the percentage of the time that it ran */
    bool is_first_type;    /* perf printed it before the other */
    bool user_only, sound;
    double seconds;
    VEC(Event) events;
    Map event_index;
    PrintedRows printed;
    Rows tree, figures;
} Counted;

/* An annotated function and its place in the whole. */
typedef struct {
    const Annotated *function;
    double share;  /* percent of the whole profile, or MISSING */
    double weight; /* its part of the mix; they add up to 1 */
} Weighted;

typedef struct {
    const char *name;
    double traffic; /* in its log's unit */
    const Origin *origin;
} Die;

/* What one capture says of the machine. */
typedef struct {
    const Capture *capture;
    Arch arch;
    const Chip *maker; /* or NULL */
    ChipSet chips;
    bool is_proved; /* by what was measured, not by a name */
} Identity;

/* One timed run of a command, or the mean that `perf stat -r` gives of several. */
typedef struct {
    const Capture *capture;
    Value seconds;
    Value ipc; /* only of a fixed window, where it stands for the time */
} TimedRun;

typedef struct Run {
    Arena *arena;
    const Method *method;
    Facts *facts;
    VEC(const Capture *) captures; /* those that may be used */
    VEC(Identity) identities;      /* one for each of them */
    VEC(Counted *) counted;        /* the same, where they have a tally; best first */
    VEC(const Counted *) counters; /* the perf stat captures that are used */
    VEC(const Counted *) topdowns; /* the top-down logs that are used */
    Map used;                      /* the captures that something read */
    const Counted *log;            /* the top-down log, or NULL */
    const Capture *lead;           /* the capture whose scope is the run's, or NULL */
    const Capture *commanded;      /* the capture whose command line is, or NULL */
    Arch arch;
    const Chip *chip; /* a chip of rules/measure/chips.json, or a maker; never NULL */
    Rows tree;
    const Profile *profile;
    VEC(Weighted) annotated; /* heaviest first */
    VEC(Die) dies;
    VEC(TimedRun) timings;
    void **measured; /* by kind of record */
} Run;

/* The captures, ranked, and their chip. Everything lives in the arena, and points into the logs. */
Run *run_gather(Arena *arena, const Method *method, const Logs *logs);
/* Ranks `counted` again, once some are known to be unsound. */
void run_rank_counted(Run *all);
/* Measures what was gathered. The facts are left unsealed. */
Run *run_measure(const Run *all, bool only_sound);
/* What a kind of record's `measure` returned; NULL until it has run. */
void *run_measured(const Run *run, const RecordKind *kind);
/* Says that a capture was read. The result lists all others as unused. */
void run_use(Run *run, const Capture *capture);
bool run_has_used(const Run *run, const Capture *capture);
/* With "=*" for the number after the word "seed". NULL for NULL. */
const char *command_without_seed(Arena *arena, const char *command);
bool function_is_idle(const Catalog *catalog, const Function *function);
extern const char *const SCOPE_NAMES[], *const ARCH_NAMES[];

#endif
