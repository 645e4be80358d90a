#include "ledger.h"

#include "input/clean.h"

enum {
    NEAR = 3,              /* lines */
    SEARCHED_LINES = 10000 /* far from any report; a long file of something else is cheap to pass over */
};

static void note_bad_row(Scan *scan, uint64_t line) {
    bool is_listed = scan->bad_row_count && scan->bad_row_count <= LISTED_BAD_ROWS &&
                     scan->bad_rows[scan->bad_row_count - 1] == line;
    if (is_listed)
        return;
    log_fail(scan->log, line, "bad-row", "");
    if (scan->bad_row_count < LISTED_BAD_ROWS)
        scan->bad_rows[scan->bad_row_count] = line;
    scan->bad_row_count++;
}

void scan_bad_row(Scan *scan) {
    note_bad_row(scan, scan->line);
}

/* Rules and frames have none. */
static bool has_word_or_figure(Str text) {
    for (size_t i = 0; i < text.size; i++)
        if (is_letter(text.at[i]) || is_digit(text.at[i]))
            return true;
    return false;
}

static void note_case(Ledger *ledger, Scan *scan) {
    static const char SHOUTED[] =
        "STATS FOR|SECONDS|MSEC|INSN PER|SAMPLES|OVERHEAD|BOUND|SPECULATION|PERCENT"
        "|COUNTER-VALUE|\\b0X[0-9A-F]|-ACCESS:|-MISS:|\\[[.K]\\] |\\d%? +: +[0-9A-F]+:";
    for (size_t i = 0; i < scan->text.size && !ledger->has_lower_case; i++)
        ledger->has_lower_case = scan->text.at[i] >= 'a' && scan->text.at[i] <= 'z';
    if (ledger->has_lower_case || ledger->upper_case_line || !has_word_or_figure(scan->text))
        return;
    if (scan_match(scan, SHOUTED))
        ledger->upper_case_line = scan->line;
}

/*
 * Reading on would take a line number for a figure, or mix the lines of several hosts. One labelled row
 * proves nothing: the program's own "step 4:" may have run into it.
 */
static LineKind check_label(Labelled *labelled, Scan *scan) {
    Str label = leading_label(scan->matcher, scan->raw);
    if (!label.size) {
        *labelled = (Labelled){0};
        return LINE_PLAIN;
    }
    if (labelled->is_refused)
        return LINE_LABELLED;
    if (labelled->lines++ == 0) {
        labelled->first_line = scan->line;
        labelled->first_capture = scan->log->captures.count;
    }
    Str rest = str_from(scan->raw, label.size);
    /* "Retiring: 12% of Pipeline Slots" starts with a word of its own. */
    bool is_own_word = !is_digit(str_at(str_trim_left(label), 0)) &&
                       is_digit(str_at(str_trim_left(rest), 0)) &&
                       str_find(str_head(rest, strlen(" 100.0% of")), "% of") != NOT_FOUND;
    if (is_own_word || !has_row_signature(scan->matcher, rest))
        return LINE_PLAIN;
    if (!labelled->first_row) {
        labelled->first_row = scan->line;
        return LINE_PLAIN;
    }
    Log *log = scan->log;
    if (log->error.line >= labelled->first_line)
        log->error = (Problem){0}; /* this is its cause */
    log_fail(log, labelled->first_row, "labelled-lines", scan_keep(scan, str_trim(label)));
    labelled->is_refused = true;
    return LINE_FIRST_LABELLED;
}

static bool follows_row(const Ledger *ledger) {
    return ledger->last_taken && ledger->last_taken + 1 == ledger->count;
}

LineKind ledger_open_line(Ledger *ledger, Scan *scan) {
    ledger->count++;
    if (!ledger->has_lower_case)
        note_case(ledger, scan);
    /* Labels stand before all the lines of a report, so they never start in the middle of one. */
    if (follows_row(ledger) && !ledger->labelled.lines)
        return LINE_PLAIN;
    return check_label(&ledger->labelled, scan);
}

void ledger_forget_line(Ledger *ledger) {
    if (ledger->last_taken == ledger->count)
        ledger->last_taken--;
    ledger->count--;
}

static bool is_near(const Ledger *ledger, uint64_t earlier) {
    return earlier && ledger->count - earlier <= NEAR;
}

static bool is_searched(const Ledger *ledger) {
    return ledger->untaken <= SEARCHED_LINES || is_near(ledger, ledger->last_taken);
}

static void report_stray(Ledger *ledger, Scan *scan) {
    if (ledger->stray_line)
        note_bad_row(scan, ledger->stray_line);
    ledger->stray_line = 0;
}

static void remember_line(Ledger *ledger, const Scan *scan) {
    Str start = str_head(scan->raw, REMEMBERED_BYTES);
    str_put(ledger->previous.bytes, start);
    ledger->previous.size = start.size;
}

bool ledger_is_in_report(const Ledger *ledger) {
    return ledger->last_taken && ledger->last_taken == ledger->count && !ledger->labelled.lines;
}

void ledger_note_usual_rows(Ledger *ledger, const Scan *scan) {
    remember_line(ledger, scan);
}

