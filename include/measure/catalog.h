/* What is loaded beside the rules: top-down rows, chips, activities and cores. Threads share it. */
#ifndef MEASURE_CATALOG_H
#define MEASURE_CATALOG_H

#include "engine/ruleset.h"
#include "measure/chips.h"
#include "measure/event_names.h"
#include "measure/known_names.h"
#include "records/log.h"

/* A row that tdcheck knows, under any tool's name for it. */
typedef struct RowKind {
    const char *id, *metric;
    const struct RowKind *parent;
    int level;             /* 1 for a root; 0 for a figure that is no part of the tree */
    bool of_parent;        /* printed as a share of its parent */
    bool perf_of_parent;   /* the same, but only in perf's metrics for Kunpeng 920 */
    double parts;          /* how many rows make it up, where perf prints them in cycles; or MISSING */
    bool joins_parent;     /* counts in its parent, where a chip prints it beside that */
    const Symbol *symbol;  /* of `metric` */
    const Symbol *in_stat; /* a figure's metric, where perf stat printed it */
    const Symbol *formula; /* what gives the row from counters, or NULL */
    bool is_optional;      /* the other rows' formulas stand without this one */
} RowKind;

enum { MOST_FEATURES = 12 };

/* A metric that is followed over time and across CPUs. */
typedef struct {
    const Symbol *metric;
    double change; /* the least difference that matters */
    bool relative; /* then it is a factor, and feature_scaled makes it a difference */
    bool activity; /* it says how much ran, not how well */
} Feature;

typedef struct Catalog {
    Arena *arena;
    Chips chips;
    RowKind *kinds;
    size_t kind_count;
    Map row_index;
    Feature features[MOST_FEATURES];
    size_t feature_count;
    Map idle; /* a set of function names */
    struct ActivityTable *activities;
    struct Cores *cores;
    const struct SoftwareNames *software;
} Catalog;

/* NULL after setting the error, where the data names a metric that the rules lack. */
Catalog *catalog_load(const Ruleset *ruleset, RuleError *error);
/* Accepts NULL. */
void catalog_free(Catalog *catalog);

/* By a printed name, in any case and with any separators. NULL for an unknown row. */
const RowKind *catalog_row(const Catalog *catalog, const char *name);
/* A chip of rules/measure/chips.json, by its id or a model name. NULL for an unknown one. */
const Chip *catalog_chip(const Catalog *catalog, const char *name);
/* Passes over the suffixes that compilers add, such as ".isra.0". */
bool catalog_has_function(const Map *set, const char *name);

/* Keeps only the letters and digits of a name, in lower case. */
Str squeeze_name(const char *name, char *buffer, size_t size);

#endif
