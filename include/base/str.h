/* Borrowed slices of bytes. Letter case is ASCII's, whatever the locale. */
#ifndef BASE_STR_H
#define BASE_STR_H

#include "base/arena.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *at;
    size_t size;
} Str;

#define NOT_FOUND ((size_t)-1)
/* For "%.*s". */
#define STR_ARGS(s) (int)(s).size, (s).at

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}
static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}
static inline bool is_letter(char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}
static inline bool is_hex(char c) {
    return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f');
}

/* NULL gives the empty slice. */
static inline Str str(const char *text) {
    return text ? (Str){text, strlen(text)} : (Str){"", 0};
}
static inline Str str_head(Str s, size_t size) {
    return (Str){s.at, size < s.size ? size : s.size};
}
static inline Str str_from(Str s, size_t start) {
    return start < s.size ? (Str){s.at + start, s.size - start} : (Str){s.at + s.size, 0};
}
/* The byte at `index`, or 0 past the end. */
static inline char str_at(Str s, size_t index) {
    return (char)(index < s.size ? s.at[index] : 0);
}
static inline char str_last(Str s) {
    return str_at(s, s.size - 1);
}

/* Not memcpy: where GCC knows a bound on the size, it makes that a string instruction, which is slow to
 * start. */
static inline void str_put(char *into, Str s) {
    if (s.size)
        memmove(into, s.at, s.size);
}

static inline Str str_trim_left(Str s) {
    while (s.size >= 4 && memcmp(s.at, "    ", 4) == 0)
        s = (Str){s.at + 4, s.size - 4};
    while (s.size && is_blank(*s.at))
        s = (Str){s.at + 1, s.size - 1};
    return s;
}

static inline Str str_trim_right(Str s) {
    while (s.size >= 4 && memcmp(s.at + s.size - 4, "    ", 4) == 0)
        s.size -= 4;
    while (s.size && is_blank(s.at[s.size - 1]))
        s.size--;
    return s;
}

static inline Str str_trim(Str s) {
    return str_trim_right(str_trim_left(s));
}
static inline bool str_equal(Str a, Str b) {
    return a.size == b.size && (!a.size || memcmp(a.at, b.at, a.size) == 0);
}

static inline bool str_starts(Str s, Str prefix) {
    return str_equal(str_head(s, prefix.size), prefix);
}

static inline size_t str_index(Str s, char c) {
    const char *found = s.size ? memchr(s.at, c, s.size) : NULL;
    return found ? (size_t)(found - s.at) : NOT_FOUND;
}

/* The _nocase functions ignore the case of `s`; give `word` in lower case. */
static inline bool str_starts_nocase(Str s, const char *word) {
    for (size_t i = 0; word[i]; i++)
        if (i == s.size || to_lower(s.at[i]) != word[i])
            return false;
    return true;
}

static inline bool str_is_nocase(Str s, const char *word) {
    return s.size == strlen(word) && str_starts_nocase(s, word);
}

static inline bool str_ends_nocase(Str s, const char *word) {
    return s.size >= strlen(word) && str_starts_nocase(str_from(s, s.size - strlen(word)), word);
}

/* Drops `word` and the blanks after it from the start of *s, if it is there. */
static inline bool str_skip_nocase(Str *s, const char *word) {
    if (!str_starts_nocase(*s, word))
        return false;
    *s = str_trim_left(str_from(*s, strlen(word)));
    return true;
}

/* Takes the next run of non-blanks from *rest, and the blanks around it. */
static inline Str str_word(Str *rest) {
    Str s = str_trim_left(*rest);
    size_t size = 0;
    while (size < s.size && !is_blank(s.at[size]))
        size++;
    *rest = str_trim_left(str_from(s, size));
    return (Str){s.at, size};
}

/* Takes what precedes the next `separator` from *rest, and the separator. */
static inline Str str_field(Str *rest, char separator) {
    Str field = str_head(*rest, str_index(*rest, separator));
    *rest = str_from(*rest, field.size + 1);
    return field;
}

static inline bool str_all_digits(Str s) {
    for (size_t i = 0; i < s.size; i++)
        if (!is_digit(s.at[i]))
            return false;
    return s.size > 0;
}

bool str_has_nocase(Str s, const char *word);
/* Whether `s` is one of the blank-separated lower-case words of `list`. */
bool str_among_nocase(Str s, const char *list);
/* The offset of `part`, with case respected, or NOT_FOUND. */
size_t str_find(Str s, const char *part);
size_t str_last_index(Str s, char c);
/* As str_trim_right and str_trim, but line ends go too. */
Str str_trim_lines_right(Str s);
Str str_trim_lines(Str s);
/* Takes a table cell from *rest: the text up to two blanks or a tab. */
Str str_cell(Str *rest);
Str str_basename(Str path);
/* Empty where the path has no slash. */
Str str_dirname(Str path);

char *str_copy(Arena *arena, Str s);
char *str_copy_lower(Arena *arena, Str s);
char *str_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Ends in NULL. An empty one may be NULL itself. */
typedef const char *const *TextList;
#define TEXTS_EACH(text, list) for (TextList text = (list); (text) && *(text); (text)++)
bool texts_have(TextList list, const char *text);

/* Either may be NULL, which equals nothing. */
static inline bool same_text(const char *a, const char *b) {
    return a && b && *a == *b && strcmp(a, b) == 0;
}

#endif
