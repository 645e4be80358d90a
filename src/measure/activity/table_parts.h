/* The inside of the table, which table.c builds and find.c searches. */
#ifndef MEASURE_ACTIVITY_TABLE_PARTS_H
#define MEASURE_ACTIVITY_TABLE_PARTS_H

#include "measure/activity/patterns.h"
#include "measure/activity/table.h"

#include <pthread.h>

typedef struct {
    Patterns program, kernel, waits, objects;
} UsersNames;

struct ActivityTable {
    Arena *arena;
    const Ruleset *ruleset;
    pthread_mutex_t lock;
    _Atomic bool is_ready; /* so that threads need no lock once it is */
    VEC(Activity *) activities;
    Map by_name; /* the activities, by the metric that they have */
    VEC(Service) services;
    VEC(ActivityEntry *) entries; /* those of the lexicon, and then the user's */
    UsersNames users;
};

#endif
