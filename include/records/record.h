/*
 * What a kind of record says of itself, so that reading and grouping need no switch. Its row in
 * src/result/records/table.c says how it is measured and written.
 */
#ifndef RECORDS_RECORD_H
#define RECORDS_RECORD_H

#include "records/log.h"

/* Takes the names of a capture's measurements. Two captures of one kind overlap where they share a name. */
typedef struct Overlap {
    bool is_only_kind; /* the files hold no other kind of record */
    bool (*is_time_event)(const char *event);
    void (*note)(struct Overlap *overlap, Str name);
} Overlap;

/* Every function is optional, but `is_empty`. */
struct RecordKind {
    const char *name;
    bool is_tally; /* the record is a Tally */
    bool (*is_empty)(const Capture *capture);
    /* Whether a capture without a title holds too much to be the program's own output. */
    bool (*convinces)(const Capture *capture);
    /* What one run would not measure twice. Without it, captures of this kind never tell runs apart. */
    void (*overlaps)(const Capture *capture, Overlap *overlap);
    /* The same, for files that are named after a topic: only the very same command overlaps. */
    void (*repeats)(const Capture *capture, Overlap *overlap);
};

/* For `overlaps`, where a run holds one capture of the kind. */
void overlaps_always(const Capture *capture, Overlap *overlap);

#endif
