/*
 * Nearly every row of a large `perf stat -x -I` log has the time of the row above, and then
 *   [CPUn] count, no unit, event, run-ns, running%, and no metric or one that says nothing new.
 * This reads just those, in one pass. It is only a short cut: csv.c gives the same row.
 */
#include "base/bytes.h"
#include "stat.h"

#include <endian.h>

static const uint64_t EACH_BYTE = 0x0101010101010101U;

/* Eight digits, the first in the lowest byte. Joins neighbours three times: into pairs, fours and the whole.
 */
static inline uint64_t value_of_eight(uint64_t digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ffU;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffffU;
    return (digits * 10000 + (digits >> 32)) & 0xffffffffU;
}

/* Eight bytes, in which a digit has its value. */
static inline uint64_t digits_at(const char *at) {
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    return le64toh(word) ^ ('0' * EACH_BYTE);
}

/* How many of the eight are digits, up to the first that is not. */
static inline size_t count_digits(uint64_t digits) {
    uint64_t others = (digits | (digits + 6 * EACH_BYTE)) & (0xf0 * EACH_BYTE);
    return others ? (size_t)__builtin_ctzll(others) / 8 : 8;
}

/* Takes a whole number and the separator after it. Eight more bytes follow any such number of a usual row. */
static inline __attribute__((always_inline)) bool take_whole(Str *rest, char separator, uint64_t *whole) {
    static const uint64_t POWERS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    size_t size = 0;
    *whole = 0;
    for (size_t count = 8; count == 8; size += count) {
        if (size == 16 || rest->size < size + 8)
            return false;
        uint64_t digits = digits_at(rest->at + size);
        count = count_digits(digits);
        if (count)
            *whole = *whole * POWERS[count] + value_of_eight(digits << 8 * (8 - count));
    }
    bool is_field = size && rest->at[size] == separator;
    *rest = (Str){rest->at + size + 1, rest->size - size - 1};
    return is_field;
}

static inline __attribute__((always_inline)) bool take_text(Str *rest, Str text) {
    if (rest->size < text.size || !bytes_equal(rest->at, text.at, text.size))
        return false;
    *rest = (Str){rest->at + text.size, rest->size - text.size};
    return true;
}

static inline bool take_separator(Str *rest, char separator) {
    if (!rest->size || *rest->at != separator)
        return false;
    *rest = (Str){rest->at + 1, rest->size - 1};
    return true;
}

static inline __attribute__((always_inline)) bool take_field(Str *rest, Str text, char separator) {
    if (rest->size <= text.size || rest->at[text.size] != separator || !take_text(rest, text))
        return false;
    return take_separator(rest, separator);
}

/* The unit of a row that names a CPU or nothing, or NOT_FOUND. CPUs come in the same order every time. */
static inline size_t take_unit(Str *rest, const Stat *stat, Tally *tally) {
    if (!str_starts(*rest, str("CPU")))
        return 0;
    size_t next = stat->last_unit + 1;
    if (next < tally->units.count && take_field(rest, tally->units.at[next], stat->separator))
        return next;
    Str name = str_field(rest, stat->separator);
    return stat_is_cpu(name) ? tally_find_unit(tally, name) : NOT_FOUND;
}

/* With -A, a row repeats the event above; without, it has the next one. */
static inline Column *take_event(Str *rest, const Stat *stat, const Tally *tally) {
    Column *column = stat->last;
    for (int tries = 0; tries < 3; tries++) {
        if (!column->is_share && take_field(rest, column->key, stat->separator))
            return column;
        column = tally->columns.at[column->index + 1 < tally->columns.count ? column->index + 1 : 0];
    }
    return NULL;
}

/* Takes "100.00" or "46.29", and the separator after it. */
static inline bool take_running(Str *rest, char separator, double *running) {
    *running = 100;
    if (!take_text(rest, str("100.00"))) {
        size_t point = str_at(*rest, 1) == '.' ? 1 : 2;
        int hundredths = 0;
        for (size_t i = 0; i < point + strlen(".00"); i++) {
            char c = str_at(*rest, i);
            if (i == point ? c != '.' : !is_digit(c))
                return false;
            if (i != point)
                hundredths = 10 * hundredths + (c - '0');
        }
        *running = hundredths / 100.0;
        *rest = str_from(*rest, point + strlen(".00"));
    }
    return take_separator(rest, separator);
}

static inline bool take_line_end(Str *rest) {
    return take_text(rest, str("\n")) || take_text(rest, str("\r\n"));
}

static inline bool is_part_of_number(char c) {
    return is_digit(c) || c == '.' || c == ',' || c == '-';
}

/* Takes the rest of the line, where it has no metric, or one that says nothing new. */
static inline bool take_no_news(Str *rest, const Stat *stat) {
    size_t size = 0;
    while (is_part_of_number(str_at(*rest, size)) || str_at(*rest, size) == stat->separator)
        size++;
    bool has_unit = size && rest->at[size - 1] == stat->separator;
    *rest = str_from(*rest, size);
    if (size <= 1 && take_line_end(rest))
        return true;
    Str dull = short_text(&stat->dull_metric);
    return has_unit && dull.size && take_text(rest, dull) && take_line_end(rest);
}

static inline bool take_row(Str *rest, const Stat *stat, Tally *tally, UsualRow *row) {
    char separator = stat->separator;
    uint64_t nanoseconds = 0;
    row->unit = take_unit(rest, stat, tally);
    if (row->unit == NOT_FOUND || !take_whole(rest, separator, &row->count) ||
        !take_separator(rest, separator))
        return false;
    row->column = take_event(rest, stat, tally);
    return row->column && take_whole(rest, separator, &nanoseconds) &&
           take_running(rest, separator, &row->running) && take_no_news(rest, stat);
}

void stat_take_usual(Scan *scan, Stat *stat, Str *lines) {
    Str time = short_text(&stat->time_text);
    Str text = str_trim_left(*lines);
    if (!time.size || !stat->last || !str_starts(text, time))
        return;
    Str padded_time = str_head(*lines, lines->size - text.size + time.size);
    Tally *tally = tally_of(stat->capture);
    for (Str rest = *lines; take_text(&rest, padded_time);) {
        UsualRow row;
        if (!take_row(&rest, stat, tally, &row) || !stat_record_usual(stat, tally, &row))
            return;
        scan_take_usual(scan, lines, lines->size - rest.size);
        stat->last_line = scan->line;
    }
}
