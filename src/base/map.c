#include "base/map.h"

#include "hash.h"

#include <sys/auxv.h>

typedef struct MapSlot {
    const char *key;
    uint32_t size, index;
} MapSlot;

/* Names come from untrusted files. The kernel's random bytes keep them from being chosen to collide. */
static uint64_t seed;

__attribute__((constructor)) static void choose_seed(void) {
    const void *random = (const void *)getauxval(AT_RANDOM); /* NOLINT(performance-no-int-to-ptr) */
    if (random)
        memcpy(&seed, random, sizeof seed);
}

static inline MapSlot *slot_for(const Map *map, Str key) {
    for (size_t i = hash_of(seed, key);; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || str_equal((Str){slot->key, slot->size}, key))
            return slot;
    }
}

size_t map_get(const Map *map, Str key) {
    const MapSlot *slot = map->count ? slot_for(map, key) : NULL;
    return slot && slot->key ? slot->index : NOT_FOUND;
}

void map_reserve(Arena *arena, Map *map, size_t count) {
    if (2 * count <= map->capacity)
        return;
    Map old = *map;
    map->capacity = 32;
    while (map->capacity < 2 * count)
        map->capacity *= 2;
    map->slots = NEW_ARRAY(arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *slot_for(map, (Str){old.slots[i].key, old.slots[i].size}) = old.slots[i];
}

const char *map_put(Arena *arena, Map *map, Str key, size_t index) {
    if (2 * map->count >= map->capacity)
        map_reserve(arena, map, map->count + 1);
    MapSlot *slot = slot_for(map, key);
    if (!slot->key) {
        *slot = (MapSlot){str_copy(arena, key), (uint32_t)key.size, 0};
        map->count++;
    }
    slot->index = (uint32_t)index;
    return slot->key;
}
