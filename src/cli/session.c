#include "cli/session.h"

#include "input/source.h"
#include "records/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

void session_tell(const char *subject, uint64_t line, const char *text) {
    Buf message = {0};
    buf_puts(&message, "tdcheck: ");
    add_visible(&message, str(subject));
    if (line)
        buf_printf(&message, ":%" PRIu64, line);
    buf_puts(&message, subject ? ": " : "");
    add_visible(&message, str(text));
    buf_putc(&message, '\n');
    fputs(buf_text(&message), stderr);
    buf_free(&message);
}

bool session_fail(Session *session, const char *subject, uint64_t line, const char *id, const char *detail) {
    Arena *arena = arena_new();
    session_tell(subject, line, problem_text(arena, &session->words, &(Problem){id, detail, line}));
    arena_free(arena);
    session->status = EXIT_ERROR;
    return false;
}

void session_judge(Session *session, int worst) {
    if (worst >= session->options.fail_on && session->status < EXIT_FINDING)
        session->status = EXIT_FINDING;
}

static bool fail_on_rules(Session *session, const RuleError *error) {
    const char *text = problem_text(session->arena, &session->words, &(Problem){error->id, error->detail, 0});
    const char *separator = *error->place ? ": " : "";
    session_tell(error->path, error->line,
                 str_format(session->arena, "%s%s%s", error->place, separator, text));
    session->status = EXIT_ERROR;
    return false;
}

static bool load_changed_rules(Session *session) {
    const Options *options = &session->options;
    RuleFile *files = NEW_ARRAY(session->arena, RuleFile, options->rule_files.count);
    VEC_EACH(i, options->rule_files) {
        files[i] = (RuleFile){options->rule_files.at[i], load_json_text(session, options->rule_files.at[i])};
        if (!files[i].text.at)
            return false;
    }
    RuleError error = {0};
    session->loaded = ruleset_load(files, options->rule_files.count, &error);
    if (!session->loaded)
        return fail_on_rules(session, &error);
    if (is_known(options->threshold))
        ruleset_set_threshold(session->loaded, NAME("regression"), options->threshold);
    VEC_EACH(i, options->ignored)
        if (!ruleset_ignore(session->loaded, options->ignored.at[i]))
            return session_fail(session, "--ignore", 0, "rule-unknown-rule", options->ignored.at[i]);
    return true;
}

/* The rules that the build laid out cannot be changed, and lack the text that `explain` quotes. */
static bool needs_loader(const Options *options) {
    bool changes_rules = options->rule_files.count || options->ignored.count || is_known(options->threshold);
    return changes_rules || same_text(options->command, "explain");
}

static bool load_rules(Session *session) {
    if (needs_loader(&session->options) && !load_changed_rules(session))
        return false;
    RuleError error = {0};
    session->ruleset = session->loaded ? session->loaded : ruleset_built_in(&error);
    if (session->ruleset)
        session->catalog = catalog_load(session->ruleset, &error);
    return session->catalog || fail_on_rules(session, &error);
}

static bool fail_on_cpu(Session *session) {
    Buf names = {0};
    VEC_EACH(i, session->catalog->chips)
        buf_join(&names, ", ", session->catalog->chips.at[i].id);
    return session_fail(session, str_format(session->arena, "--cpu %s", session->options.cpu), 0,
                        "bad-choice", buf_finish(&names, session->arena));
}

Guard *session_guard(Session *session) {
    if (!session->guard) {
        session->guard = NEW(session->arena, Guard);
        guard_start(session->guard);
    }
    return session->guard;
}

static bool complain_of_symbols(void *session, Log *log) {
    session_fail(session, log->path, 0, log->error.id, log->error.detail);
    log_free(log);
    return true;
}

static bool open_workshop(Session *session) {
    const Options *options = &session->options;
    if (!options->perf)
        return !options->symbols.count || session_fail(session, "--symbols", 0, "needs-perf", "");
    Guard *guard = session_guard(session);
    pthread_mutex_lock(&guard->lock);
    session->workshop = workshop_open(
        (Patience){.seconds = LIMIT_PERF_SECONDS, .seconds_per_mib = LIMIT_PERF_SECONDS_PER_MIB});
    int error = errno;
    guard->folder =
        session->workshop ? str_copy(session->arena, str(workshop_folder(session->workshop))) : NULL;
    pthread_mutex_unlock(&guard->lock);
    if (!session->workshop)
        return session_fail(session, "--perf", 0, "no-temporary-space", strerror(error));
    VEC_EACH(i, options->symbols)
        workshop_add_symbols(session->workshop, options->symbols.at[i],
                             (LogSink){.take = complain_of_symbols, .context = session});
    for (size_t i = 0; i < workshop_symbols(session->workshop)->count; i++) {
        const Log *log = workshop_symbols(session->workshop)->at[i];
        output_protect(session, log->device, log->inode);
    }
    return true;
}

bool session_load(Session *session) {
    const Options *options = &session->options;
    if (options->encoding && !encoding_exists(options->encoding))
        return session_fail(session, "--encoding", 0, "unknown-encoding", options->encoding);
    if (!open_workshop(session))
        return false;
    json_allocate_in(session->arena);
    bool is_loaded = load_rules(session);
    json_allocate_in(NULL);
    if (!is_loaded)
        return false;
    const Chip *chip = options->cpu ? catalog_chip(session->catalog, options->cpu) : NULL;
    session->method = (Method){.ruleset = session->ruleset,
                               .catalog = session->catalog,
                               .records = RECORD_TABLE,
                               .chip = chip,
                               .peak_bandwidth = options->peak_bandwidth,
                               .no_skid = options->no_skid,
                               .skips_derivations = options->format == FORMAT_TEXT && !options->verbose};
    return chip || !options->cpu || fail_on_cpu(session);
}

void session_close(Session *session) {
    workshop_close(session->workshop);
    if (session->guard)
        guard_stop(session->guard);
    ruleset_free(session->loaded);
    catalog_free(session->catalog);
    arena_free(session->arena);
}

Style session_style(const Session *session) {
    enum { NARROWEST = 60, WIDEST = 100 };
    const Options *options = &session->options;
    struct winsize window = {0};
    bool is_terminal = !options->output && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0;
    bool wants_colour = is_terminal && !str(getenv("NO_COLOR")).size && !same_text(getenv("TERM"), "dumb");
    return (Style){.words = &session->words,
                   .verbose = options->verbose,
                   .colour = options->colour == COLOUR_AUTO ? wants_colour : options->colour == COLOUR_ALWAYS,
                   .width = window.ws_col ? (size_t)fmin(fmax(window.ws_col, NARROWEST), WIDEST) : WIDEST};
}
