/* Finds the parser that wants a line. */
#include "input/dispatch.h"

#include "ledger.h"
#include "records/limits.h"
#include "records/record.h"

struct Dispatch {
    Arena *arena;
    Scan scan;
    void **states;
    size_t current; /* the parser that took the last line, or PARSER_COUNT */
    Ledger ledger;
    char prompt[LIMIT_QUOTED_BYTES];

    Repairs repairs;
    Buf repaired;       /* a line that did not read */
    Buf mail;           /* a decoded line */
    bool mail_goes_on;  /* it ended in a soft break */
    int64_t line_parts; /* the lines of the file that make up the current one */
    int64_t lines_taken;
};

Dispatch *dispatch_new(Reader *reader, Log *log) {
    Arena *arena = arena_new();
    Dispatch *dispatch = NEW(arena, Dispatch);
    dispatch->arena = arena;
    dispatch->scan = (Scan){.log = log,
                            .matcher = reader->matcher,
                            .digest = reader->digest,
                            .digest_context = reader->digest_context};
    dispatch->states = NEW_ARRAY(arena, void *, PARSER_COUNT);
    for (size_t i = 0; i < PARSER_COUNT; i++)
        dispatch->states[i] = arena_alloc(arena, PARSERS[i]->state_size);
    dispatch->current = PARSER_COUNT;
    return dispatch;
}

void dispatch_set_repairs(Dispatch *dispatch, const Repairs *repairs) {
    dispatch->repairs = *repairs;
}

int64_t dispatch_lines_read(const Dispatch *dispatch) {
    return dispatch->lines_taken - 3 * (int64_t)dispatch->scan.bad_row_count;
}

static void finish_parsers(Dispatch *dispatch) {
    for (size_t i = 0; i < PARSER_COUNT; i++) {
        if (PARSERS[i]->pause)
            PARSERS[i]->pause(&dispatch->scan, dispatch->states[i]);
        if (PARSERS[i]->finish)
            PARSERS[i]->finish(&dispatch->scan, dispatch->states[i]);
    }
}

/* What follows continues no report. */
static void restart_parsers(Dispatch *dispatch) {
    finish_parsers(dispatch);
    for (size_t i = 0; i < PARSER_COUNT; i++)
        memset(dispatch->states[i], 0, PARSERS[i]->state_size);
    dispatch->current = PARSER_COUNT;
    dispatch->scan.first_capture = dispatch->scan.log->captures.count;
    dispatch->scan.in_command = false;
    dispatch->ledger.last_taken = 0;
}

static void set_line(Scan *scan, Str line) {
    scan->raw = str_trim_right(line);
    scan->text = str_trim_left(scan->raw);
}

/* A listing takes any line for source text, so one that is plainly a tool's counts for more. */
static void count_taken(Dispatch *dispatch) {
    bool is_row = has_row_signature(dispatch->scan.matcher, dispatch->scan.text);
    dispatch->lines_taken += is_row ? 2 * dispatch->line_parts : dispatch->line_parts;
    dispatch->line_parts = 0; /* its further pieces count no more */
}

static bool offer_to(Dispatch *dispatch, size_t parser) {
    Scan *scan = &dispatch->scan;
    if (!PARSERS[parser]->take(scan, dispatch->states[parser]))
        return false;
    size_t previous = dispatch->current;
    if (previous != parser && previous < PARSER_COUNT && PARSERS[previous]->pause)
        PARSERS[previous]->pause(scan, dispatch->states[previous]);
    dispatch->current = parser;
    if (dispatch->repairs.is_trial)
        count_taken(dispatch);
    ledger_note_taken(&dispatch->ledger, scan);
    return true;
}

static bool offer_to_parsers(Dispatch *dispatch) {
    size_t current = dispatch->current;
    if (current < PARSER_COUNT && offer_to(dispatch, current))
        return true;
    for (size_t i = 0; i < PARSER_COUNT; i++)
        if (i != current && offer_to(dispatch, i))
            return true;
    return false;
}

static bool resembles_row(Dispatch *dispatch, size_t parser) {
    Scan *scan = &dispatch->scan;
    if (parser == PARSER_COUNT || !PARSERS[parser]->row_shape)
        return false;
    const char *shape = PARSERS[parser]->row_shape(scan, dispatch->states[parser]);
    return shape && matcher_find(scan->matcher, shape, scan->raw);
}

static void account_for_line(Dispatch *dispatch) {
    Scan *scan = &dispatch->scan;
    if (dispatch->current != PARSER_COUNT && ledger_refuses_joined_lines(&dispatch->ledger, scan))
        return;
    bool resembles = resembles_row(dispatch, dispatch->current);
    for (size_t i = 0; i < PARSER_COUNT && !resembles; i++)
        resembles = i != dispatch->current && resembles_row(dispatch, i);
    if (!resembles) {
        ledger_note_untaken(&dispatch->ledger, scan);
        return;
    }
    Str row = str_trim_right(scan_group(scan, "row"));
    bool is_shorter = row.size < scan->raw.size;
    set_line(scan, row);
    bool is_recovered = is_shorter && scan->text.size && offer_to_parsers(dispatch);
    /* A row that ends the file was cut, which its parser reports. */
    if (!is_recovered && !scan->unterminated)
        scan_bad_row(scan);
}

