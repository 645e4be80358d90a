/* Grouping by what was read: logs that repeat a measurement under different labels are different runs. */
#include "cli/batch/group.h"
#include "labelled.h"
#include "measure/event_names.h"
#include "records/machine.h"
#include "records/manifest.h"
#include "records/record.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const Labeller *labeller;
    BundleKind kind;
    RunVisitor *visit;
    void *context;
    Log *machine; /* the one without a label, which describes every run that has none of its own */
} Splitting;

/* For each measurement, the first log that holds it. */
typedef struct {
    Overlap overlap; /* first, so that its functions can find the rest */
    Arena *arena;
    const Labelled *logs;
    size_t log; /* the one that is being noted */
    const RecordKind *kind;
    Map holders;
    Buf key;
    bool is_repeated;
} Measurements;

static void note(Overlap *overlap, Str name) {
    Measurements *seen = (Measurements *)overlap;
    seen->key.size = 0;
    buf_puts(&seen->key, seen->kind->name);
    buf_putc(&seen->key, ':');
    buf_add(&seen->key, name);
    size_t holder = map_get(&seen->holders, buf_str(&seen->key));
    if (holder == NOT_FOUND)
        map_put(seen->arena, &seen->holders, buf_str(&seen->key), seen->log);
    else if (!same_text(seen->logs[holder].label, seen->logs[seen->log].label))
        seen->is_repeated = true;
}

static bool has_one_kind(const Labelled *logs, size_t count) {
    const RecordKind *first = NULL;
    for (size_t i = 0; i < count; i++) {
        VEC_EACH(j, logs[i].log->captures) {
            const RecordKind *kind = logs[i].log->captures.at[j]->record_kind;
            if (!kind->overlaps)
                continue;
            if (first && kind != first)
                return false;
            first = kind;
        }
    }
    return true;
}

typedef enum { ANY_OVERLAP, BY_TOPIC, BESIDE_COUNTS } Repetition;

static bool repeats(const Splitting *splitting, const Labelled *logs, size_t count, Repetition how) {
    Measurements seen = {
        .overlap = {.is_only_kind = has_one_kind(logs, count), .is_time_event = is_time_event, .note = note},
        .arena = splitting->arena,
        .logs = logs,
    };
    for (; seen.log < count && !seen.is_repeated; seen.log++) {
        const Log *log = logs[seen.log].log;
        VEC_EACH(i, log->captures) {
            seen.kind = log->captures.at[i]->record_kind;
            void (*name_measurements)(const Capture *, Overlap *) =
                how == BY_TOPIC ? seen.kind->repeats : seen.kind->overlaps;
            if (name_measurements && !(how == BESIDE_COUNTS && seen.kind->is_tally))
                name_measurements(log->captures.at[i], &seen.overlap);
        }
    }
    buf_free(&seen.key);
    return seen.is_repeated;
}

static int by_label(const void *left, const void *right) {
    const Labelled *a = left, *b = right;
    int order = strcmp(a->label, b->label);
    return order ? order : strcmp(a->log->path, b->log->path);
}

/* Labels and sorts the logs, and says whether their labels make them several runs. */
static bool splits(const Splitting *splitting, Labelled *logs, size_t count, bool by_topic) {
    for (size_t i = 0; i < count; i++)
        logs[i].label = label_of(splitting->arena, splitting->labeller, logs[i].log->path, by_topic).text;
    qsort(logs, count, sizeof *logs, by_label);
    return !same_text(logs[0].label, logs[count - 1].label) &&
           repeats(splitting, logs, count, by_topic ? BY_TOPIC : ANY_OVERLAP);
}

static size_t with_first_label(const Labelled *logs, size_t count) {
    size_t end = 1;
    while (end < count && same_text(logs[end].label, logs[0].label))
        end++;
    return end;
}

static size_t count_captures(const Log *log, const RecordKind *kind) {
    size_t count = 0;
    VEC_EACH(i, log->captures)
        if (log->captures.at[i]->record_kind == kind)
            count++;
    return count;
}

static size_t count_in_all(const Logs *logs, const RecordKind *kind) {
    size_t count = 0;
    for (size_t i = 0; i < logs->count; i++)
        count += count_captures(logs->at[i], kind);
    return count;
}

static bool measures_something(const Log *log) {
    return log->captures.count > count_captures(log, &MACHINE_RECORD);
}

