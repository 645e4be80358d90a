/* The steps of run_measure. */
#ifndef MEASURE_STEPS_H
#define MEASURE_STEPS_H

#include "measure/run.h"

/* A part of a tally: some buckets, or one unit. */
typedef struct {
    size_t first, end; /* buckets; none where they are equal */
    size_t unit;       /* or NOT_FOUND */
} Slice;

#define WHOLE ((Slice){0, 0, NOT_FOUND})

Value slice_value(const Column *column, Slice slice);
/* The same, with how it was made of the column's lines. */
Value slice_figure(Arena *arena, const Tally *tally, const Column *column, Slice slice);
/* How long the capture, or its slice, took. */
Value counted_seconds(Arena *arena, const Counted *counted);
/* Adds a step to the derivation that quotes the lines of `other` too. */
Derivation *value_combine(Arena *arena, Value *value, const char *id, Value other);
/* Adds `more` to the sum. The step `id` counts the parts. */
void value_add(Arena *arena, Value *sum, const char *id, Value more);
Counted *counted_read(Arena *arena, const Run *run, const Capture *capture, Slice slice);
bool is_uncore_pmu(const char *pmu);
/* On a hybrid CPU, sets the one core type that is diagnosed. */
void choose_core_type(Counted *counted, Slice slice);
/* Whether the column is of a core type that is not diagnosed. */
bool counted_skips(const Counted *counted, const Column *column);
/* A counted event, or NULL. */
const Event *counted_event(const Counted *counted, const char *name);
/* Sets `printed` and `figures`. */
void printed_read(Arena *arena, const Catalog *catalog, Counted *counted, Slice slice);
/* Adds the rows that only `other` has. False where there are none, or where the two disagree. */
bool printed_complete(Arena *arena, const Catalog *catalog, PrintedRows *rows, const PrintedRows *other);
/* For each kind of row, its place among `rows`, or NOT_FOUND. */
size_t *printed_places(Arena *arena, const Catalog *catalog, const PrintedRows *rows);
Rows tree_build(Arena *arena, const Catalog *catalog, const PrintedRows *rows);
/* Sets the run's tree, and the captures that give its counts and figures. */
void choose_captures(Run *run);

Identity identity_read(const Catalog *catalog, const Capture *capture);
/* Corrects the chip from the capture's own figures, where they tell it. */
void identity_prove(Identity *identity, const Catalog *catalog, const Counted *counted);
Arch choose_arch(const Run *run);
const Chip *choose_chip(const Run *run);

/* Sets the facts of `counted`: the tree, the counters and the times. */
void *measure_counts(Run *run);
/* Sets the metrics of the run's tree. */
void measure_tree(Run *run);
/* A run of one capture, or of a slice of one. */
Run *run_of_counted(Arena *arena, const Run *whole, Counted *counted);
void measure_context(Run *run);
/* Sets held.*: the captures that need not be asked for. */
void measure_held(Run *run);
/* That fact for a capture's id, or NULL. */
const Symbol *held_fact(const Ruleset *ruleset, const char *id);
void *measure_manifest(Run *run);
void *measure_machine(Run *run);
void *measure_settings(Run *run);
void *measure_miss_rates(Run *run);
void *measure_sharing(Run *run);
void *measure_bandwidth(Run *run);
void *measure_profile(Run *run);
void *measure_mix(Run *run);
void *measure_spe(Run *run);

/* The program behind a command's wrappers, without its directory; NULL where that cannot be told. */
const char *program_of(Arena *arena, const char *command);
/* How many CPUs the command pins itself to, or 0. */
int pinned_cores(const char *command);
/* Whether the command runs for a fixed time: a sleep, or a timeout that ran out in `seconds`. */
bool is_window_command(const char *command, double seconds);
/* False only where both name a program, and they differ. */
bool may_be_same_program(const Run *run, const Capture *a, const Capture *b);

#endif
