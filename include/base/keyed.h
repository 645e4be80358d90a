/* What a JSON object becomes in the tables that the build compiles: a short list that ends in a NULL key. */
#ifndef BASE_KEYED_H
#define BASE_KEYED_H

#include "base/str.h"

typedef struct {
    const char *key, *text;
    double number;
} Keyed;

/* An empty list may be NULL itself. */
#define KEYED_EACH(each, list) for (const Keyed *(each) = (list); (each) && (each)->key; (each)++)

/* NULL where no entry has the key. */
static inline const Keyed *keyed_find(const Keyed *list, const char *key) {
    KEYED_EACH(each, list)
        if (same_text(each->key, key))
            return each;
    return NULL;
}

#endif