/* Whether this line and the one before make a row that neither is alone. */
static bool ends_wrapped_row(const Ledger *ledger, Scan *scan) {
    enum { NARROWEST_SCREEN = 64, PADDING = 6, MOST_SIGNATURES = 8 };
    Str first = {ledger->previous.bytes, ledger->previous.size};
    Str second = str_head(scan->text, REMEMBERED_BYTES);
    if (first.size + scan->raw.size < NARROWEST_SCREEN || scan->unterminated || !has_word_or_figure(first) ||
        !has_word_or_figure(second))
        return false;
    char bytes[2 * REMEMBERED_BYTES + PADDING];
    str_put(bytes, first);
    memset(bytes + first.size, ' ', PADDING);
    str_put(bytes + first.size + PADDING, second);
    Str both = {bytes, first.size + PADDING + second.size};
    size_t together = count_row_signatures(scan->matcher, both, MOST_SIGNATURES);
    return together && together > count_row_signatures(scan->matcher, first, MOST_SIGNATURES) +
                                      count_row_signatures(scan->matcher, second, MOST_SIGNATURES);
}

void ledger_note_taken(Ledger *ledger, Scan *scan) {
    if (ledger->last_taken && !follows_row(ledger) && ends_wrapped_row(ledger, scan))
        scan_bad_row(scan);
    ledger->last_taken = ledger->count;
    remember_line(ledger, scan);
    if (ledger->stray_line && is_near(ledger, ledger->last_stray))
        report_stray(ledger, scan);
}

bool ledger_refuses_joined_lines(const Ledger *ledger, Scan *scan) {
    enum { LONGER_THAN_A_ROW = 200, ROWS_OF_A_LOG = 2 };
    Str text = scan->text;
    if (!is_searched(ledger))
        return false;
    bool spells_line_end = str_find(text, "\\n") != NOT_FOUND;
    if (!spells_line_end && text.size <= LONGER_THAN_A_ROW)
        return false;
    bool is_json = spells_line_end && str_starts_nocase(text, "{\"log\":");
    size_t least = is_json ? 1 : ROWS_OF_A_LOG;
    if (count_row_signatures(scan->matcher, text, least) < least)
        return false;
    log_fail(scan->log, scan->line, spells_line_end ? "escaped-lines" : "joined-lines", "");
    return true;
}

/* Figures differ from row to row, and are padded with blanks. */
static bool may_share_column(char a, char b) {
    if (is_digit(a))
        return is_digit(b) || b == ' ';
    return a == b || (a == ' ' && is_digit(b));
}

/* Whether the line is what a clip or a wrap leaves of a row like the one above it. */
static bool is_start_of_row(const Ledger *ledger, Scan *scan) {
    enum { SHORTEST = 3 };
    if (!follows_row(ledger) || scan->unterminated || scan->raw.size >= ledger->previous.size)
        return false;
    for (size_t i = 0; i < scan->raw.size; i++)
        if (!may_share_column(scan->raw.at[i], ledger->previous.bytes[i]))
            return false;
    /* A program may print a bare number; a rule or a frame holds no figure. */
    bool has_content = scan_match(scan, "[a-z]|\\d[^\\d]");
    return scan->text.size >= SHORTEST && has_content;
}

void ledger_note_untaken(Ledger *ledger, Scan *scan) {
    ledger->untaken++;
    bool is_clipped = is_start_of_row(ledger, scan);
    bool is_stray = is_searched(ledger) && has_word_or_figure(scan->text) &&
                    (has_row_signature(scan->matcher, scan->text) || ends_wrapped_row(ledger, scan));
    remember_line(ledger, scan);
    if (is_clipped)
        scan_bad_row(scan);
    if (is_clipped || !is_stray)
        return;
    bool is_beside_report = is_near(ledger, ledger->last_taken);
    if (scan->unterminated && is_beside_report)
        return; /* the file was cut, which its parser reports */
    bool is_beside_stray = is_near(ledger, ledger->last_stray);
    if (is_beside_stray)
        report_stray(ledger, scan);
    ledger->stray_line = scan->line;
    ledger->last_stray = ledger->count;
    if (is_beside_report || is_beside_stray)
        report_stray(ledger, scan);
}

static void list_bad_rows(const Scan *scan) {
    Buf lines = {0};
    for (size_t i = 1; i < scan->bad_row_count && i < LISTED_BAD_ROWS; i++)
        buf_printf(&lines, "%s%llu", i > 1 ? ", " : "", (unsigned long long)scan->bad_rows[i]);
    if (scan->bad_row_count > LISTED_BAD_ROWS)
        buf_printf(&lines, " (+%zu)", scan->bad_row_count - LISTED_BAD_ROWS);
    scan->log->error.id = "bad-rows";
    scan->log->error.detail = buf_finish(&lines, scan->log->arena);
}

static const char *list_formats(Arena *arena) {
    Buf titles = {0};
    for (size_t i = 0; i < PARSER_COUNT; i++)
        if (PARSERS[i]->title)
            buf_join(&titles, ", ", PARSERS[i]->title);
    return buf_finish(&titles, arena);
}

void ledger_close(const Ledger *ledger, Scan *scan) {
    Log *log = scan->log;
    if (same_text(log->error.id, "bad-row") && scan->bad_row_count > 1)
        list_bad_rows(scan);
    bool looks_like_log = log->captures.count || log->error.id || log->unknown.id || ledger->stray_line;
    if (looks_like_log && !ledger->has_lower_case && ledger->upper_case_line && !log->refused) {
        log->error = (Problem){.id = "upper-case", .detail = "", .line = ledger->upper_case_line};
        log->captures.count = 0;
    }
    if (log->captures.count || log->error.id || log->unknown.id)
        return;
    if (ledger->stray_line)
        log->unknown = (Problem){.id = "bad-row", .detail = "", .line = ledger->stray_line};
    else
        log->unknown = (Problem){.id = "unknown-format", .detail = list_formats(log->arena)};
}
