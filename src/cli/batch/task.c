#include "task.h"

#include "base/path.h"
#include "input/perf/workshop.h"
#include "input/walk.h"
#include "measure/isa/digest.h"
#include "records/limits.h"
#include "result/line.h"

#include <stdlib.h>
#include <sys/stat.h>

/* An archive with more members is read again, and its runs are spread over the threads. */
enum { MOST_HELD_MEMBERS = 256, MOST_HELD_BYTES = 2 * LIMIT_MODEL_BYTES };

Tools *tools_new(Shared *shared) {
    Tools *tools = checked_realloc(NULL, sizeof *tools);
    *tools =
        (Tools){shared, reader_open(shared->batch->encoding, matcher_new(), digest_listing, digester_new())};
    workshop_attach(shared->batch->workshop, &tools->reader);
    return tools;
}

void tools_free(Tools *tools) {
    digester_free(tools->reader.digest_context);
    matcher_free(tools->reader.matcher);
    reader_close(&tools->reader);
    free(tools);
}

Task *task_new(BundleKind kind) {
    Arena *arena = arena_new();
    Task *task = NEW(arena, Task);
    *task = (Task){.arena = arena, .kind = kind, .bytes = arena_size(arena), .harvest.worst = -1};
    return task;
}

void task_free(Task *task) {
    if (!task)
        return;
    VEC_EACH(i, task->items)
        log_free(task->items.at[i].log);
    buf_free(&task->harvest.lines);
    arena_free(task->arena);
}

void task_add(Task *task, Item item) {
    item.path = str_copy(task->arena, str(item.path));
    item.text.at = item.text.at ? str_copy(task->arena, item.text) : NULL;
    task->bytes += item.text.size + (item.log ? arena_size(item.log->arena) : 0);
    *VEC_ADD(task->arena, task->items) = item;
}

Task *task_of_error(Log *log) {
    Task *task = task_new(BUNDLE_ALONE);
    task_add(task, (Item){.path = log->path, .log = log});
    return task;
}

Log *refusal(const char *path, const char *id, size_t limit) {
    Log *log = log_new(path, false);
    log_refuse(log, id, limit);
    return log;
}

/* A task while a thread works on it. */
typedef struct {
    Tools *tools;
    Task *task;
    const char *path;   /* of the file that is being read */
    Logs logs, members; /* the bundle's; and those in that file, where it is an archive */
    bool is_archive, is_overfull;
} Job;

static void add_complaint(Task *task, Complaints *list, const Words *words, const char *path,
                          const Problem *problem) {
    *VEC_ADD(task->arena, *list) = (Complaint){str_copy(task->arena, str(path)),
                                               problem_text(task->arena, words, problem), problem->line};
}

/* Returns the worst severity of the run's findings. */
static int add_row(Buf *out, const Batch *batch, const Logs *logs, const char *name) {
    Arena *arena = arena_new();
    json_allocate_in(arena);
    json_t *run = json_leave_to_arena(result_of_run(batch->method, batch->words, logs, name, true));
    batch->write_row(out, run);
    int worst = result_worst(run);
    json_decref(run);
    json_allocate_in(NULL);
    arena_free(arena);
    return worst;
}

static void diagnose(void *context, const char *name, const Logs *logs) {
    Job *job = context;
    const Batch *batch = job->tools->shared->batch;
    Harvest *harvest = &job->task->harvest;
    for (size_t i = 0; i < logs->count; i++) {
        const Log *log = logs->at[i];
        if (log_error(log))
            add_complaint(job->task, &harvest->errors, batch->words, log->path, log_error(log));
        else if (!name && log->unknown.id)
            add_complaint(job->task, &harvest->passed_over, batch->words, log->path, &log->unknown);
    }
    if (!name)
        return;
    int worst = batch->write_row
                    ? add_row(&harvest->lines, batch, logs, name)
                    : line_of_run(&harvest->lines, batch->method, batch->words, logs, name, batch->common);
    if (worst > harvest->worst)
        harvest->worst = worst;
    harvest->runs++;
}

static void diagnose_bundle(Job *job, Logs *logs, BundleKind kind) {
    logs_sort(logs);
    workshop_read_recordings(&job->tools->reader, logs);
    each_run(job->tools->shared->labeller, logs, kind, diagnose, job);
    logs_free(logs);
}

static void diagnose_alone(Job *job, Log *log) {
    Logs logs = {0};
    logs_add(&logs, log);
    diagnose_bundle(job, &logs, BUNDLE_ALONE);
}

static void diagnose_members(Job *job) {
    Arena *arena = arena_new();
    Logs *members = &job->members;
    const char **paths = NEW_ARRAY(arena, const char *, members->count);
    for (size_t i = 0; i < members->count; i++)
        paths[i] = members->at[i]->path;
    Bundles bundles = bundles_of(arena, job->tools->shared->labeller, paths, members->count);
    VEC_EACH(i, bundles) {
        Logs logs = {0};
        for (size_t j = 0; j < bundles.at[i].count; j++)
            logs_add(&logs, members->at[bundles.at[i].entries[j].index]);
        diagnose_bundle(job, &logs, bundles.at[i].kind);
    }
    members->count = 0;
    arena_free(arena);
}

