#include "base/index.h"

#include "hash.h"

static bool is_named(const char *candidate, Str name) {
    return strlen(candidate) == name.size && str_equal((Str){candidate, name.size}, name);
}

static inline uint32_t *slot_for(const Index *index, Indexed names, Str name) {
    for (size_t i = hash_of(0, name);; i++) {
        uint32_t *slot = &index->slots[i & (index->capacity - 1)];
        if (!*slot || is_named(names.name_at(names.list, *slot - 1), name))
            return slot;
    }
}

size_t index_find(const Index *index, Indexed names, Str name) {
    if (!index->capacity)
        return NOT_FOUND;
    uint32_t slot = *slot_for(index, names, name);
    return slot ? slot - 1 : NOT_FOUND;
}

void index_add(Arena *arena, Index *index, Indexed names, size_t place) {
    enum { FIRST_CAPACITY = 256 };
    size_t first = place;
    if (2 * place >= index->capacity) {
        index->capacity = index->capacity ? 2 * index->capacity : FIRST_CAPACITY;
        index->slots = NEW_ARRAY(arena, uint32_t, index->capacity);
        first = 0;
    }
    for (size_t i = first; i <= place; i++)
        *slot_for(index, names, str(names.name_at(names.list, i))) = (uint32_t)i + 1;
}
