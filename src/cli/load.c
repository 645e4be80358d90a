/* From the paths on a command line to a result: by diagnosing logs, or by reading one that was saved. */
#include "base/path.h"
#include "cli/batch/group.h"
#include "cli/saved.h"
#include "cli/session.h"
#include "measure/isa/digest.h"
#include "records/limits.h"
#include "records/secrets.h"

#include <errno.h>
#include <unistd.h>

/* Protects the file, and complains of its error. False where it has one. */
static bool accept_json_file(Session *session, const Log *log) {
    const Problem *error = &log->error;
    output_protect(session, log->device, log->inode);
    return !error->id || session_fail(session, log->path, error->line, error->id, error->detail);
}

typedef struct {
    Session *session;
    Str text;
} JsonFile;

static void read_json_file(void *context, Source *source, Log *log) {
    JsonFile *file = context;
    if (log->named)
        file->text = read_json_text(file->session->arena, source, LIMIT_JSON_BYTES, log);
    else
        log_fail(log, 0, "name-the-member", "");
}

static bool finish_json_file(void *context, Log *log) {
    JsonFile *file = context;
    log->error = log_error(log) ? *log_error(log) : log->error;
    bool is_good = accept_json_file(file->session, log);
    if (!is_good)
        file->text = (Str){0};
    log_free(log);
    return is_good;
}

Str load_json_text(Session *session, const char *path) {
    JsonFile file = {.session = session};
    Reader reader = {.divert = read_json_file, .divert_context = &file};
    read_file(&reader, path, true, (LogSink){.take = finish_json_file, .context = &file});
    return file.text;
}

typedef struct {
    Session *session;
    Reader reader;
    const char *kind;
    bool is_saved;
    json_t *saved;
} Loading;

/* A pipe cannot be opened again, so the choice is made while it is read. */
static void read_log_or_result(void *context, Source *source, Log *log) {
    Loading *loading = context;
    if (!log->named || !looks_saved(source->ahead)) {
        read_text(&loading->reader, source, log);
        return;
    }
    loading->is_saved = true;
    json_decref(loading->saved);
    loading->saved = read_saved_result(source, loading->kind, log);
}

/* An earlier release saved command lines with their passwords: as such, and in the lines that it quoted. */
/* NOLINTNEXTLINE(misc-no-recursion): jansson bounds the depth of what it reads */
static void mask_commands(Arena *arena, json_t *json) {
    JSON_EACH(item, json)
        mask_commands(arena, item);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        const char *text = json_string_value(value);
        bool is_quoted_command = text && str_all_digits(str(key)) && may_hold_command(str(text));
        if (is_quoted_command || (text && str_ends_nocase(str(key), "command")))
            json_string_set(value, secrets_mask(arena, str(text)));
        else
            mask_commands(arena, value);
    }
}

static json_t *accept_saved(Loading *loading, const Logs *logs) {
    for (size_t i = 0; i < logs->count; i++) {
        if (same_text(logs->at[i]->error.id, "no-logs") || accept_json_file(loading->session, logs->at[i]))
            continue;
        json_decref(loading->saved);
        return NULL;
    }
    mask_commands(loading->session->arena, loading->saved);
    return loading->saved;
}

/* A file, a directory, a place in an archive, or the name that batch gives a run. */
static void read_operand(Loading *loading, const char *path, Logs *logs) {
    Logs found = {0};
    read_run(&loading->reader, path, &found);
    bool is_label = found.count && found.at[0]->named && may_name_label(found.at[0]) &&
                    read_labelled_run(&loading->reader, path, logs);
    if (!is_label)
        logs_move(logs, &found);
    logs_free(&found);
}

/* The one path, or the directory that holds them all. */
static const char *run_name(Arena *arena, const char *const *paths, size_t count) {
    Str name = str(paths[0]);
    for (size_t i = 1; i < count; i++)
        while (name.size && !path_within(str(paths[i]), name))
            name = str_dirname(name);
    while (name.size > 1 && str_last(name) == '/')
        name.size--;
    return name.size ? str_copy(arena, name) : ".";
}

/* Complains of each input of a run's result that is an error. */
static void complain_of_inputs(Session *session, const json_t *run) {
    JSON_EACH(input, get(run, "inputs")) {
        JSON_EACH(note, get(input, "notes"))
            session_tell(get_text(input, "path"), 0, get_text(note, "message"));
        if (!get(input, "error"))
            continue;
        session_tell(get_text(input, "path"), (uint64_t)known_or(get_number(input, "line"), 0),
                     get_text(input, "error"));
        session->status = EXIT_ERROR;
    }
}

static json_t *diagnose(Session *session, Logs *logs, const char *name) {
    for (size_t i = 0; i < logs->count; i++) {
        const Log *log = logs->at[i];
        if (log->named || log->captures.count || log_error(log) || log->is_member || log->kept)
            output_protect(session, log->device, log->inode);
    }
    json_allocate_in(session->arena);
    json_t *result = json_leave_to_arena(result_of_run(&session->method, &session->words, logs, name, false));
    json_allocate_in(NULL);
    complain_of_inputs(session, result);
    if (!result_has_data(result) && session->status != EXIT_ERROR)
        session_fail(session, name, 0, "no-logs", "");
    return result;
}

json_t *load_result(Session *session, const char *const *paths, size_t count, const char *kind) {
    Matcher *matcher = matcher_new();
    Digester *digester = digester_new();
    Loading loading = {.session = session,
                       .reader = reader_open(session->options.encoding, matcher, digest_listing, digester),
                       .kind = kind};
    loading.reader.divert = count == 1 ? read_log_or_result : NULL;
    loading.reader.divert_context = &loading;
    workshop_attach(session->workshop, &loading.reader);
    Logs logs = {0};
    for (size_t i = 0; i < count; i++)
        read_operand(&loading, paths[i], &logs);
    json_t *result = NULL;
    if (loading.is_saved) {
        result = accept_saved(&loading, &logs);
    } else {
        logs_sort(&logs);
        workshop_read_recordings(&loading.reader, &logs);
        result = diagnose(session, &logs, run_name(session->arena, paths, count));
    }
    logs_free(&logs);
    reader_close(&loading.reader);
    digester_free(digester);
    matcher_free(matcher);
    return result;
}

/* Whether the path exists, or leads into a file. */
static bool is_reachable(const char *path) {
    return access(path, F_OK) == 0 || errno == ENOTDIR;
}

Texts paths_of_operand(Session *session, const char *operand) {
    Texts parts = {0};
    bool are_all_reachable = true;
    for (Str rest = str(operand); rest.size;) {
        *VEC_ADD(session->arena, parts) = str_copy(session->arena, str_field(&rest, ','));
        are_all_reachable = are_all_reachable && is_reachable(VEC_LAST(parts));
    }
    /* In case.zip/a,b the comma is part of a name, and in case.zip/a,case.zip/b it is not. */
    const char *directory = str_copy(session->arena, str_dirname(str(operand)));
    bool has_real_directory = strchr(directory, ',') && access(directory, F_OK) == 0;
    bool is_one_name = !are_all_reachable && (is_reachable(operand) || has_real_directory);
    if (parts.count && access(operand, F_OK) != 0 && !is_one_name)
        return parts;
    Texts whole = {0};
    *VEC_ADD(session->arena, whole) = operand;
    return whole;
}
