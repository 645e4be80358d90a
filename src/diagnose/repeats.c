/* Pools the repeats of one command, so that its time has a mean and a spread. */
#include "diagnose.h"

typedef VEC(const Counted *) Repeats;

/* Of timings so far: their number, their sum and the sum of their squares. */
typedef struct {
    double count, sum, squares;
} Pool;

static bool same_or_none(const char *a, const char *b) {
    return a ? same_text(a, b) : !b;
}

static bool same_events(const Counted *a, const Counted *b) {
    VEC_EACH(i, a->events)
        if (i >= b->events.count || !same_text(a->events.at[i].name, b->events.at[i].name))
            return false;
    return a->events.count == b->events.count;
}

/* Where the log names no command, only a capture of the very same events is taken for a repeat. */
static bool is_repeat(Arena *arena, const Counted *first, const Counted *other) {
    const Capture *a = first->capture;
    const Capture *b = other->capture;
    bool is_alike =
        a->record_kind == b->record_kind && a->scope == b->scope && a->window == b->window &&
        same_or_none(command_without_seed(arena, a->command), command_without_seed(arena, b->command)) &&
        same_or_none(a->pid, b->pid) && same_or_none(a->cpus, b->cpus);
    if (!is_alike || first->sound != other->sound || b->failure || b->cut || !(other->seconds > 0))
        return false;
    return a->command || (same_events(first, other) && !tally_of(b)->intervals);
}

static Repeats repeats_of(const Run *run, const Counted *first) {
    Repeats repeats = {0};
    for (size_t i = 0; first && i < run->counted.count; i++)
        if (is_repeat(run->arena, first, run->counted.at[i]))
            *VEC_ADD(run->arena, repeats) = run->counted.at[i];
    return repeats;
}

static double timings_in(const Counted *counted) {
    return fmax(counted->capture->repeats, 1);
}

static double count_timings(Repeats repeats) {
    double count = 0;
    VEC_EACH(i, repeats)
        count += timings_in(repeats.at[i]);
    return count;
}

static Value seconds_of(const Counted *counted) {
    Value seconds = value_of_reading(counted->capture->elapsed);
    seconds.number = counted->seconds;
    return seconds;
}

static Value ipc_of(const Counted *counted) {
    const Event *instructions = counted_event(counted, "instructions");
    const Event *cycles = counted_event(counted, "cycles");
    if (!instructions || !cycles || !(instructions->value.number * cycles->value.number > 0))
        return value_at(MISSING, NULL);
    Value ipc = value_at(instructions->value.number / cycles->value.number, instructions->value.origin);
    ipc.second = cycles->value.origin;
    ipc.spread = ipc.number * hypot(instructions->value.spread / instructions->value.number,
                                    cycles->value.spread / cycles->value.number);
    return ipc;
}

/* `perf stat -r` gives the mean of several timings and its standard error, from which their squares follow.
 */
static void add_to_pool(Pool *pool, Value mean, double count) {
    pool->count += count;
    pool->sum += count * mean.number;
    pool->squares += count * mean.number * mean.number + count * (count - 1) * mean.spread * mean.spread;
}

static Value pooled(Arena *arena, Repeats repeats, Value (*figure_of)(const Counted *counted)) {
    Pool pool = {0};
    Value mean = value_at(MISSING, figure_of(repeats.at[0]).origin);
    Derivation *derivation = value_derive(arena, &mean, "pooled", count_timings(repeats));
    VEC_EACH(i, repeats) {
        Value figure = figure_of(repeats.at[i]);
        add_to_pool(&pool, figure, timings_in(repeats.at[i]));
        derivation_add_line(derivation, figure.origin);
        derivation_add_line(derivation, figure.second);
    }
    mean.number = pool.sum / pool.count;
    double scatter = pool.squares - pool.sum * mean.number;
    if (is_above(pool.squares, pool.sum * mean.number))
        mean.spread = sqrt(scatter / (pool.count - 1) / pool.count);
    return mean;
}

static bool is_whole_timing(const Capture *capture) {
    double seconds = value_of_reading(capture->elapsed).number;
    if (!tally_of(capture) || !capture->command || !(seconds > 0) || capture->failure || capture->cut)
        return false;
    return !capture->window && !is_window_command(capture->command, seconds);
}

/* Tools slow a program unequally, so only one tool's timings count: perf stat's, unless they are fewer. */
static const RecordKind *commonest_timer(const Run *run) {
    const RecordKind *kinds[] = {&TOPDOWN_RECORD, NULL};
    double counts[] = {0, 0};
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (!is_whole_timing(capture))
            continue;
        size_t tool = capture->record_kind == &TOPDOWN_RECORD ? 0 : 1;
        kinds[tool] = capture->record_kind;
        counts[tool] += fmax(capture->repeats, 1);
    }
    return counts[0] > counts[1] ? kinds[0] : kinds[1];
}

/* Of every command, even one that is too short to diagnose. */
static void list_whole_timings(Run *run) {
    const RecordKind *timer = commonest_timer(run);
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (is_whole_timing(capture) && capture->record_kind == timer)
            *VEC_ADD(run->arena, run->timings) = (TimedRun){.capture = capture,
                                                            .seconds = value_of_reading(capture->elapsed),
                                                            .ipc = value_at(MISSING, NULL)};
    }
}

static void list_timings(Run *run, Repeats repeats) {
    bool is_window = is_true(facts_get(run->facts, NAME("context.window")));
    if (!is_window)
        list_whole_timings(run);
    if (run->timings.count)
        return;
    VEC_EACH(i, repeats)
        *VEC_ADD(run->arena, run->timings) =
            (TimedRun){.capture = repeats.at[i]->capture,
                       .seconds = seconds_of(repeats.at[i]),
                       .ipc = is_window ? ipc_of(repeats.at[i]) : value_at(MISSING, NULL)};
}

void pool_repeats(Run *run) {
    Repeats repeats = repeats_of(run, run->log);
    Repeats of_stat = repeats_of(run, run->counters.count ? run->counters.at[0] : NULL);
    if (count_timings(of_stat) > count_timings(repeats))
        repeats = of_stat;
    list_timings(run, repeats);
    if (!run->lead || !repeats.count || count_timings(repeats) < 2)
        return;
    Value count = value_at(count_timings(repeats), repeats.at[0]->capture->origin);
    Derivation *runs = value_derive(run->arena, &count, "repeats", MISSING);
    VEC_EACH(i, repeats)
        derivation_add_line(runs, repeats.at[i]->capture->origin);
    facts_set(run->facts, NAME("repeats"), count);
    bool is_one_report = repeats.count == 1;
    facts_set(run->facts, NAME("pooled.elapsed"),
              is_one_report ? seconds_of(repeats.at[0]) : pooled(run->arena, repeats, seconds_of));
    if (is_one_report)
        return;
    facts_set(run->facts, NAME("ipc.pooled"), pooled(run->arena, repeats, ipc_of));
    /* A repeat's tree is not pooled, so its capture stays listed as unused. */
    VEC_EACH(i, repeats)
        if (!repeats.at[i]->tree.count)
            run_use(run, repeats.at[i]->capture);
}
