/* Short forms for jansson. Every reader accepts NULL, and a value of the wrong type, as missing. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/number.h"

#include <jansson.h>

/* A loop over an array that declares its own item. */
#define JSON_EACH(item, array) \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0) \
        for (json_t *item##_array = (array), *(item); ((item) = json_array_get(item##_array, item##_index)); \
             item##_index++)

static inline json_t *get(const json_t *object, const char *key) {
    return json_object_get(object, key);
}
static inline const char *get_text(const json_t *object, const char *key) {
    return json_string_value(get(object, key));
}
static inline bool get_flag(const json_t *object, const char *key) {
    json_t *flag = get(object, key);
    return json_is_true(flag);
}
static inline size_t get_count(const json_t *object, const char *key) {
    return json_array_size(get(object, key));
}
static inline double get_number(const json_t *object, const char *key) {
    json_t *number = get(object, key);
    return json_is_number(number) ? json_number_value(number) : MISSING;
}
static inline bool text_is(const json_t *object, const char *key, const char *text) {
    return same_text(get_text(object, key), text);
}

bool list_has(json_t *array, const char *text);
/* The first object of `array` whose `key` is `text`, or NULL. */
json_t *list_find(json_t *array, const char *key, const char *text);

/* A string of any bytes: stray ones become U+FFFD. NULL for NULL. */
json_t *new_text(const char *text);
/* NULL for a missing or infinite number. */
json_t *new_number(double number);

/* The writers take over `value`, leave out what is missing, and need a key in valid UTF-8. */
void put(json_t *object, const char *key, json_t *value);
void put_text(json_t *object, const char *key, const char *text);
void put_number(json_t *object, const char *key, double number);
/* These return the new, empty child. */
json_t *put_object(json_t *object, const char *key);
json_t *put_array(json_t *object, const char *key);
json_t *add_object(json_t *array);
void add_text(json_t *array, const char *text);

/* Call it once, before any value is made and any thread starts. Running out of memory then ends the process.
 */
void json_start(void);
/*
 * This thread's new values go to `arena`, which is much quicker, or to the heap for NULL. They are released
 * as usual, but only the arena gives their memory back. Returns the previous choice.
 */
Arena *json_allocate_in(Arena *arena);
/* Makes releasing a value cost nothing, if an arena is chosen. All of it must have been made since then. */
json_t *json_leave_to_arena(json_t *json);

/* Appends the document and a line end. */
void json_write(Buf *out, const json_t *json, bool one_line);

#endif
