#include "records/profile.h"

#include "records/limits.h"

#include <stdlib.h>

Profile *profile_new(Capture *capture, Str event) {
    Profile *profile = NEW(capture->log->arena, Profile);
    profile->capture = capture;
    profile->event = str_copy(capture->log->arena, event);
    profile->samples = profile->count = MISSING;
    return profile;
}

Function *profile_function(Profile *profile, Str name, Str object) {
    /* The key is both strings with their terminators, so the entry can point into it. */
    enum { LONGEST_NAME = 4096, LONGEST_OBJECT = 256 };
    char joined[LONGEST_NAME + 1 + LONGEST_OBJECT];
    name = str_head(name, LONGEST_NAME);
    object = str_head(object, LONGEST_OBJECT);
    str_put(joined, name);
    joined[name.size] = '\0';
    str_put(joined + name.size + 1, object);
    Str key = {joined, name.size + 1 + object.size};

    size_t index = map_get(&profile->index, key);
    if (index != NOT_FOUND)
        return &profile->functions.at[index];
    Log *log = profile->capture->log;
    if (profile->functions.count == LIMIT_FUNCTIONS)
        log_refuse(log, "too-many-functions", LIMIT_FUNCTIONS);
    const char *kept = map_put(log->arena, &profile->index, key, profile->functions.count);
    Function *function = VEC_ADD(log->arena, profile->functions);
    *function = (Function){.name = kept, .object = kept + name.size + 1, .command = ""};
    return function;
}

Total *profile_add_total(Profile *profile, Totals *totals, Str name, double share) {
    enum { LONGEST_NAME = 256 };
    if (!name.size)
        return NULL;
    name = str_head(name, LONGEST_NAME);
    Arena *arena = profile->capture->log->arena;
    size_t index = map_get(&totals->index, name);
    if (index == NOT_FOUND) {
        index = totals->list.count;
        VEC_ADD(arena, totals->list)->name = map_put(arena, &totals->index, name, index);
    }
    totals->list.at[index].share += share;
    return &totals->list.at[index];
}

static void add_id(Arena *arena, Map *set, Str id) {
    if (str_all_digits(id) && set->count < LIMIT_THREADS && map_get(set, id) == NOT_FOUND)
        map_put(arena, set, id, 0);
}

void profile_add_thread(Profile *profile, Str id) {
    Arena *arena = profile->capture->log->arena;
    if (str_index(id, '/') != NOT_FOUND)
        add_id(arena, &profile->process_ids, str_field(&id, '/'));
    add_id(arena, &profile->thread_ids, id);
}

bool object_is_kernel(Str object) {
    if (str_starts_nocase(object, "[") && str_last(object) == ']') {
        /* Modules stand in brackets, and so do a few kinds of user memory. */
        bool is_user =
            str_among_nocase(object, "[unknown] [vdso] [vdso32] [vsyscall] [heap] [stack] [vectors] "
                                     "[sigpage] [uprobes] [jit] [.] " STATE_OBJECT) ||
            str_starts_nocase(object, "[anon") || str_starts_nocase(object, "[stack");
        return !is_user;
    }
    return str_starts_nocase(object, "vmlinux") || str_ends_nocase(object, ".ko") ||
           str_has_nocase(object, ".ko.") || str_is_nocase(object, "kcore");
}

static void add_frame_total(Profile *profile, Totals *totals, const char *name, const Frame *frame,
                            double share) {
    Total *total = profile_add_total(profile, totals, str(name), share);
    if (total && !total->origin) {
        total->origin = frame->origin;
        total->kernel = frame->kernel;
    }
}

/* For each frame, the command of the first stack that ends in it. The caller frees the array. */
static const char **commands_of_frames(const Calls *calls) {
    const char **of_node = checked_realloc(NULL, calls->nodes.count * sizeof *of_node);
    const char **of_frame = checked_realloc(NULL, calls->frames.count * sizeof *of_frame);
    VEC_EACH(i, calls->frames)
        of_frame[i] = "";
    of_node[CALL_ROOT] = "";
    for (size_t i = 1; i < calls->nodes.count; i++) {
        const CallNode *node = &calls->nodes.at[i];
        const Frame *frame = calls_frame_of(calls, i);
        of_node[i] = frame->process ? frame->name : of_node[node->parent];
        if (node->self > 0 && !*of_frame[node->frame])
            of_frame[node->frame] = of_node[i];
    }
    free((void *)of_node);
    return of_frame;
}

void profile_fill_from_calls(Profile *profile) {
    Calls *calls = profile->calls;
    calls_sum(calls);
    double whole = calls->nodes.at[CALL_ROOT].total;
    if (!(whole > 0) || !isfinite(whole) || !isfinite(100 / whole)) {
        profile->calls = NULL;
        return;
    }
    calls_scale(calls, 100 / whole);
    const char **commands = commands_of_frames(calls);
    for (size_t i = 1; i < calls->frames.count; i++) {
        const Frame *frame = &calls->frames.at[i];
        if (!(frame->self > 0))
            continue;
        /* A sample without a stack ends in its process. */
        Str name = str(frame->process ? "[unknown]" : frame->name);
        Function *function = profile_function(profile, name, str(frame->object));
        function->share += frame->self;
        function->kernel = frame->kernel;
        function->command = commands[i];
        function->origin = frame->origin;
        add_frame_total(profile, &profile->objects, frame->object, frame, frame->self);
    }
    free((void *)commands);
    bool has_callers = false;
    for (size_t i = 1; i < calls->nodes.count; i++) {
        const CallNode *node = &calls->nodes.at[i];
        const Frame *frame = calls_frame_of(calls, i);
        if (frame->process)
            add_frame_total(profile, &profile->processes, frame->name, frame, node->total);
        if (node->parent != CALL_ROOT && !calls_frame_of(calls, node->parent)->process)
            has_callers = true;
    }
    if (!has_callers)
        profile->calls = NULL;
}

static int largest_first(const void *a, const void *b) {
    const Total *first = a, *second = b;
    int order = descending(first->share, second->share);
    return order ? order : strcmp(first->name, second->name);
}

static int hottest_first(const void *a, const void *b) {
    const Function *first = a, *second = b;
    int order = descending(first->share, second->share);
    if (!order && first->share == 0)
        order = descending(first->children, second->children);
    if (!order)
        order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->object, second->object);
}

static void finish_totals(Totals *totals) {
    VEC_SORT(totals->list, largest_first);
    while (totals->list.count && VEC_LAST(totals->list).share == 0)
        totals->list.count--;
}

void profile_finish(Profile *profile) {
    VEC_SORT(profile->functions, hottest_first);
    finish_totals(&profile->processes);
    finish_totals(&profile->objects);
}

static bool is_empty(const Capture *capture) {
    const Profile *profile = profile_of(capture);
    return !profile->functions.count && !profile->objects.list.count && !profile->processes.list.count;
}

/*
 * One run may sample a second event, but cycles and clocks all measure the same thing. Its report, stacks and
 * flame graph are views of one recording.
 */
static void sampled_event(const Capture *capture, Overlap *overlap) {
    const char *event = profile_of(capture)->event;
    bool is_other_view = str_among_nocase(str(capture->kind), "perf-script folded-stacks flame-graph");
    Buf name = {0};
    buf_printf(&name, "%s:%s", is_other_view ? capture->kind : "",
               overlap->is_time_event(event) ? "" : event);
    overlap->note(overlap, buf_str(&name));
    buf_free(&name);
}

const RecordKind PROFILE_RECORD = {
    .name = "profile",
    .is_empty = is_empty,
    .overlaps = sampled_event,
};
