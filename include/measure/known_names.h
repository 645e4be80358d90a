/* The lists of rules/measure/events.json and names.json, which explain them. */
#ifndef MEASURE_KNOWN_NAMES_H
#define MEASURE_KNOWN_NAMES_H

#include "base/keyed.h"

typedef struct {
    const Keyed *aliases, *arm_numbers, *read_as;
    TextList software, time, l1d_refills, core_pmus;
} KnownEvents;

typedef struct {
    TextList wrappers, launchers, options_with_a_name;
    TextList idle, function_prefixes;
    const Keyed *function_aliases;
} KnownNames;

extern const KnownEvents KNOWN_EVENTS;
extern const KnownNames KNOWN_NAMES;

/* What a profile of this event shows, such as "switches" or "misses". NULL for any other. */
const char *sampled_kind(const char *event);

#endif
