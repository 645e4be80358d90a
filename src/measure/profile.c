/* Where the time goes, by function. */
#include "measure/activity/measure.h"
#include "measure/activity/names.h"
#include "measure/stacks.h"
#include "measure/steps.h"
#include "measure/waits.h"

bool function_is_idle(const Catalog *catalog, const Function *function) {
    /* Interrupts also run in the idle task, so its name alone does not make a function idle. */
    return catalog_has_function(&catalog->idle, function->name);
}

static bool samples_clock(const Profile *profile) {
    return str_has_nocase(str(profile->event), "clock");
}

static double events_of(const Profile *profile, const Profile *other) {
    return is_known(other->count) ? known_or(profile->count, other->count) : 0;
}

/*
 * Functions before totals, and stacks before rows; cycles before a clock; then the most events, which on a
 * hybrid CPU is the busier core type.
 */
static bool is_better(const Profile *profile, const Profile *best) {
    const int orders[] = {
        descending(profile->functions.count > 0, best->functions.count > 0),
        descending(!profile->lacks_self, !best->lacks_self),
        descending(profile->calls != NULL, best->calls != NULL),
        descending(!samples_clock(profile), !samples_clock(best)),
        descending(events_of(profile, best), is_known(best->count) ? best->count : 0),
        descending((double)profile->functions.count, (double)best->functions.count),
        descending((double)profile->objects.list.count, (double)best->objects.list.count),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i] < 0;
    return false;
}

static const Profile *time_profile(const Capture *capture) {
    const Profile *profile = profile_of(capture);
    return profile && is_time_event(profile->event) ? profile : NULL;
}

/* Whether another profile of the time is a view of the same run, rather than a repeat. */
static bool completes(const Profile *other, const Profile *chosen) {
    bool is_other_core_type =
        other->capture->log == chosen->capture->log && !same_text(other->event, chosen->event);
    bool is_flat_twin = chosen->calls && !other->calls;
    return is_other_core_type || is_flat_twin || !other->functions.count;
}

static void choose_profiles(Run *run, Profiled *profiled) {
    VEC_EACH(i, run->captures) {
        const Profile *profile = time_profile(run->captures.at[i]);
        if (profile && (!run->profile || is_better(profile, run->profile)))
            run->profile = profile;
    }
    if (!run->profile)
        return;
    run_use(run, run->profile->capture);
    profiled->objects = &run->profile->objects;
    profiled->processes = &run->profile->processes;
    VEC_EACH(i, run->captures) {
        const Profile *other = time_profile(run->captures.at[i]);
        if (!other || !completes(other, run->profile))
            continue;
        run_use(run, other->capture);
        if (!profiled->objects->list.count)
            profiled->objects = &other->objects;
        if (!profiled->processes->list.count)
            profiled->processes = &other->processes;
    }
}

static void add_row(Value *sum, double share, const Origin *origin) {
    *sum = value_at(sum->number + share, sum->origin ? sum->origin : origin);
}

/* Sets the sum of some rows, as a percentage of `whole`. */
static void set_sum(Run *run, Name name, Value sum, double whole) {
    sum.origin = sum.origin ? sum.origin : run->profile->capture->origin;
    value_derive(run->arena, &sum, "profile-rows", sum.number);
    if (fabs(whole - 100) > 0.005)
        value_derive(run->arena, &sum, "of-samples", whole);
    sum.number = 100 * sum.number / whole;
    facts_set(run->facts, name, sum);
}

static void set_hottest(Run *run, const Function *hottest, double idle) {
    double busy = fmax(100 - idle, hottest->share);
    Value share = value_of_rows(run->arena, hottest->share, hottest->rows, hottest->origin);
    Value top = share;
    top.number *= 100 / busy;
    if (idle > 0)
        value_derive(run->arena, &top, "of-busy-time", busy);
    facts_set(run->facts, NAME("profile.top_function"), top);
    facts_set(run->facts, NAME("hottest.share"), share);
    facts_set_text(run->facts, NAME("hottest.name"), name_is_address(hottest->name) ? NULL : hottest->name,
                   NULL);
}

/* Returns the busy share of the samples, or 0 where no function was busy. */
static double measure_functions(Run *run, const double *idle_of) {
    const Profile *profile = run->profile;
    Value listed = value_at(0, NULL), idle = listed, unresolved = listed;
    const Function *hottest = NULL;
    VEC_EACH(i, profile->functions) {
        const Function *function = &profile->functions.at[i];
        add_row(&listed, function->share, function->origin);
        if (idle_of[i] > 0)
            add_row(&idle, idle_of[i], function->origin);
        if (idle_of[i] > function->share / 2 || function_is_idle(run->method->catalog, function))
            continue;
        hottest = hottest ? hottest : function;
        if (name_is_address(function->name))
            add_row(&unresolved, function->share, function->origin);
    }
    if (!hottest || !(hottest->share > 0 || hottest->children > 0))
        return 0;
    if (idle.number > 0)
        set_sum(run, NAME("profile.idle"), idle, 100);
    set_sum(run, NAME("profile.listed"), listed, 100);
    set_sum(run, NAME("profile.unresolved"), unresolved, listed.number);
    if (hottest->share > 0)
        set_hottest(run, hottest, idle.number);
    return fmax(100, listed.number) - idle.number;
}

