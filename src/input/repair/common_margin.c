/*
 * What stands before every line of a file: one host's name, a comment's mark or a line number. Only the
 * whole shows that it is no part of the rows, and that no other host's lines are mixed in. Likewise what
 * stands after every line.
 */
#include "input/clean.h"
#include "parsers.h"

enum { LEAST_LINES = 3, SEARCHED_LINES = 200 };

/* Rows start with these too. */
#define OWN_WORD \
    "\\.\\s|(?:CPU|[SCN])\\d|\\S+-\\d{3,}\\s|\\S+-(?:access|miss):|memory:|debug:|average:|vtune:"
#define MARK " ?(?:[#*;+-]|//)"
#define HOST "[a-z/.][\\w./@-]*+(?::(?!\\d\\d:)| ++\\||>|(?=\\s|$))"
#define BRACKETED "\\[[\\w ,./@-]++\\](?:<std(?:out|err)>)?:?"

static const char MARGIN[] = "^(?!" OWN_WORD ")(?<margin>" MARK "|" HOST "|" BRACKETED "| *+\\d++:(?=\\s|$))";

/* Takes the next line that is not blank. The last may be cut, so it is left. */
static Str next_line(Str *text) {
    for (size_t end; (end = str_index(*text, '\n')) != NOT_FOUND;) {
        Str line = str_head(*text, end);
        *text = str_from(*text, end + 1);
        line = str_trim_right(str_head(line, line.size - (str_last(line) == '\r' ? 1 : 0)));
        if (line.size)
            return line;
    }
    return str("");
}

/* The size of "  12\t" or "12:" at the start of a line, or 0. */
static size_t take_line_number(Str line, uint64_t *number) {
    enum { MOST_DIGITS = 9 };
    Str text = str_trim_left(line);
    size_t digits = 0;
    for (*number = 0; digits < MOST_DIGITS && is_digit(str_at(text, digits)); digits++)
        *number = 10 * *number + (uint64_t)(text.at[digits] - '0');
    char next = str_at(text, digits);
    if (!digits || (next && !is_blank(next) && next != ':' && next != '-'))
        return 0;
    return line.size - text.size + digits + (next ? 1 : 0);
}

static bool has_line_numbers(Str text) {
    size_t lines = 0;
    uint64_t previous = 0;
    for (Str line; (line = next_line(&text)).size; lines++) {
        uint64_t number = 0;
        if (!take_line_number(line, &number) || (lines && number != previous + 1))
            return false;
        previous = number;
    }
    return lines >= LEAST_LINES;
}

/* A label alone was a blank line, which no row is. Failing that, a report must show behind the margin. */
static bool is_on_every_line(Matcher *matcher, Str text, Str margin) {
    size_t lines = 0;
    for (Str rest = text, line; (line = next_line(&rest)).size; lines++)
        if (!str_starts(line, margin))
            return false;
    if (lines < LEAST_LINES)
        return false;
    bool is_comment = str_last(margin) == '#'; /* as in perf's own header */
    for (size_t i = 0; i < lines && i < SEARCHED_LINES; i++) {
        Str row = str_from(next_line(&text), margin.size);
        if (row.size ? has_row_signature(matcher, row) : !is_comment)
            return true;
    }
    return false;
}

/* The mark that ends the line, or NULL. */
static const char *mark_after(Str line) {
    char last = str_last(line);
    if (last != '$' && last != '\\' && last != '\x82' && last != 'M' && last != '>')
        return NULL;
    /* cat -A; a hard break of Markdown or RTF; the border of a pane in tmux; cat -v; HTML. */
    static const char *const MARKS[] = {"$", "\\", "│", "^m", "<br>"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (str_ends_nocase(line, MARKS[i]))
            return MARKS[i];
    return NULL;
}

/* A mark shows on several lines in a row, as prose may surround the log; or on most of a tiny file's. */
static const char *find_end_mark(Str text) {
    const char *latest = NULL;
    size_t in_a_row = 0, marked = 0, unmarked = 0;
    for (Str line; (line = next_line(&text)).size;) {
        const char *mark = mark_after(line);
        if (!mark) {
            in_a_row = 0;
            unmarked++;
        } else if (!str_starts(str_trim_left(line), str(mark))) { /* a table's frame stands on both sides */
            in_a_row = mark == latest ? in_a_row + 1 : 1;
            latest = mark;
            marked++;
        }
        if (in_a_row == LEAST_LINES)
            return latest;
    }
    return marked > unmarked ? latest : NULL;
}

/* A mark that some line of the report lacks is part of a name or a command. */
static bool has_unmarked_row(Matcher *matcher, Str text, const char *mark) {
    Str line;
    for (size_t i = 0; i < SEARCHED_LINES && (line = next_line(&text)).size; i++)
        if (!str_ends_nocase(line, mark) && has_row_signature(matcher, line))
            return true;
    return false;
}

/* A margin is more than a blank. */
static bool all_start_alike(Str text, Str first) {
    Str start = str_head(first, *first.at == ' ' ? 2 : 1);
    for (Str line; (line = next_line(&text)).size;)
        if (!str_starts(line, start))
            return false;
    return true;
}

size_t common_end_size(const CommonMargin *margin, Str line) {
    Str text = str_trim_right(line);
    if (!margin->end_mark || !str_ends_nocase(text, margin->end_mark))
        return 0;
    return line.size - text.size + strlen(margin->end_mark);
}

CommonMargin common_margin_find(Matcher *matcher, Str start) {
    CommonMargin found = {.is_line_number = has_line_numbers(start), .end_mark = find_end_mark(start)};
    if (found.end_mark && has_unmarked_row(matcher, start, found.end_mark))
        found.end_mark = NULL;
    Str rest = start;
    Str first = next_line(&rest);
    if (found.is_line_number || !first.size || !all_start_alike(start, first) ||
        without_prefix(matcher, first).size < first.size || !matcher_find(matcher, MARGIN, first))
        return found;
    Str margin = matcher_group(matcher, "margin");
    if (margin.size <= sizeof found.text && is_on_every_line(matcher, start, margin)) {
        str_put(found.text, margin);
        found.size = margin.size;
    }
    return found;
}

size_t common_margin_size(const CommonMargin *margin, Str line) {
    uint64_t number = 0;
    if (margin->is_line_number)
        return take_line_number(line, &number);
    if (!margin->size || !str_starts(line, (Str){margin->text, margin->size}))
        return 0;
    /* Another host's name may start with this one's. */
    char next = str_at(line, margin->size);
    char last = margin->text[margin->size - 1];
    if ((is_letter(last) || is_digit(last)) && next && !is_blank(next))
        return 0;
    return margin->size + (next == ' ' ? 1 : 0);
}
