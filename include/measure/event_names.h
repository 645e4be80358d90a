/* One event has many names: aliases, raw numbers, and a chip's own. */
#ifndef MEASURE_EVENT_NAMES_H
#define MEASURE_EVENT_NAMES_H

#include "measure/chips.h"

/* An event's key: its one name, of all its aliases and raw numbers. */
const char *event_key(const char *name, Arch arch);
/* The name under which rules read an event: a raw number may mean something on this chip alone. */
const char *event_name_in_rules(const Chip *chip, const char *key);
/* Whether sampling this event, with any PMU and modifiers, says where the time goes. */
bool is_time_event(const char *event);
/* Such an event's key, in the arena. */
const char *sampled_event_key(Arena *arena, const char *event);
/* Spells an event that is given by its number as "r11". False for any other. */
bool spell_raw_event(const char *name, char *buffer, size_t size);

#endif