/* Folded stacks seldom mark the kernel's functions, but their callers give them away. */
static void set_kernel_share(Run *run, const Places *places, const double *idle_of, double busy) {
    Value marked = value_at(0, NULL), placed = marked;
    VEC_EACH(i, run->profile->functions) {
        const Function *function = &run->profile->functions.at[i];
        if (function->kernel && function->share > idle_of[i])
            add_row(&marked, function->share - idle_of[i], function->origin);
    }
    VEC_EACH(node, places->calls->nodes) {
        double share = places_share(places, node, NULL);
        if (places->at[node].in_kernel && share > 0)
            add_row(&placed, share, places->calls->nodes.at[node].origin);
    }
    /* In a graph, the address of a broken stack may stand beneath the kernel. Rows have no such doubt. */
    bool trusts_marks = run->profile->marks_kernel && places->calls == run->profile->calls;
    if (!run->profile->lacks_self)
        set_sum(run, NAME("profile.kernel"), trusts_marks ? marked : placed, busy);
}

static bool leaves_out_kernel(const Profile *profile) {
    if (same_text(profile->event, EVENT_WALL_CLOCK))
        return true;
    Str event = str(profile->event);
    size_t mark = str_last_index(event, str_index(event, '/') == NOT_FOUND ? ':' : '/');
    Str modifiers = mark == NOT_FOUND ? str("") : str_from(event, mark + 1);
    return str_index(modifiers, 'u') != NOT_FOUND && str_index(modifiers, 'k') == NOT_FOUND;
}

static void measure_time(Run *run, Profiled *profiled) {
    const Profile *profile = run->profile;
    bool has_only_objects = !profile->functions.count && profile->objects.list.count;
    Places places = places_of_time(run);
    const double *idle_of = idle_shares(run, &places);
    double busy = has_only_objects ? 100 : measure_functions(run, idle_of);
    if (!(busy > 0))
        return;
    facts_set_number(run->facts, NAME("profile.user_only"), leaves_out_kernel(profile), NULL);
    if (profile->thread_ids.count)
        facts_set_number(run->facts, NAME("profile.threads"), (double)profile->thread_ids.count,
                         profile->capture->origin);
    if (profile->process_ids.count)
        facts_set_number(run->facts, NAME("profile.processes"), (double)profile->process_ids.count,
                         profile->capture->origin);
    facts_set_number(run->facts, NAME("profile.children_only"), profile->lacks_self, NULL);
    measure_activities(run, &places, busy);
    profiled->time = places;
    set_kernel_share(run, &places, idle_of, busy);
    const Origin *origin = profile->capture->origin;
    facts_set_number(run->facts, NAME("profile.samples"), profile->samples, origin);
    measure_broken_stacks(run, &profiled->time);
    facts_set_number(run->facts, NAME("profile.has_stacks"), profile->calls != NULL, NULL);
    Value locks = facts_get(run->facts, NAME("activity.contention"));
    if (!is_known(locks.number) && !profile->lacks_self)
        locks = value_at(0, origin);
    facts_set(run->facts, NAME("profile.locks"), locks);
}

/* Without a profile of the CPU's time, the threads that dumps found at work stand in for one. */
static void measure_wall_clock(Run *run, Profiled *profiled, const Profile *waits) {
    bool is_wall_clock = same_text(waits->event, EVENT_WALL_CLOCK) || same_text(waits->event, EVENT_OFF_CPU);
    if (run->profile || !is_wall_clock)
        return;
    facts_set_number(run->facts, NAME("profile.wall_clock"), 1, NULL);
    run->profile = running_threads_of(run, waits);
    if (!run->profile)
        return;
    profiled->objects = &run->profile->objects;
    profiled->processes = &run->profile->processes;
}

void *measure_profile(Run *run) {
    Profiled *profiled = NEW(run->arena, Profiled);
    choose_profiles(run, profiled);
    const Profile *waits = choose_waits(run);
    if (waits) {
        profiled->waits = measure_waits(run, waits);
        measure_wall_clock(run, profiled, waits);
    }
    if (run->profile)
        measure_time(run, profiled);
    measure_sampled(run, profiled);
    /* Later steps read the profile for its functions' own shares. */
    if (run->profile && (!run->profile->functions.count || run->profile->lacks_self))
        run->profile = NULL;
    return profiled;
}
