/* What a terminal or a word processor adds to a line, and nobody sees. */
#include "input/clean.h"
#include "base/bytes.h"
#include "base/unicode.h"

/* The first byte of each thing that is removed, or a later one that is rarer. */
static const char SUSPECTS[] = {'\033', '\r', '\0', '\xa0', '\xef', '\xad'};

/*
 * Wide spaces and marks without width start with e2 80 or e3 80. The lines of a tree are full of each of
 * those bytes, so the pair is looked for.
 */
static bool has_wide_mark(Str text) {
    if (str_index(text, '\x80') == NOT_FOUND)
        return false;
    size_t i = 0;
    for (; i + sizeof(Bytes) < text.size; i += sizeof(Bytes)) {
        Bytes is_first = (bytes_at(text.at + i) | 1) == (signed char)0xe3;
        if (bytes_any(is_first & (bytes_at(text.at + i + 1) == (signed char)0x80)))
            return true;
    }
    Str tail = str_from(text, i);
    return str_find(tail, "\xe2\x80") != NOT_FOUND || str_find(tail, "\xe3\x80") != NOT_FOUND;
}

bool needs_cleaning(Str bytes) {
    for (size_t i = 0; i < sizeof SUSPECTS; i++)
        if (str_index(bytes, SUSPECTS[i]) != NOT_FOUND)
            return true;
    return has_wide_mark(bytes) || without_pointer(bytes).size < bytes.size;
}

/* The size of the escape sequence at the start of `s`. */
static size_t escape_size(Str s) {
    size_t size = 2;
    if (str_at(s, 1) == ']') { /* a window title, up to a bell or ESC \ */
        while (size < s.size && s.at[size] != '\a' && s.at[size] != '\033')
            size++;
        return size + (str_at(s, size) == '\a');
    }
    if (str_at(s, 1) == '[')
        while (size < s.size && s.at[size] >= ' ' && s.at[size] < '@')
            size++;
    return size + (str_at(s, 1) == '[' || str_at(s, 1) == '(');
}

/* What stands in for a character that web pages, mail and word processors put in; NULL where it stays. */
static const char *plain_form(uint32_t character) {
    enum { THIN_SPACE = 0x2009, NARROW_SPACE = 0x202f };
    if (character == THIN_SPACE || character == NARROW_SPACE)
        return NULL; /* these group digits, and never part columns */
    if (unicode_is_space(character))
        return unicode_character_width(character) > 1 ? "  " : " ";
    return unicode_is_format(character) ? "" : NULL;
}

static bool may_have_plain_form(Str here) {
    char first = *here.at;
    bool draws_tree = first == '\xe2' && str_at(here, 1) == '\x94';
    return (first == '\xc2' || first == '\xe2' || first == '\xe3' || first == '\xef') && !draws_tree;
}

size_t strip_invisible(char *bytes, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size;) {
        Str here = {bytes + i, size - i};
        Str after = here;
        const char *plain = may_have_plain_form(here) ? plain_form(unicode_take(&after)) : NULL;
        if (*here.at == '\033') {
            i += escape_size(here);
        } else if (plain) {
            str_put(bytes + kept, str(plain));
            kept += strlen(plain);
            i = size - after.size;
        } else {
            bytes[kept] = bytes[i++];
            kept += bytes[kept] != '\0';
        }
    }
    return kept;
}

/* The size of "[1;31m" or "[m" at the start of `s`, or 0. */
static size_t bare_colour_size(Str s) {
    if (str_at(s, 0) != '[')
        return 0;
    size_t size = 1;
    while (is_digit(str_at(s, size)) || (size > 1 && str_at(s, size) == ';'))
        size++;
    return str_at(s, size) == 'm' ? size + 1 : 0;
}

bool has_bare_colours(Str start) {
    for (size_t found; (found = str_index(start, '[')) != NOT_FOUND; start = str_from(start, found + 1)) {
        Str here = str_from(start, found);
        size_t size = bare_colour_size(here);
        bool is_whole = found && start.at[found - 1] == '\033';
        bool is_duration = str_at(here, size) == ']' || str_at(here, size) == 's';
        if (size > strlen("[m") && !is_whole && !is_duration)
            return true;
    }
    return false;
}

size_t strip_bare_colours(char *bytes, size_t size) {
    size_t kept = 0;
    bool is_coloured = false; /* otherwise "[m" starts a name, as in [mlx5_core] */
    for (size_t i = 0; i < size;) {
        Str here = {bytes + i, size - i};
        size_t colour = bare_colour_size(here);
        bool is_numbered = colour > strlen("[m");
        if (is_numbered || (colour && is_coloured)) {
            is_coloured = is_numbered && !str_among_nocase(str_head(here, colour), "[0m [00m");
            i += colour;
        } else {
            bytes[kept++] = bytes[i++];
        }
    }
    return kept;
}
