/* What a parser sees. It knows its format and the model, and nothing of rules or reports. */
#ifndef PARSERS_H
#define PARSERS_H

#include "base/matcher.h"
#include "records/annotation.h"
#include "records/spe.h"

enum { LISTED_BAD_ROWS = 8 };

/* One pass over one file. */
typedef struct {
    Log *log;
    Matcher *matcher;
    ListingDigest *digest;
    void *digest_context;
    Buf scratch; /* any parser's, until it returns */

    Str raw;    /* the current line, without colours, a timestamp or trailing blanks */
    Str text;   /* and without its indentation */
    Str prefix; /* the timestamp or log level that was taken off */
    uint64_t line;
    size_t first_capture; /* the log's captures from here on follow the last shell prompt */
    const char *prompt;   /* that prompt with its command, or NULL */
    bool is_filtered;     /* that prompt ran grep, tail or the like */
    bool in_command;      /* a parser says that the next line may go on with a command, and is all its own */
    bool unterminated;    /* the file ends inside this line */

    uint64_t bad_rows[LISTED_BAD_ROWS]; /* the first lines that scan_bad_row was called for */
    size_t bad_row_count;
} Scan;

typedef struct {
    const char *name;  /* of its fuzzer, and of its samples' folder in testdata/formats */
    const char *title; /* what users call the format, for the list of those that are read; or NULL */
    size_t state_size; /* the state starts as zeroes, for each file and after each shell prompt */
    bool verbatim;     /* the format is markup: while it takes the lines, their tags and escapes stay */
    /* Whether the line is this format's. The parser that took the previous line is asked first. */
    bool (*take)(Scan *scan, void *state);
    /*
     * A short cut for rows just like the one that it took before, every byte of which it can vouch for: they
     * are not cleaned or repaired. Takes as many as `lines` starts with, each by scan_take_usual. Optional.
     */
    void (*take_usual)(Scan *scan, void *state, Str *lines);
    /*
     * Accounts for a line that no parser took. Gives a pattern that finds the remains of a row or heading
     * anywhere in the line, or NULL where none is to be expected. A line that matches is an error, unless
     * the pattern's group `row` took part and is taken when offered alone. So that group must hold all of
     * the row, and start and end where no foreign text can have run into a figure or a name.
     * Every parser is asked, so outside its reports it should test something cheap first. Optional.
     */
    const char *(*row_shape)(const Scan *scan, const void *state);
    /* Another format took a line, or the file ended. Optional. */
    void (*pause)(Scan *scan, void *state);
    /* After the last pause. Optional. */
    void (*finish)(Scan *scan, void *state);
} Parser;

extern const Parser *const PARSERS[];
extern const size_t PARSER_COUNT;

/* Whether the text holds what only a profiler prints, which shows what a line is where no report is open. */
bool has_row_signature(Matcher *matcher, Str text);
/* How often it does, up to `most`. */
size_t count_row_signatures(Matcher *matcher, Str text, size_t most);

/* Reports the current line as a row that cannot be read. The rest of the file is still used. */
void scan_bad_row(Scan *scan);

/* Takes the first line from *lines, given its size with its line end. */
static inline void scan_take_usual(Scan *scan, Str *lines, size_t size) {
    scan->raw = (Str){lines->at, size - 1};
    scan->line++;
    *lines = (Str){lines->at + size, lines->size - size};
}

static inline bool scan_match(Scan *scan, const char *pattern) {
    return matcher_find(scan->matcher, pattern, scan->text);
}
static inline Str scan_group(const Scan *scan, const char *name) {
    return matcher_group(scan->matcher, name);
}
/* The column of a place in the current line, with a tab stop at every eighth. */
static inline size_t scan_column(const Scan *scan, const char *place) {
    size_t column = 0;
    for (const char *at = scan->raw.at; at < place; at++)
        column = *at == '\t' ? (column | 7) + 1 : column + 1;
    return column;
}
static inline const char *scan_keep(const Scan *scan, Str text) {
    return str_copy(scan->log->arena, text);
}
static inline const Origin *scan_origin(const Scan *scan, const Capture *capture) {
    return origin_new(capture, scan->line, scan->raw);
}
static inline Capture *scan_capture(const Scan *scan, const RecordKind *record_kind, const char *kind) {
    return capture_new(scan->log, record_kind, kind, scan->line, scan->raw);
}
static inline Reading scan_reading(const Scan *scan, const Capture *capture, double value) {
    return (Reading){value, 0, scan_origin(scan, capture)};
}

#endif
