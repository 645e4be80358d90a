/* Gathers the samples of `perf script`, frame by frame, into a profile for each event. */
#ifndef PARSERS_SAMPLER_H
#define PARSERS_SAMPLER_H

#include "../report/report.h"
#include "switches.h"

/* A caller's line. Most come again and again, and so need not be read twice. */
typedef struct KnownLine {
    Str text;
    uint32_t frame;
    struct KnownLine *next; /* the one that followed it last time, or NULL */
} KnownLine;

typedef struct {
    Profile *profile;
    VEC(KnownLine *) lines;
    Map line_index;
} Sampled;

typedef struct {
    Recording recording;
    Arena *arena; /* NULL before the first sample */
    VEC(Sampled *) events;
    Map by_event;
    bool is_spe;
    Sampled *switch_event; /* the first that samples switches, or NULL */
    Switches switches;

    /* The current sample. */
    Sampled *event;   /* NULL while a damaged or foreign one is passed over */
    uint32_t process; /* or CALL_ROOT */
    uint32_t state;   /* or CALL_ROOT */
    double period;
    uint32_t *stack; /* filled from its end, so that the outermost frame comes first */
    size_t depth;
    uint64_t inlined_at; /* the address of the frames so far, while they are all inlined; else 0 */
    KnownLine *known;    /* the last of its lines that was known, or NULL */
} Sampler;

/* Ends the current sample, and starts another. */
void sampler_start(Sampler *sampler, Scan *scan, const Heading *heading);
/* Adds the next frame outwards to a sample that has an event. */
void sampler_add(Sampler *sampler, Scan *scan, FrameLine line);
/* The same without reading it, where the current line was a frame before. */
bool sampler_add_known(Sampler *sampler, Str text);
/* The same for the first of several whole lines. Gives its size with its line end, or 0. */
size_t sampler_add_first_line(Sampler *sampler, Str lines);
/* Reads the heading of a record that is no sample. */
void sampler_read_record(Sampler *sampler, const Heading *heading);
/* Counts the current sample, unless its `event` was cleared. */
void sampler_end(Sampler *sampler);
/* Completes the profiles, and frees the rest. */
void sampler_finish(Sampler *sampler, Scan *scan);

#endif
