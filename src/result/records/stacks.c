/* The heaviest part of the call tree, marked with the first cause and its owner. */
#include "result/stacks.h"

#include "measure/activity/measure.h"
#include "measure/activity/names.h"

#include <stdlib.h>

/* tdcheck-json(5) states the same figures. */
enum { MOST_FRAMES = 600, DEEPEST = 100, MOST_PATHS = 5, LONGEST_NAME = 400 };
static const double LEAST_SHARE = 0.1;

typedef struct {
    Writer *writer;
    const Places *places;
    const Calls *calls;
    const Activity *cause; /* or NULL */
    const char *owner;     /* or NULL */
    const double *counted; /* by node: the samples in it and beneath it that count for the cause */
} Marking;

/* A cause is an activity's where it has its id, or rests on its share. */
static const Activity *activity_of_cause(const Places *places, json_t *cause) {
    const Activity *resting = NULL;
    VEC_EACH(i, places->calls->nodes) {
        const Activity *activity = place_activity(&places->at[i]);
        if (activity && text_is(cause, "id", activity->id))
            return activity;
        if (activity && !resting && list_find(get(cause, "evidence"), "metric", activity->metric->name))
            resting = activity;
    }
    return text_is(cause, "basis", "samples") ? resting : NULL;
}

static bool is_in_cause(const Marking *marking, size_t node) {
    return marking->cause && node != CALL_ROOT &&
           place_activity(&marking->places->at[node]) == marking->cause;
}

/* A node comes after its parent. The root has the sum of all. */
static const double *count_cause(const Marking *marking) {
    const Calls *calls = marking->calls;
    double *counted = NEW_ARRAY(marking->writer->arena, double, calls->nodes.count);
    for (size_t i = calls->nodes.count - 1; marking->cause && i > CALL_ROOT; i--) {
        counted[i] += places_share(marking->places, i, marking->cause);
        counted[calls->nodes.at[i].parent] += counted[i];
    }
    return counted;
}

static double busy_share(const Places *places) {
    double busy = 0;
    VEC_EACH(i, places->calls->nodes)
        busy += places_share(places, i, NULL);
    return busy;
}

static double rounded(double share) {
    return round(100 * share) / 100;
}

typedef struct {
    uint32_t node, parent;
    double weight;
    const char *name;
} Ranked;

static int heaviest_first(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    int order = descending(first->weight, second->weight);
    return order ? order : descending(second->node, first->node);
}

/* So the result is the same in whatever order the log had its stacks. */
static int by_parent_then_weight(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    int order = descending(second->parent, first->parent);
    if (!order)
        order = descending(first->weight, second->weight);
    return order ? order : strcmp(first->name, second->name);
}

/* The heaviest nodes, with each one's children side by side. A parent is never lighter than its child. */
static size_t choose_nodes(const Marking *marking, Ranked *chosen) {
    size_t count = 0;
    for (uint32_t i = 1; i < marking->calls->nodes.count; i++) {
        const CallNode *node = &marking->calls->nodes.at[i];
        if (node->total >= LEAST_SHARE)
            chosen[count++] = (Ranked){i, node->parent, node->total, calls_frame_of(marking->calls, i)->name};
    }
    qsort(chosen, count, sizeof *chosen, heaviest_first);
    count = count < MOST_FRAMES ? count : MOST_FRAMES;
    qsort(chosen, count, sizeof *chosen, by_parent_then_weight);
    return count;
}

static const char *clipped_name(const Marking *marking, const Frame *frame) {
    return str_copy(marking->writer->arena, str_head(str(frame->name), LONGEST_NAME));
}

static void put_flag(json_t *json, const char *key, bool is_set) {
    put(json, key, is_set ? json_true() : NULL);
}

