#include "base/map.h"

#include "hash.h"

#include <sys/auxv.h>

typedef struct {
    uint32_t size;
    char text[];
} Key;

/* With the hash at hand, neither a search nor growing reads keys that lie far away in memory. */
typedef struct MapSlot {
    const Key *key;
    uint32_t hash, index;
} MapSlot;

/* Names come from untrusted files. The kernel's random bytes keep them from being chosen to collide. */
static uint64_t seed;

__attribute__((constructor)) static void choose_seed(void) {
    const void *random = (const void *)getauxval(AT_RANDOM); /* NOLINT(performance-no-int-to-ptr) */
    if (random)
        memcpy(&seed, random, sizeof seed);
}

static inline MapSlot *slot_for(const Map *map, Str key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && str_equal((Str){slot->key->text, slot->key->size}, key)))
            return slot;
    }
}

static MapSlot *free_slot(const Map *map, uint32_t hash) {
    size_t i = hash;
    while (map->slots[i & (map->capacity - 1)].key)
        i++;
    return &map->slots[i & (map->capacity - 1)];
}

size_t map_get(const Map *map, Str key) {
    if (!map->count)
        return NOT_FOUND;
    const MapSlot *slot = slot_for(map, key, (uint32_t)hash_of(seed, key));
    return slot->key ? slot->index : NOT_FOUND;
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
            *free_slot(map, old.slots[i].hash) = old.slots[i];
}

static const Key *key_new(Arena *arena, Str text) {
    Key *key = arena_take(arena, sizeof *key + text.size + 1);
    key->size = (uint32_t)text.size;
    str_put(key->text, text);
    key->text[text.size] = '\0';
    return key;
}

const char *map_put(Arena *arena, Map *map, Str key, size_t index) {
    if (2 * map->count >= map->capacity)
        map_reserve(arena, map, map->count + 1);
    uint32_t hash = (uint32_t)hash_of(seed, key);
    MapSlot *slot = slot_for(map, key, hash);
    if (!slot->key) {
        *slot = (MapSlot){.key = key_new(arena, key), .hash = hash};
        map->count++;
    }
    slot->index = (uint32_t)index;
    return slot->key->text;
}