static bool is_file(const Log *log, FileId file) {
    return file.inode && log->inode == file.inode && log->device == file.device;
}

static bool can_read_again(Arena *arena, const char *path) {
    struct stat status;
    const char *file = str_copy(arena, path_of_file(path));
    return !same_text(file, "-") && stat(file, &status) == 0 && S_ISREG(status.st_mode);
}

static bool collect(void *context, Log *log) {
    Job *job = context;
    const Batch *batch = job->tools->shared->batch;
    bool is_replaced = is_file(log, batch->replaced);
    bool is_input = log->is_member || log->kept || log->captures.count || log_error(log);
    job->task->harvest.reads_output |= is_replaced && is_input;
    if (is_file(log, batch->written) || (is_replaced && !is_input)) {
        log_free(log);
    } else if (log->is_member && !path_within(str(job->path), str(log->path))) {
        logs_add(&job->members, log);
        job->is_overfull =
            job->members.bytes > MOST_HELD_BYTES ||
            (job->members.count == MOST_HELD_MEMBERS && can_read_again(job->task->arena, job->path));
    } else {
        job->is_archive |= log->voids_members && log->is_member;
        if (log->voids_members)
            logs_drop_members(&job->members, log);
        logs_add(&job->logs, log);
    }
    return !job->is_overfull;
}

/* A named path may be the name of a run with a label. What is not there at all makes no run. */
static void try_label(Job *job, const char *path) {
    const Batch *batch = job->tools->shared->batch;
    Log *log = job->logs.at[job->logs.count - 1];
    Logs run = {0};
    bool is_label = read_labelled_run(&job->tools->reader, path, &run);
    if (!is_label && !log->is_absent)
        return;
    if (is_label) {
        for (size_t i = 0; i < run.count; i++)
            job->task->harvest.reads_output |= is_file(run.at[i], batch->replaced);
        logs_sort(&run);
        workshop_read_recordings(&job->tools->reader, &run);
        diagnose(job, path, &run);
        logs_free(&run);
    } else {
        add_complaint(job->task, &job->task->harvest.errors, batch->words, path, &log->error);
        job->task->lacks_operand = true;
    }
    job->logs.count--;
    log_free(log);
}

static void read_path(Job *job, const Item *item) {
    size_t before = job->logs.count;
    job->path = item->path;
    job->is_overfull = false;
    job->is_archive = false;
    read_file(&job->tools->reader, item->path, item->named, (LogSink){.take = collect, .context = job});
    bool is_archive = job->is_archive || job->members.count > 0;
    if (job->is_overfull && can_read_again(job->task->arena, item->path))
        *VEC_ADD(job->task->arena, job->task->large_archives) = item->path;
    else if (job->is_overfull)
        diagnose_alone(job, refusal(item->path, "piped-archive", MOST_HELD_BYTES >> 20));
    else if (is_archive)
        diagnose_members(job);
    logs_free(&job->members);
    /* An archive's own error is not that of the logs beside it. */
    while (is_archive && job->logs.count > before)
        diagnose_alone(job, job->logs.at[--job->logs.count]);
    if (item->named && job->logs.count > before && may_name_label(job->logs.at[job->logs.count - 1]))
        try_label(job, item->path);
}

static void read_item(Job *job, Item *item) {
    if (item->text.at) {
        Source source = memory_source(item->text);
        item->log = log_new(item->path, false);
        read_text(&job->tools->reader, &source, item->log);
    }
    if (item->log)
        logs_add(&job->logs, item->log);
    else
        read_path(job, item);
    item->log = NULL;
}

static void work_on(void *tools, void *argument) {
    Task *task = argument;
    Job job = {.tools = tools, .task = task};
    VEC_EACH(i, task->items) {
        read_item(&job, &task->items.at[i]);
        if (job.logs.bytes > MOST_HELD_BYTES) {
            logs_free(&job.logs);
            logs_add(&job.logs, refusal(task->items.at[i].path, "run-too-large", MOST_HELD_BYTES >> 20));
            break;
        }
    }
    diagnose_bundle(&job, &job.logs, task->kind);
}

static bool finish(void *context, void *argument) {
    Shared *shared = context;
    const Batch *batch = shared->batch;
    Task *task = argument;
    shared->lacks_operand |= task->lacks_operand;
    if (task->operand) {
        if (shared->runs == shared->runs_before_operand && !shared->lacks_operand)
            add_complaint(task, &task->harvest.errors, batch->words, task->operand,
                          &(Problem){.id = "no-logs", .detail = ""});
        shared->runs_before_operand = shared->runs;
        shared->lacks_operand = false;
    }
    shared->runs += task->harvest.runs;
    shared->is_stopped = shared->is_stopped || !batch->take(batch->context, &task->harvest);
    for (size_t i = 0; i < task->large_archives.count && !shared->is_stopped; i++)
        run_large_archive(shared, task->large_archives.at[i]);
    task_free(task);
    return !shared->is_stopped;
}

static void *open_tools(void *shared) {
    return tools_new(shared);
}

static void close_tools(void *tools) {
    tools_free(tools);
}

Pool *task_pool(Shared *shared) {
    return pool_new(shared->batch->threads, (PoolWork){open_tools, close_tools, work_on, finish, shared});
}