static void remember_prompt(Dispatch *dispatch) {
    Str start = str_head(dispatch->scan.text, sizeof dispatch->prompt - 1);
    str_put(dispatch->prompt, start);
    dispatch->prompt[start.size] = '\0';
    dispatch->scan.prompt = dispatch->prompt;
}

/* False where nobody wants the line, which must then be accounted for. */
static bool offer(Dispatch *dispatch, Str line, bool dirty) {
    Scan *scan = &dispatch->scan;
    Str bare = str_at(line, 0) == ' ' ? line : without_prefix(scan->matcher, line);
    scan->prefix = str_head(line, line.size - bare.size);
    if (str_starts_nocase(bare, "^c")) /* a terminal echoes the interrupt that ends a capture */
        bare = str_from(bare, strlen("^C"));
    set_line(scan, without_quotes(bare));
    /* A row may end in a name, so reading it cannot show whether a remark follows. */
    if (dirty && !scan->in_command && !names_command(scan->raw))
        set_line(scan, without_pointer(scan->raw));
    if (!scan->text.size)
        return true;
    if ((unsigned char)str_last(scan->raw) >= 0x80 && !scan->in_command)
        set_line(scan, without_remark(scan->matcher, scan->raw));
    LineKind kind = ledger_open_line(&dispatch->ledger, scan);
    if (kind == LINE_FIRST_LABELLED) {
        restart_parsers(dispatch);
        scan->first_capture = scan->log->captures.count = dispatch->ledger.labelled.first_capture;
    }
    if (kind != LINE_PLAIN)
        return true;
    if (is_prompt(scan->matcher, scan->text)) {
        restart_parsers(dispatch);
        remember_prompt(dispatch);
        scan->is_filtered = is_filter(scan->matcher, scan->text);
        return true;
    }
    bool is_first = dispatch->current == PARSER_COUNT;
    if (is_first && ledger_refuses_joined_lines(&dispatch->ledger, scan))
        return true;
    return offer_to_parsers(dispatch);
}

/* A progress bar ends in a carriage return, and the report may follow on the same line. */
static Str take_piece(Scan *scan, Str *rest, bool unterminated) {
    scan->unterminated = unterminated && str_index(*rest, '\r') == NOT_FOUND;
    return str_field(rest, '\r');
}

/* False where the line holds no markup. */
static bool repair(Dispatch *dispatch, Str line) {
    Buf *copy = &dispatch->repaired;
    copy->size = 0;
    buf_add(copy, line);
    copy->size = undo_markup(copy->at, copy->size, REPAIR_MARKUP);
    if (copy->size == line.size)
        return false;
    copy->size = strip_invisible(copy->at, copy->size);
    return true;
}

/* Offers the line as it is written. Only where that does not read is it repaired, and offered again. */
static void read_line(Dispatch *dispatch, Str line, bool dirty) {
    Scan *scan = &dispatch->scan;
    const char *error = scan->log->error.id;
    size_t bad_rows = scan->bad_row_count;
    bool is_taken = offer(dispatch, line, dirty);
    if (is_taken && scan->log->error.id == error && scan->bad_row_count == bad_rows)
        return;
    bool is_final = dispatch->repairs.is_trial || scan->log->refused || dispatch->ledger.labelled.is_refused;
    if (is_final || !repair(dispatch, line)) {
        if (!is_taken)
            account_for_line(dispatch);
        return;
    }
    if (!error)
        scan->log->error = (Problem){0};
    scan->bad_row_count = bad_rows;
    ledger_forget_line(&dispatch->ledger);
    bool unterminated = scan->unterminated;
    for (Str rest = buf_str(&dispatch->repaired); rest.size && !log_is_refused(scan->log);)
        if (!offer(dispatch, take_piece(scan, &rest, unterminated), true))
            account_for_line(dispatch);
}

/* A format that is markup gets the line as it stands. */
static bool offer_verbatim(Dispatch *dispatch, Str line) {
    set_line(&dispatch->scan, line);
    for (size_t i = 0; i < PARSER_COUNT && dispatch->scan.text.size; i++)
        if (PARSERS[i]->verbatim && offer_to(dispatch, i))
            return true;
    return false;
}

static void clean_and_read(Dispatch *dispatch, char *bytes, size_t size) {
    Scan *scan = &dispatch->scan;
    unsigned kinds = dispatch->repairs.kinds;
    size = strip_invisible(bytes, size);
    if (kinds & REPAIR_MARKUP) {
        if (offer_verbatim(dispatch, (Str){bytes, size}))
            return;
        size = strip_invisible(bytes, undo_markup(bytes, size, kinds));
    }
    if (kinds & REPAIR_COLOURS)
        size = strip_bare_colours(bytes, size);
    bool unterminated = scan->unterminated;
    for (Str rest = {bytes, size}; rest.size;) {
        read_line(dispatch, take_piece(scan, &rest, unterminated), true);
        if (rest.size && log_is_refused(scan->log))
            break;
    }
}

