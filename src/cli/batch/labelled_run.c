/* The way back from a name that batch made of a directory and a label to the files of that run. */
#include "cli/batch/group.h"
#include "records/limits.h"

typedef struct {
    Arena *arena;
    const Labeller *labeller;
    Str label;
    bool has_label; /* some file has it, and is named like a log or was understood */
    Logs logs;      /* the files that may belong to the run */
    Map members;    /* the paths of those that do, where batch would split them further */
} Search;

static bool has_label(const Search *search, const char *path) {
    Label plain = label_of(search->arena, search->labeller, path, false);
    Label with_topics = label_of(search->arena, search->labeller, path, true);
    return !plain.is_archive &&
           (str_equal(str(plain.text), search->label) || str_equal(str(with_topics.text), search->label));
}

static bool may_belong(void *context, const char *path) {
    const Search *search = context;
    return has_label(search, path) || label_of(search->arena, search->labeller, path, false).is_shared;
}

static bool keep(void *context, Log *log) {
    Search *search = context;
    bool is_log = log->captures.count || same_text(log->unknown.id, "perf-data") ||
                  label_of(search->arena, search->labeller, log->path, false).is_log;
    search->has_label |= is_log && has_label(search, log->path);
    logs_add(&search->logs, log);
    return search->logs.count <= LIMIT_RUN_FILES && search->logs.bytes <= LIMIT_RUN_BYTES;
}

static void note_run(void *context, const char *name, const Logs *logs) {
    Search *search = context;
    if (!str_equal(str_basename(str(name)), search->label))
        return;
    for (size_t i = 0; i < logs->count; i++)
        map_put(search->arena, &search->members, str(logs->at[i]->path), i);
}

static void move_members(Search *search, Logs *logs) {
    for (size_t i = 0; i < search->logs.count; i++) {
        Log *log = search->logs.at[i];
        if (!search->members.count || map_get(&search->members, str(log->path)) != NOT_FOUND)
            logs_add(logs, log);
        else
            log_free(log);
    }
    search->logs.count = 0;
}

static const char *directory_of(Arena *arena, Str path) {
    if (str_index(path, '/') == NOT_FOUND)
        return ".";
    Str directory = str_dirname(path);
    while (str_last(directory) == '/')
        directory.size--;
    return directory.size ? str_copy(arena, directory) : "/";
}

bool may_name_label(const Log *log) {
    return log->is_absent || log->is_program;
}

bool read_labelled_run(Reader *reader, const char *name, Logs *logs) {
    Arena *arena = arena_new();
    Search search = {.arena = arena, .labeller = labeller_new(arena), .label = str_basename(str(name))};
    bool is_whole = search.label.size && read_files_in(reader, directory_of(arena, str(name)),
                                                       (FileFilter){.wants = may_belong, .context = &search},
                                                       (LogSink){.take = keep, .context = &search});
    if (search.has_label && is_whole) {
        logs_sort(&search.logs);
        each_run(search.labeller, &search.logs, BUNDLE_LABEL, note_run, &search);
        move_members(&search, logs);
    } else if (search.has_label) {
        Log *log = log_new(name, true);
        log_fail(log, 0, "too-many-files", "");
        logs_add(logs, log);
    }
    logs_free(&search.logs);
    arena_free(arena);
    return search.has_label;
}
