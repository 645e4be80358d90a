/* Splits a stream into lines, in bounded memory. */
#include "input/text.h"
#include "input/clean.h"
#include "input/dispatch.h"
#include "records/limits.h"

#include <stdlib.h>

enum { READ_SIZE = 1 << 16, BLOCK_SIZE = LIMIT_LINE + 2 * READ_SIZE, MOSTLY_USUAL = 16 };

Reader reader_open(const char *encoding, Matcher *matcher, ListingDigest *digest, void *digest_context) {
    return (Reader){encoding, digest, digest_context, matcher, .block = checked_realloc(NULL, BLOCK_SIZE)};
}

void reader_close(Reader *reader) {
    free(reader->block);
    reader->block = NULL;
}

typedef struct {
    Dispatch *dispatch;
    Log *log;
    char line_end;
    uint64_t number, dispatched;
    size_t skipped; /* bytes of an overlong line so far */
} Splitter;

static void refuse_line(Splitter *splitter, char *block) {
    log_fail(splitter->log, splitter->number, "long-line", "1 MiB");
    dispatch_line(splitter->dispatch, block, 0, splitter->number, false, false);
}

static bool is_too_long(const Splitter *splitter, Str line) {
    if (splitter->skipped)
        return true;
    return line.size > LIMIT_LINE && !dispatch_takes_pieces(splitter->dispatch, line);
}

/* Some programs write a whole SVG on one line. Dispatches such a line up to its last tag, and gives how much.
 */
static size_t dispatch_piece(Splitter *splitter, char *at, size_t size) {
    Str line = {at, size};
    if (size <= LIMIT_LINE || is_too_long(splitter, line))
        return 0;
    size_t piece = str_last_index(line, '<');
    dispatch_line(splitter->dispatch, at, piece, splitter->number, true, false);
    return piece;
}

/* Dispatches the whole lines of the block, and returns the size of what is left at its start. */
static size_t split(Splitter *splitter, char *block, size_t size, size_t searched) {
    Log *log = splitter->log;
    char *at = block, *end = block + size;
    char *stop = memchr(at + searched, splitter->line_end, size - searched);
    /* Where parsers take nearly all lines by their short cut, only the others need a look. */
    bool looks_at_each = splitter->number / MOSTLY_USUAL > splitter->dispatched;
    bool dirty = stop && !looks_at_each && needs_cleaning((Str){block, size});
    while (stop && !log->refused) {
        if (looks_at_each)
            dirty = needs_cleaning((Str){at, (size_t)(stop - at)});
        if (is_too_long(splitter, (Str){at, (size_t)(stop - at)}))
            refuse_line(splitter, block);
        else
            dispatch_line(splitter->dispatch, at, (size_t)(stop - at), splitter->number, dirty, false);
        splitter->skipped = 0;
        splitter->number++;
        if (++splitter->dispatched % 64 == 0 && log_is_refused(log))
            break;
        at = stop + 1;
        at += dispatch_usual_lines(splitter->dispatch, (Str){at, (size_t)(end - at)}, &splitter->number);
        stop = memchr(at, splitter->line_end, (size_t)(end - at));
    }
    at += dispatch_piece(splitter, at, (size_t)(end - at));
    size_t left = (size_t)(end - at);
    if (splitter->skipped || left > LIMIT_LINE) {
        splitter->skipped += left;
        return 0;
    }
    if (at != block)
        memmove(block, at, left);
    return left;
}

/* Old Macs end lines in a carriage return. So does a progress bar, which a long file may start with. */
static char line_end_of(Str start, bool is_whole) {
    bool has_only_returns = str_index(start, '\n') == NOT_FOUND && str_index(start, '\r') != NOT_FOUND;
    return is_whole && has_only_returns ? '\r' : '\n';
}

/* A saved result and a page quote whole lines of their logs. */
static bool is_own_report(Matcher *matcher, Str start) {
    static const char OWN[] =
        "^(?s)(?:\\s*+\\{(?=.*?\"format\"\\s*:\\s*\\d).*?\"kind\"\\s*:\\s*\"(?:run|compare|scale|summary)\""
        "|<!doctype html>.*?tdcheck)";
    str_skip_nocase(&start, "\xef\xbb\xbf");
    start = str_head(start, 4096);
    bool may_be_result = str_at(start, 0) == '{' && str_find(start, "\"format\"") != NOT_FOUND;
    return (may_be_result || str_starts_nocase(start, "<!")) && matcher_find(matcher, OWN, start);
}

static size_t drop_second_copy(const Reader *reader, Str file, Log *log) {
    size_t size = first_copy_size(reader->matcher, file);
    if (size < file.size)
        log_note(log, "pasted-twice", "");
    return size;
}

void read_lines(Reader *reader, Source *source, Log *log) {
    Splitter splitter = {.dispatch = dispatch_new(reader, log), .log = log, .number = 1};
    size_t left = 0;
    ssize_t got = 0;
    while (!log->refused && splitter.skipped < LIMIT_ENDLESS_LINE &&
           (got = source_read(source, reader->block + left, READ_SIZE)) > 0) {
        Str block = {reader->block, (size_t)got};
        bool is_first = !splitter.line_end;
        if (is_first && is_own_report(reader->matcher, block)) {
            log->unknown = (Problem){.id = "own-report", .detail = ""};
            break;
        }
        if (is_first) {
            if (source->ended)
                block.size = drop_second_copy(reader, block, log);
            splitter.line_end = line_end_of(block, source->ended);
            Repairs repairs = repairs_choose(reader, block);
            dispatch_set_repairs(splitter.dispatch, &repairs);
        }
        left = split(&splitter, reader->block, left + block.size, left);
    }
    if (splitter.skipped)
        refuse_line(&splitter, reader->block);
    else if (left && !log->refused)
        dispatch_line(splitter.dispatch, reader->block, left, splitter.number, true, true);
    if (got < 0)
        log_fail(log, 0, source->error_id, source->error_detail);
    if (log->refused)
        log->error.line = splitter.number - 1;
    dispatch_finish(splitter.dispatch);
}