static void read_mail(Dispatch *dispatch, Str line) {
    Buf *mail = &dispatch->mail;
    if (!dispatch->mail_goes_on)
        mail->size = 0;
    else if (line.size)
        dispatch->line_parts++;
    dispatch->mail_goes_on = decode_quoted_printable(mail, line) && mail->size < LIMIT_LINE;
    if (!dispatch->mail_goes_on)
        clean_and_read(dispatch, mail->at, mail->size);
}

void dispatch_line(Dispatch *dispatch, char *bytes, size_t size, uint64_t number, bool dirty,
                   bool unterminated) {
    const Repairs *repairs = &dispatch->repairs;
    if (size && bytes[size - 1] == '\r') {
        size--;
        unterminated = false;
    }
    if (repairs->margin.end_mark)
        size -= common_end_size(&repairs->margin, (Str){bytes, size});
    if (repairs->margin.size || repairs->margin.is_line_number) {
        size_t margin = common_margin_size(&repairs->margin, (Str){bytes, size});
        bytes += margin;
        size -= margin;
    }
    if (!dispatch->mail_goes_on) {
        dispatch->scan.line = number;
        dispatch->line_parts = 1;
    }
    dispatch->scan.unterminated = unterminated;
    if (!dirty && !repairs->kinds)
        read_line(dispatch, (Str){bytes, size}, false);
    else if (repairs->kinds & REPAIR_MAIL)
        read_mail(dispatch, (Str){bytes, size});
    else
        clean_and_read(dispatch, bytes, size);
}

static bool expects_usual_row(const Dispatch *dispatch) {
    const Repairs *repairs = &dispatch->repairs;
    if (dispatch->current == PARSER_COUNT || !PARSERS[dispatch->current]->take_usual)
        return false;
    bool has_margin = repairs->margin.size || repairs->margin.is_line_number || repairs->margin.end_mark;
    return !repairs->kinds && !has_margin && ledger_is_in_report(&dispatch->ledger);
}

size_t dispatch_usual_lines(Dispatch *dispatch, Str lines, uint64_t *number) {
    if (!expects_usual_row(dispatch))
        return 0;
    Scan *scan = &dispatch->scan;
    Str rest = lines;
    scan->unterminated = false;
    scan->line = *number - 1;
    PARSERS[dispatch->current]->take_usual(scan, dispatch->states[dispatch->current], &rest);
    *number = scan->line + 1;
    if (rest.size < lines.size) {
        scan->raw = str_trim_lines_right(scan->raw);
        ledger_note_usual_rows(&dispatch->ledger, scan);
    }
    return lines.size - rest.size;
}

bool dispatch_takes_pieces(const Dispatch *dispatch, Str start) {
    bool in_markup = dispatch->current < PARSER_COUNT && PARSERS[dispatch->current]->verbatim;
    return str_at(start, 0) == '<' &&
           (in_markup || str_starts_nocase(start, "<?xml") || str_starts_nocase(start, "<svg"));
}

static bool holds_something(const Capture *capture) {
    return !capture->record_kind->is_empty(capture);
}

/* Rows without a title are the program's own output, beside a real report or where they are few. */
static bool is_noise(const Capture *capture, bool beside_report) {
    if (!capture->doubtful)
        return false;
    bool (*convinces)(const Capture *) = capture->record_kind->convinces;
    return beside_report || !convinces || !convinces(capture);
}

static void drop_empty_captures(Log *log) {
    bool has_report = false;
    VEC_EACH(i, log->captures)
        has_report = has_report || (!log->captures.at[i]->doubtful && holds_something(log->captures.at[i]));
    size_t kept = 0;
    VEC_EACH(i, log->captures) {
        Capture *capture = log->captures.at[i];
        if (is_noise(capture, has_report))
            continue;
        if (holds_something(capture) && !log->refused)
            log->captures.at[kept++] = capture;
        else if (capture->failure)
            log->unknown = (Problem){"refused-workload", capture->failure->text, capture->failure->line};
        else if (!log->unknown.id)
            log->unknown = (Problem){"no-report", "", capture->origin->line};
    }
    log->captures.count = kept;
    if (kept || log->refused)
        log->unknown = (Problem){0};
}

void dispatch_finish(Dispatch *dispatch) {
    Scan *scan = &dispatch->scan;
    if (dispatch->mail_goes_on) {
        scan->unterminated = true;
        clean_and_read(dispatch, dispatch->mail.at, dispatch->mail.size);
    }
    finish_parsers(dispatch);
    drop_empty_captures(scan->log);
    ledger_close(&dispatch->ledger, scan);
    buf_free(&dispatch->mail);
    buf_free(&dispatch->repaired);
    buf_free(&scan->scratch);
    arena_free(dispatch->arena);
}
