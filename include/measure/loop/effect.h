/* What one instruction does: the operations that it issues, and the places that they read and write. */
#ifndef MEASURE_LOOP_EFFECT_H
#define MEASURE_LOOP_EFFECT_H

#include "records/meaning.h"

#include <stdint.h>

/* Where a value can wait for its reader. The general registers come first. */
enum {
    NO_PLACE = -1,
    FIRST_VECTOR_PLACE = 32,
    FIRST_MASK_PLACE = 64,
    FIRST_TILE_PLACE = 80,
    FLAGS_PLACE = 88,
    CARRY_PLACE,
    INNER_PLACE, /* between two operations of one instruction */
    PLACE_COUNT,
};

typedef struct {
    uint64_t bits[2];
} PlaceSet;

/* base + index * scale + offset. Either register may be NO_PLACE. */
typedef struct {
    bool is_known;
    int base, index;
    int64_t scale, offset;
    Str symbol; /* of a global that is shown by its name alone */
} Address;

typedef struct {
    Work work;
    unsigned bits, element; /* of its widest operand and of one lane; 0 where they do not matter */
    unsigned repeats;       /* how often it uses its unit, beyond what its width asks; 0 is once */
    unsigned depth;         /* how many of those wait for each other; 0 is one */
    PlaceSet reads, writes;
    PlaceSet accumulator; /* also read, but perhaps not before the operation's last step */
    bool is_step;         /* all that it does to a general register is to add `step` */
    int64_t step;
} Op;

/* Why the bounds leave an instruction's cost out. */
typedef enum { OMITTED_NOTHING, OMITTED_CALL, OMITTED_UNDECODED, OMITTED_OPAQUE, OMITTED_COUNT } Omitted;

enum { MOST_OPS = 5 };

typedef struct {
    Op ops[MOST_OPS];
    size_t op_count;
    Address address;
    unsigned slots; /* of the issue width */
    double flops, bytes;
    bool is_scalable; /* its work grows with the length of SVE's vectors */
    bool is_conditional_branch, fuses;
    Omitted omitted;
} Effect;

/* `scalable_bits` is the length of SVE's vectors. */
Effect effect_of_aarch64(Meaning meaning, Str code, unsigned scalable_bits);
Effect effect_of_x86(Meaning meaning, Str code);

/* Returns the copy. */
Op *effect_add(Effect *effect, Op op);
/* Lets the operation use the flags as its mnemonic says. */
void op_use_flags(Op *op, unsigned habits);
/* The low 32 bits of a decimal or 0x number, with their sign. False where *rest starts with none. */
bool take_constant(Str *rest, int64_t *value);

/* Passes over NO_PLACE. */
static inline void places_add(PlaceSet *places, int place) {
    if (place != NO_PLACE)
        places->bits[place / 64] |= UINT64_C(1) << place % 64;
}

static inline bool places_have(PlaceSet places, int place) {
    return places.bits[place / 64] >> place % 64 & 1;
}

/* Takes the lowest place from the set. PLACE_COUNT where it is empty. */
static inline int places_take(PlaceSet *places) {
    int half = places->bits[0] ? 0 : 1;
    if (!places->bits[half])
        return PLACE_COUNT;
    int bit = __builtin_ctzll(places->bits[half]);
    places->bits[half] &= places->bits[half] - 1;
    return 64 * half + bit;
}

static inline PlaceSet places_of(int place) {
    PlaceSet places = {0};
    places_add(&places, place);
    return places;
}

static inline PlaceSet places_union(PlaceSet a, PlaceSet b) {
    return (PlaceSet){{a.bits[0] | b.bits[0], a.bits[1] | b.bits[1]}};
}

static inline PlaceSet places_of_address(Address address) {
    return places_union(places_of(address.base), places_of(address.index));
}

static inline bool is_general_place(int place) {
    return place != NO_PLACE && place < FIRST_VECTOR_PLACE;
}

static inline bool is_vector_place(int place) {
    return place >= FIRST_VECTOR_PLACE && place < FIRST_MASK_PLACE;
}

static inline bool is_mask_place(int place) {
    return place >= FIRST_MASK_PLACE && place < FIRST_TILE_PLACE;
}

#endif
