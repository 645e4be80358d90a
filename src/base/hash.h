/* The hash of a name, for Map and Index. It is the same on the building machine and on the running one. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/str.h"

#include <endian.h>
#include <stdint.h>

static inline uint64_t stir(uint64_t hash, uint64_t word) {
    __extension__ unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0x9e3779b97f4a7c15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The last word overlaps the one before, where the size is no multiple of eight. */
static inline uint64_t hash_of(uint64_t seed, Str key) {
    uint64_t hash = seed + key.size;
    uint64_t word = 0;
    if (key.size < sizeof word) {
        for (size_t i = 0; i < key.size; i++)
            word = word << 8 | (unsigned char)key.at[i];
        return stir(stir(hash, word), 0);
    }
    size_t last = key.size - sizeof word;
    for (size_t at = 0; at < last; at += sizeof word) {
        memcpy(&word, key.at + at, sizeof word);
        hash = stir(hash, le64toh(word));
    }
    memcpy(&word, key.at + last, sizeof word);
    return stir(stir(hash, le64toh(word)), 0);
}

#endif
