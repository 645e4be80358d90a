/*
 * Sixteen bytes at a time, for the few loops that see every byte of a file or a result. The compiler turns
 * these into SSE2 or NEON. A comparison gives each byte all ones where it holds, and zero elsewhere.
 */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef signed char Bytes __attribute__((vector_size(16)));

static inline Bytes bytes_at(const char *at) {
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* The first and the last eight of a text of 8 to 16 bytes. */
static inline Bytes bytes_of_ends(const char *at, size_t size) {
    typedef uint64_t Halves __attribute__((vector_size(16)));
    uint64_t first = 0;
    uint64_t last = 0;
    memcpy(&first, at, sizeof first);
    memcpy(&last, at + size - sizeof last, sizeof last);
    return (Bytes)(Halves){first, last};
}

/* Like memcmp, for the few bytes that a call would take longer over. The last word may overlap the one
 * before. */
static inline __attribute__((always_inline)) bool bytes_equal(const char *a, const char *b, size_t size) {
    if (size >= sizeof(uint64_t)) {
        size_t last = size - sizeof(uint64_t);
        for (size_t at = sizeof(uint64_t); at < last; at += sizeof(uint64_t))
            if (memcmp(a + at, b + at, sizeof(uint64_t)) != 0)
                return false;
        return memcmp(a, b, sizeof(uint64_t)) == 0 && memcmp(a + last, b + last, sizeof(uint64_t)) == 0;
    }
    if (size >= sizeof(uint32_t)) {
        size_t last = size - sizeof(uint32_t);
        return memcmp(a, b, sizeof(uint32_t)) == 0 && memcmp(a + last, b + last, sizeof(uint32_t)) == 0;
    }
    for (size_t at = 0; at < size; at++)
        if (a[at] != b[at])
            return false;
    return true;
}

static inline bool bytes_any(Bytes bytes) {
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

#endif