static void put_frame(const Marking *marking, json_t *json, uint32_t node, unsigned depth) {
    const Frame *frame = calls_frame_of(marking->calls, node);
    const Place *place = &marking->places->at[node];
    put_text(json, "name", clipped_name(marking, frame));
    put_text(json, "object", *frame->object ? frame->object : NULL);
    put_number(json, "depth", depth);
    put_number(json, "share", rounded(marking->calls->nodes.at[node].total));
    put_flag(json, "process", frame->process);
    put_flag(json, "kernel", place->in_kernel);
    if (is_in_cause(marking, node) && marking->counted[node] > 0) {
        put_flag(json, "cause", true);
        put_number(json, "cause_share", rounded(marking->counted[node]));
    }
    put_flag(json, "owner", !frame->process && same_text(frame->name, marking->owner));
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST */
static void put_callees(const Marking *marking, json_t *frames, const Ranked *chosen, size_t count,
                        uint32_t parent, unsigned depth) {
    for (size_t i = 0; i < count && depth <= DEEPEST; i++) {
        if (chosen[i].parent != parent)
            continue;
        put_frame(marking, add_object(frames), chosen[i].node, depth);
        put_callees(marking, frames, chosen, count, chosen[i].node, depth + 1);
    }
}

/* With a cause, each node where it is entered, with all of it below. Otherwise each node's own samples. */
static size_t rank_paths(const Marking *marking, Ranked *paths) {
    const Calls *calls = marking->calls;
    uint32_t *entry = NEW_ARRAY(marking->writer->arena, uint32_t, calls->nodes.count);
    paths[CALL_ROOT] = (Ranked){0};
    for (uint32_t i = 1; i < calls->nodes.count; i++) {
        entry[i] = entry[calls->nodes.at[i].parent];
        if (!marking->cause || (!entry[i] && is_in_cause(marking, i)))
            entry[i] = i;
        paths[i] = (Ranked){.node = i};
        paths[entry[i] ? entry[i] : i].weight += places_share(marking->places, i, marking->cause);
    }
    size_t count = 0;
    VEC_EACH(i, calls->nodes)
        if (paths[i].weight >= LEAST_SHARE)
            paths[count++] = paths[i];
    qsort(paths, count, sizeof *paths, heaviest_first);
    return count < MOST_PATHS ? count : MOST_PATHS;
}

static void put_path(const Marking *marking, json_t *json, const Ranked *path) {
    uint32_t stack[LIMIT_CALL_DEPTH];
    size_t depth = calls_stack_of(marking->calls, path->node, stack);
    json_t *names = put_array(json, "frames");
    for (size_t i = depth < DEEPEST ? depth : DEEPEST; i > 0; i--) {
        const Frame *frame = &marking->calls->frames.at[stack[i - 1]];
        if (!frame->process && (i == 1 || !name_is_address(frame->name)))
            add_text(names, clipped_name(marking, frame));
    }
    Value share = value_at(path->weight, marking->calls->nodes.at[path->node].origin);
    const char *how = marking->calls->pruned ? "graph-path" : "stack-path";
    value_derive(marking->writer->arena, &share, how, MISSING)->is_cut = true;
    if (marking->cause)
        value_derive(marking->writer->arena, &share, "of-cause", MISSING);
    put_number(json, "share", share.number);
    put_origin(marking->writer, json, share.origin);
    put_derivation(marking->writer, json, share);
}

static void put_tree_of(const Marking *marking, json_t *stacks) {
    Ranked *ranked = NEW_ARRAY(marking->writer->arena, Ranked, marking->calls->nodes.count);
    put_flag(stacks, "pruned", marking->calls->pruned);
    put_flag(stacks, "thinned", marking->calls->thinned);
    put_callees(marking, put_array(stacks, "frames"), ranked, choose_nodes(marking, ranked), CALL_ROOT, 1);
    json_t *paths = put_array(stacks, "paths");
    size_t count = rank_paths(marking, ranked);
    for (size_t i = 0; i < count; i++)
        put_path(marking, add_object(paths), &ranked[i]);
}

void put_stacks(Writer *writer, json_t *result, const Run *run) {
    const Profiled *profiled = run_measured(run, &PROFILE_RECORD);
    if (!profiled || writer->brief)
        return;
    json_t *cause = json_array_get(get(result, "causes"), 0);
    bool has_time = run->profile && run->profile->calls && profiled->time.calls == run->profile->calls;
    bool shows_waits = profiled->waits.calls && (!has_time || rank_is_wait(get_text(cause, "rank")));
    if (!has_time && !shows_waits)
        return;
    const Places *places = shows_waits ? &profiled->waits : &profiled->time;
    Marking marking = {.writer = writer,
                       .places = places,
                       .calls = places->calls,
                       .cause = activity_of_cause(places, cause),
                       .owner = get_text(cause, "owner")};
    marking.counted = count_cause(&marking);
    json_t *stacks = put_object(result, "stacks");
    put_text(stacks, "of", shows_waits ? "waits" : "time");
    if (marking.cause) {
        put_text(stacks, "cause", get_text(cause, "id"));
        put_number(stacks, "cause_share", rounded(marking.counted[CALL_ROOT]));
        put_number(stacks, "busy_share", rounded(busy_share(places)));
    }
    Env *env = writer->diagnosis->env;
    if (shows_waits)
        put_flag(stacks, "timed", is_true(env_get(env, NAME("waits.timed"))));
    else if (is_true(env_get(env, NAME("stacks_are_broken"))))
        put_number(stacks, "broken_share", env_number(env, NAME("profile.broken_stacks")));
    put_tree_of(&marking, stacks);
}
