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

static inline bool bytes_any(Bytes bytes) {
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

#endif
