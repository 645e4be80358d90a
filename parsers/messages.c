/* What the profilers and the shell say around the reports: failures and refusals. */
#include "parsers.h"
#include "records/tally.h"

/* The program's own `error:` lines look the same, so only DevKit's phrases count. */
static const char DEVKIT_FAILURE[] = "^error: (?:data )?collect(?:ion)? fail"
                                     "|^\\[?error\\]?:?\\s.*(?:the collection (?:ends|fail)"
                                     "|(?:program|application|workload) exit(?:s|ed) abnormally"
                                     "|failed to (?:start|launch) the (?:application|workload)"
                                     "|Pmu(?:Open|Enable|Read|Collect)\\b)";
/* perf names the signal that ended its program. Interrupt and Terminated are the usual ways to stop. */
static const char SIGNAL[] =
    "^(?<program>\\S+): (?:Segmentation fault|Aborted|Killed|Bus error|Illegal instruction|"
    "Floating point exception|Trace/breakpoint trap)$";
static const char REFUSAL[] =
    "(?:(?:tweaking|adjusting|check) \\S*perf_event_paranoid|perf_event_paranoid setting is|Access to "
    "performance monitoring|No permission to enable"
    "|may not have permission to collect)(*:refused-permission)"
    "|(?:event syntax error|Cannot find (?:PMU|metric)|Unable to find (?:PMU|event)"
    "|invalid or unsupported event|event is not supported|doesn't support sampling"
    "|does not support topdown|topdown metric groups aren't present"
    "|top down event configuration requires)(*:refused-event)"
    "|(?:(?:perf|devkit): (?:command )?not found|perf not found for kernel)(*:refused-missing-tool)"
    "|has no samples(*:refused-no-samples)"
    "|^(?:failed to open \\S*\\.data|incompatible file format|Usage: perf )(*:refused-command)"
    "|^Workload failed:(*:refused-workload)";

/* Refusals stand near the top, and a long file of something else should be cheap to pass over. */
enum { LAST_REFUSAL_LINE = 10000 };

typedef struct {
    uint64_t line;
    const char *text, *program;
} Failure;

typedef struct {
    VEC(Failure) failures;
} Messages;

static void note_failure(Scan *scan, Messages *messages, const char *program) {
    enum { MOST_FAILURES = 100 };
    if (messages->failures.count < MOST_FAILURES)
        *VEC_ADD(scan->log->arena, messages->failures) =
            (Failure){scan->line, scan_keep(scan, str_head(scan->raw, 400)), program};
}

static bool may_be_signal(Str text) {
    return str_last(str_word(&text)) == ':' && text.size < 30 && str_at(text, 0) >= 'A' &&
           str_at(text, 0) <= 'T';
}

static bool may_be_refusal(const Scan *scan) {
    const Log *log = scan->log;
    bool is_sentence = *scan->text.at != '#' && str_index(scan->text, ' ') != NOT_FOUND;
    return is_sentence && !log->unknown.id && !log->captures.count && scan->line <= LAST_REFUSAL_LINE;
}

/* The line with its log level, which may be DevKit's own. */
static Str with_level(const Scan *scan) {
    size_t level = str_find(scan->prefix, "ERROR");
    if (level == NOT_FOUND || str_starts_nocase(scan->text, "error"))
        return scan->text;
    const char *start = scan->prefix.at + level;
    return (Str){start, (size_t)(scan->text.at + scan->text.size - start)};
}

static bool is_devkit_failure(Scan *scan) {
    Str text = with_level(scan);
    bool is_error = str_starts_nocase(text, "error") || str_starts_nocase(text, "[error");
    return is_error && matcher_find(scan->matcher, DEVKIT_FAILURE, text);
}

/* No message is taken, since it may stand in the middle of a report. */
static bool take(Scan *scan, void *state) {
    Str text = scan->text;
    if (text.size < 10 || text.size > 1024 || is_digit(*text.at))
        return false;
    if (is_devkit_failure(scan)) {
        note_failure(scan, state, NULL);
    } else if (may_be_signal(text) && scan_match(scan, SIGNAL)) {
        note_failure(scan, state, scan_keep(scan, scan_group(scan, "program")));
    } else if (may_be_refusal(scan) && scan_match(scan, REFUSAL)) {
        scan->log->unknown = (Problem){.id = scan_keep(scan, str(matcher_mark(scan->matcher))),
                                       .detail = scan_keep(scan, str_head(text, 120)),
                                       .line = scan->line};
    }
    return false;
}

static bool is_about(const Failure *failure, const Capture *capture) {
    if (!failure->program)
        return str_starts_nocase(str(capture->kind), "devkit");
    return capture->record_kind == &COUNTERS_RECORD &&
           (!capture->command || strstr(capture->command, failure->program));
}

/* A failure is printed before its report; with the two streams joined, DevKit's may come after. */
static Capture *find_owner(const Scan *scan, const Failure *failure) {
    Capture *earlier = NULL;
    for (size_t i = scan->first_capture; i < scan->log->captures.count; i++) {
        Capture *capture = scan->log->captures.at[i];
        if (!is_about(failure, capture))
            continue;
        if (capture->origin->line > failure->line)
            return capture;
        earlier = capture;
    }
    return failure->program ? NULL : earlier;
}

static void finish(Scan *scan, void *state) {
    const Messages *messages = state;
    VEC_EACH(i, messages->failures) {
        const Failure *failure = &messages->failures.at[i];
        Capture *owner = find_owner(scan, failure);
        if (owner && !owner->failure)
            owner->failure = origin_new(owner, failure->line, str(failure->text));
        else if (!owner && !failure->program)
            scan->log->unknown =
                (Problem){.id = "refused-workload", .detail = failure->text, .line = failure->line};
    }
}

const Parser MESSAGES_PARSER = {
    .name = "messages",
    .state_size = sizeof(Messages),
    .take = take,
    .finish = finish,
};
