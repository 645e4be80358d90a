/* The run's hottest loop, held against its core. */
#ifndef MEASURE_LOOP_H
#define MEASURE_LOOP_H

#include "measure/loop/body.h"
#include "measure/run.h"

typedef struct {
    const Annotated *function;
    Body body;
    Sums sums;
    Throughput throughput;
    Chain chain;
} HotLoop;

/* Sets the loop's facts, once the annotated functions are weighed. NULL where the run has no loop result. */
HotLoop *measure_loop(Run *run);
/* Sets the facts of where the loop's samples lie. */
void measure_loop_samples(Run *run, const HotLoop *loop);
/* Sets the facts of the functions that were built without optimisation. */
void measure_frames(Run *run);

/* Checks the cores of the users' rule files, and adds a chip to the table for each new one. */
void add_users_chips(Arena *arena, Chips *table, const Ruleset *ruleset, RuleError *error);

/* The samples of one line, corrected for skid unless the method forbids it. */
static inline double line_samples(const Method *method, const ContextLine *line) {
    return method->no_skid ? line->raw : line->corrected;
}

#endif
