/*
 * A hash table of the places in a list of names. Unlike a Map it holds no pointer and no random seed, so the
 * build can print one; for the same reason it is not for names that a log chooses. Start with {0}.
 */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "base/str.h"

#include <stdint.h>

typedef struct {
    uint32_t *slots;
    size_t capacity;
} Index;

/* A list, and how to read the name at a place in it. */
typedef struct {
    const void *list;
    const char *(*name_at)(const void *list, size_t place);
} Indexed;

/* The last place that has the name, or NOT_FOUND. */
size_t index_find(const Index *index, Indexed names, Str name);
/* Call it for each place in turn, from 0. */
void index_add(Arena *arena, Index *index, Indexed names, size_t place);

#endif
