/* Which software a run is of: by its command, and by the processes, objects and functions of its profiles. */
#include "measure/activity/measure.h"
#include "measure/activity/playbooks.h"
#include "records/manifest.h"

struct SoftwareNames {
    Patterns programs, objects, functions;
};

void patterns_add_words(Arena *arena, Patterns *patterns, const char *words, size_t value) {
    for (Str rest = str(words), word; (word = str_word(&rest)).size;)
        patterns_add(arena, patterns, word, value);
}

const SoftwareNames *software_names_new(Arena *arena, const Ruleset *ruleset) {
    SoftwareNames *names = NEW(arena, SoftwareNames);
    VEC_EACH(i, ruleset->software) {
        const Software *software = &ruleset->software.at[i];
        patterns_add_words(arena, &names->programs, software->programs, i);
        patterns_add_words(arena, &names->objects, software->objects, i);
        patterns_add_words(arena, &names->functions, software->functions, i);
    }
    return names;
}

typedef struct {
    const SoftwareNames *names;
    double *shares; /* by software */
    double least;
} Search;

static void add_share(const Search *search, size_t software, double share) {
    if (software != NOT_FOUND)
        search->shares[software] += share;
}

static void add_program(const Search *search, const char *name, double share) {
    if (name)
        add_share(search, patterns_find(&search->names->programs, str(name)), share);
}

/* A program's own file is an object too. */
static void add_profile(const Search *search, const Profile *profile) {
    const SoftwareNames *names = search->names;
    VEC_EACH(i, profile->processes.list)
        add_program(search, profile->processes.list.at[i].name, profile->processes.list.at[i].share);
    VEC_EACH(i, profile->objects.list) {
        const Total *object = &profile->objects.list.at[i];
        add_program(search, object->name, object->share);
        add_share(search, patterns_find_object(&names->objects, object->name), object->share);
    }
    VEC_EACH(i, profile->functions) {
        const Function *function = &profile->functions.at[i];
        if (!function->kernel)
            add_share(search, patterns_find_function(&names->functions, function->name),
                      fmax(function->share, function->children));
    }
}

/* The callers tell the software where the samples are in the kernel or a library. */
static void add_callers(const Search *search, Arena *arena, const Calls *calls) {
    double *totals = NEW_ARRAY(arena, double, calls->frames.count);
    VEC_EACH(i, calls->nodes)
        totals[calls->nodes.at[i].frame] += calls->nodes.at[i].total;
    VEC_EACH(i, calls->frames) {
        const Frame *frame = &calls->frames.at[i];
        if (frame->kernel || totals[i] < search->least)
            continue;
        add_program(search, frame->process ? frame->name : frame->object, totals[i]);
        add_share(search, patterns_find_object(&search->names->objects, frame->object), totals[i]);
        add_share(search, patterns_find_function(&search->names->functions, frame->name), totals[i]);
    }
}

const double *software_in_run(const Run *run) {
    size_t count = run->method->ruleset->software.count;
    Search search = {.names = run->method->catalog->software,
                     .shares = NEW_ARRAY(run->arena, double, count),
                     .least = facts_threshold(run->facts, NAME("software_least"))};
    add_program(&search, facts_get(run->facts, NAME("context.program")).text, 100);
    add_program(&search, facts_get(run->facts, NAME("task.name")).text, 100);
    VEC_EACH(i, run->captures) {
        const Manifest *manifest = manifest_of(run->captures.at[i]);
        add_program(&search, manifest ? manifest->process : NULL, 100);
    }
    if (run->profile)
        add_profile(&search, run->profile);
    if (run->profile && run->profile->calls)
        add_callers(&search, run->arena, run->profile->calls);
    const Profiled *profiled = run_measured(run, &PROFILE_RECORD);
    if (profiled && profiled->waits.calls)
        add_callers(&search, run->arena, profiled->waits.calls);
    return search.shares;
}
