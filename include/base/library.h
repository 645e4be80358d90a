/*
 * Shared libraries that few files need are loaded when one does. Linked in the usual way, each adds to every
 * start: libarchive, which brings libxml2 and ICU, more than diagnosing two logs takes. A static build
 * defines LINKS_LIBRARIES.
 *
 * FUNCTIONS is a macro that applies its argument to the name of each function that is used.
 */
#ifndef BASE_LIBRARY_H
#define BASE_LIBRARY_H

#include "base/str.h"

#define LIBRARY_MEMBER(name) __typeof__(name) *(name);
/* A struct with a pointer to each function, under the function's own name. */
#define LIBRARY_OF(FUNCTIONS) \
    struct { \
        FUNCTIONS(LIBRARY_MEMBER) \
    }

/* Written once, under a lock. */
typedef struct {
    const char *file_name;
    TextList names;
    void *functions; /* the struct, whose members are in the order of `names` */
    bool is_tried;
    char failure[256];
} Library;

/* Gives `functions`, or NULL after setting *reason. Any thread may call it. */
const void *library_load(Library *library, const char **reason);

/* LIBRARY_LOADER defines `static const Type *loader(const char **reason)`, which does the same. */
#ifdef LINKS_LIBRARIES
#define LIBRARY_ADDRESS(name) name,
#define LIBRARY_LOADER(Type, loader, file, FUNCTIONS) \
    static const Type *loader(const char **reason) { \
        static const Type LINKED = {FUNCTIONS(LIBRARY_ADDRESS)}; \
        *reason = ""; \
        return &LINKED; \
    }
#else
#define LIBRARY_NAME(name) #name,
#define LIBRARY_LOADER(Type, loader, file, FUNCTIONS) \
    static const Type *loader(const char **reason) { \
        static const char *const NAMES[] = {FUNCTIONS(LIBRARY_NAME) NULL}; \
        static Type functions; \
        static Library library = {.file_name = (file), .names = NAMES, .functions = &functions}; \
        return library_load(&library, reason); \
    }
#endif

#endif
