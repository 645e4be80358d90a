#include "base/str.h"

#include <stdarg.h>
#include <stdio.h>

bool str_has_nocase(Str s, const char *word) {
    for (size_t i = 0; i < s.size; i++)
        if (to_lower(s.at[i]) == *word && str_starts_nocase(str_from(s, i), word))
            return true;
    return false;
}

bool str_among_nocase(Str s, const char *list) {
    char first = to_lower(str_at(s, 0));
    if (!first || first == ' ')
        return false;
    for (const char *word = list; (word = strchr(word, first)); word++) {
        if (word != list && word[-1] != ' ')
            continue;
        size_t same = 1;
        while (same < s.size && word[same] > ' ' && word[same] == to_lower(s.at[same]))
            same++;
        if (same == s.size && word[same] <= ' ')
            return true;
    }
    return false;
}

bool texts_have(TextList list, const char *text) {
    TEXTS_EACH(each, list)
        if (same_text(*each, text))
            return true;
    return false;
}

/* Parts are a few bytes of our own and lines are short, so memmem would spend its time preparing. */
size_t str_find(Str s, const char *part) {
    size_t size = strlen(part),
           anchor = size > 1 && (*part == ' ' || *part == '-'); /* both come in long runs */
    for (size_t start = 0; start + size <= s.size; start++) {
        const char *found = memchr(s.at + start + anchor, part[anchor], s.size - size - start + 1);
        if (!found)
            break;
        start = (size_t)(found - s.at) - anchor;
        if (memcmp(s.at + start, part, size) == 0)
            return start;
    }
    return size ? NOT_FOUND : 0;
}

size_t str_last_index(Str s, char c) {
    const char *found = s.size ? memrchr(s.at, c, s.size) : NULL;
    return found ? (size_t)(found - s.at) : NOT_FOUND;
}

static bool is_spacing(char c) {
    return is_blank(c) || c == '\n' || c == '\r';
}

Str str_trim_lines_right(Str s) {
    while (is_spacing(str_last(s)))
        s.size--;
    return s;
}

Str str_trim_lines(Str s) {
    while (is_spacing(str_at(s, 0)))
        s = str_from(s, 1);
    return str_trim_lines_right(s);
}

Str str_cell(Str *rest) {
    Str s = str_trim_left(*rest);
    size_t size = 0;
    while (size < s.size && s.at[size] != '\t' && !(s.at[size] == ' ' && is_blank(str_at(s, size + 1))))
        size++;
    *rest = str_trim_left(str_from(s, size));
    return str_trim_right(str_head(s, size));
}

Str str_basename(Str path) {
    size_t slash = str_last_index(path, '/');
    return slash == NOT_FOUND ? path : str_from(path, slash + 1);
}

Str str_dirname(Str path) {
    size_t slash = str_last_index(path, '/');
    return str_head(path, slash == NOT_FOUND ? 0 : slash);
}

char *str_copy(Arena *arena, Str s) {
    char *copy = arena_take(arena, s.size + 1);
    str_put(copy, s);
    copy[s.size] = '\0';
    return copy;
}

char *str_copy_lower(Arena *arena, Str s) {
    char *copy = str_copy(arena, s);
    for (size_t i = 0; i < s.size; i++)
        copy[i] = to_lower(copy[i]);
    return copy;
}

char *str_format(Arena *arena, const char *format, ...) {
    char usual[256];
    va_list arguments;
    va_start(arguments, format);
    int printed = vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    size_t size = printed > 0 ? (size_t)printed : 0;
    if (size < sizeof usual)
        return str_copy(arena, (Str){usual, size});
    char *text = arena_take(arena, size + 1);
    va_start(arguments, format);
    vsnprintf(text, size + 1, format, arguments);
    va_end(arguments);
    return text;
}