/* Where nothing was understood, a file that is named like a log is a capture that went wrong. */
static bool is_run(const Splitting *splitting, const Logs *logs) {
    bool has_error = false;
    for (size_t i = 0; i < logs->count; i++)
        if (measures_something(logs->at[i]))
            return true;
    for (size_t i = 0; i < logs->count; i++) {
        Log *log = logs->at[i];
        log->named |= same_text(log->unknown.id, "perf-data")
                          ? splitting->kind == BUNDLE_DIRECTORY
                          : label_of(splitting->arena, splitting->labeller, log->path, false).is_log;
        has_error |= log_error(log) != NULL;
    }
    return has_error;
}

static const char *name_of(const Splitting *splitting, const char *path, const char *label) {
    if (splitting->kind == BUNDLE_ALONE)
        return path;
    Str directory = str_head(str(path), str_last_index(str(path), '/') + 1);
    if (*label)
        return str_format(splitting->arena, "%.*s%s", STR_ARGS(directory), label);
    return directory.size
               ? str_copy(splitting->arena, str_head(directory, directory.size - (directory.size > 1)))
               : ".";
}

static int by_path(const void *a, const void *b) {
    return strcmp((*(Log *const *)a)->path, (*(Log *const *)b)->path);
}

static void visit_run(const Splitting *splitting, const Labelled *labelled, size_t count, const char *label) {
    Logs logs = {.at = NEW_ARRAY(splitting->arena, Log *, count + 1), .count = count};
    for (size_t i = 0; i < count; i++)
        logs.at[i] = labelled[i].log;
    const char *name = is_run(splitting, &logs) ? name_of(splitting, logs.at[0]->path, label) : NULL;
    if (name && splitting->machine && !count_in_all(&logs, &MACHINE_RECORD))
        logs.at[logs.count++] = splitting->machine;
    qsort((void *)logs.at, logs.count, sizeof(Log *), by_path);
    splitting->visit(splitting->context, name, &logs);
}

/* Runs may be named after their topics, as in memory.topdown.log and branch.topdown.log. */
static void visit_topics(const Splitting *splitting, Labelled *logs, size_t count, const char *label) {
    if (!splits(splitting, logs, count, true)) {
        visit_run(splitting, logs, count, label);
        return;
    }
    for (size_t start = 0, size = 0; start < count; start += size) {
        size = with_first_label(&logs[start], count - start);
        visit_run(splitting, &logs[start], size, logs[start].label);
    }
}

static Log *shared_machine(const Labelled *logs, size_t count) {
    for (size_t i = 0; i < count && !*logs[i].label; i++) {
        Log *log = logs[i].log;
        if (log->captures.count && !measures_something(log) && !log_error(log))
            return log;
    }
    return NULL;
}

static void visit_labels(Splitting *splitting, Labelled *logs, size_t count) {
    if (splits(splitting, logs, count, false))
        splitting->kind = BUNDLE_LABEL;
    if (splitting->kind == BUNDLE_LABEL && are_event_groups(splitting->arena, logs, count) &&
        !repeats(splitting, logs, count, BESIDE_COUNTS)) {
        visit_run(splitting, logs, count, "");
        return;
    }
    splitting->machine = shared_machine(logs, count);
    /* Files that were picked by name may be some of their directory's. */
    bool is_picked = logs[0].log->named && with_first_label(logs, count) == count;
    if (splitting->kind != BUNDLE_LABEL && !is_picked) {
        visit_topics(splitting, logs, count, "");
        return;
    }
    for (size_t start = 0, size = 0; start < count; start += size) {
        size = with_first_label(&logs[start], count - start);
        visit_topics(splitting, &logs[start], size, logs[start].label);
    }
}

/* The capture script's logs are one run, however they overlap. With a label, a manifest is of one among
 * several. */
static bool is_one_capture(const Splitting *splitting, const Logs *logs) {
    for (size_t i = 0; i < logs->count; i++) {
        const Log *log = logs->at[i];
        if (count_captures(log, &MANIFEST_RECORD))
            return label_of(splitting->arena, splitting->labeller, log->path, false).is_manifest &&
                   count_in_all(logs, &MANIFEST_RECORD) == 1;
    }
    return false;
}

void each_run(const Labeller *labeller, Logs *logs, BundleKind kind, RunVisitor *visit, void *context) {
    if (!logs->count)
        return;
    Splitting splitting = {
        .arena = arena_new(), .labeller = labeller, .kind = kind, .visit = visit, .context = context};
    Labelled *labelled = NEW_ARRAY(splitting.arena, Labelled, logs->count);
    for (size_t i = 0; i < logs->count; i++)
        labelled[i].log = logs->at[i];
    if (is_one_capture(&splitting, logs))
        visit_run(&splitting, labelled, logs->count, "");
    else
        visit_labels(&splitting, labelled, logs->count);
    arena_free(splitting.arena);
}
