#include "base/index.h"

#include "hash.h"

#include <assert.h>

/* A slot holds a tag, above the place plus one. It is 0 while it is free. */
static const uint32_t PLACE_MASK = (1U << 28) - 1;

static size_t place_in(uint32_t slot) {
    return (slot & PLACE_MASK) - 1;
}

/* The top of a name's hash. A slot with another tag is passed over, without reading its name. */
static uint32_t tag_of(uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~PLACE_MASK;
}

static inline uint32_t *slot_for(const Index *index, Indexed names, Str name, uint64_t hash) {
    for (size_t i = hash;; i++) {
        uint32_t *slot = &index->slots[i & (index->capacity - 1)];
        if (!*slot)
            return slot;
        if ((*slot & ~PLACE_MASK) == tag_of(hash) &&
            str_equal(str(names.name_at(names.list, place_in(*slot))), name))
            return slot;
    }
}

size_t index_find(const Index *index, Indexed names, Str name) {
    if (!index->capacity)
        return NOT_FOUND;
    uint32_t slot = *slot_for(index, names, name, hash_of(0, name));
    return slot ? place_in(slot) : NOT_FOUND;
}

void index_add(Arena *arena, Index *index, Indexed names, size_t place) {
    enum { FIRST_CAPACITY = 256 };
    assert(place < PLACE_MASK);
    size_t first = place;
    if (2 * place >= index->capacity) {
        index->capacity = index->capacity ? 2 * index->capacity : FIRST_CAPACITY;
        index->slots = NEW_ARRAY(arena, uint32_t, index->capacity);
        first = 0;
    }
    for (size_t i = first; i <= place; i++) {
        Str name = str(names.name_at(names.list, i));
        uint64_t hash = hash_of(0, name);
        *slot_for(index, names, name, hash) = tag_of(hash) | (uint32_t)(i + 1);
    }
}
