/* Sets waits.*: each kind's part of the waiting, and how many threads it holds up. */
#include "costs.h"
#include "measure/activity/measure.h"

typedef struct {
    Run *run;
    const Profile *profile;
    const ActivityTable *table;
    Reasons reasons;
    Costs costs;
    Places places; /* of the stacks as they are weighed by their cost */
    double all;    /* the sum of the costs */
} Waiting;

static bool is_switch_profile(const Profile *profile) {
    return same_text(sampled_kind(profile->event), "switches");
}

/* Lengths say more than counts, and a recording more than a few moments. */
static int worth_of(const Profile *profile) {
    enum { USELESS, DUMPS, COUNTS, LENGTHS, TIMELINE };
    if (!profile || !profile->calls)
        return USELESS;
    if (is_wall_clock(profile))
        return DUMPS;
    if (!is_switch_profile(profile))
        return USELESS;
    if (profile->waits.wakeups)
        return TIMELINE;
    return weighs_time(profile) ? LENGTHS : COUNTS;
}

const Profile *choose_waits(const Run *run) {
    const Profile *best = NULL;
    VEC_EACH(i, run->captures) {
        const Profile *profile = profile_of(run->captures.at[i]);
        if (worth_of(profile) > worth_of(best))
            best = profile;
    }
    return best;
}

static const Activity *kind_named(const ActivityTable *table, const char *id) {
    for (size_t i = 0; i < activity_count(table); i++)
        if (same_text(activity_at(table, i)->id, id))
            return activity_at(table, i);
    return NULL;
}

static bool is_state(const Calls *calls, size_t node, const char *state) {
    return same_text(calls_frame_of(calls, node)->name, state);
}

/* The scheduler leaves a CPU idle beside a runnable thread only where a quota forbids that thread to run. */
static bool is_throttled(const Waiting *waiting) {
    const Profile *profile = waiting->profile;
    double beside_idle = 0, runnable = 0, times = 0;
    VEC_EACH(node, profile->calls->nodes) {
        double weight = weight_at(profile->calls, node);
        if (is_state(profile->calls, node, STATE_RUNNABLE))
            runnable += weight;
        if (!is_state(profile->calls, node, STATE_LEFT_CPU_IDLE))
            continue;
        beside_idle += weight;
        times += profile->waits.wakeups ? profile->waits.wakeups[node] : weight * profile->samples / 100;
    }
    const Facts *facts = waiting->run->facts;
    return round(times) >= facts_threshold(facts, NAME("throttled_switches")) &&
           100 * beside_idle >= facts_threshold(facts, NAME("throttled_part")) * (beside_idle + runnable);
}

/* Beside idle CPUs a preemption is brief, so without lengths the runnable time is taken to be the quota's. */
static void mark_throttled(const Waiting *waiting) {
    const Calls *calls = waiting->profile->calls;
    const ActivityEntry *throttled = kind_named(waiting->table, "waiting.throttled")->plain;
    VEC_EACH(node, calls->nodes) {
        bool is_untimed = !waiting->profile->waits.wakeups && is_state(calls, node, STATE_RUNNABLE);
        Place *place = &waiting->reasons.places.at[node];
        if (is_untimed || is_state(calls, node, STATE_LEFT_CPU_IDLE))
            place->entry = place->callees = throttled;
    }
}

/* Returns the idle part of the waiting. */
static double weigh_by_cost(Waiting *waiting) {
    const Calls *recorded = waiting->profile->calls;
    Calls *calls = NEW(waiting->run->arena, Calls);
    *calls = *recorded;
    calls->nodes.at = NEW_ARRAY(waiting->run->arena, CallNode, recorded->nodes.count);
    waiting->places = waiting->reasons.places;
    waiting->places.calls = calls;
    double idle = 0;
    VEC_EACH(node, calls->nodes) {
        CallNode *call = &calls->nodes.at[node];
        *call = recorded->nodes.at[node];
        call->self = waiting->all > 0 ? 100 * waiting->costs.weights[node] / waiting->all : 0;
        call->unseen = 0;
        if (waiting->costs.is_idle[node]) {
            waiting->places.at[node].entry = waiting->places.at[node].callees = NULL;
            idle += call->self;
        }
    }
    calls_sum(calls);
    return waiting->all > 0 ? idle : 100;
}

static Value share_of_waiting(const Waiting *waiting, double share, const Origin *origin) {
    Value value = value_at(share, origin ? origin : waiting->profile->capture->origin);
    const char *method = weighs_time(waiting->profile) ? "timed-waits" : "counted-waits";
    value_derive(waiting->run->arena, &value, method, 0);
    return value;
}

static Value threads_in(const Waiting *waiting, double threads, const Origin *origin) {
    Value value = value_at(threads, origin);
    value_derive(waiting->run->arena, &value, "mean-threads", 0);
    return value;
}

/* MISSING where the log does not show it. */
static double threads_of(const Waiting *waiting, double share) {
    if (!is_known(waiting->costs.running_threads))
        return MISSING;
    return share / 100 * waiting->all * waiting->costs.threads_a_percent;
}

/* A kind of waiting that a user added has none of these facts. */
static void set_fact_of_kind(Run *run, const char *name, Value value) {
    const Symbol *symbol = ruleset_symbol(run->method->ruleset, str(name));
    if (symbol)
        facts_set_symbol(run->facts, symbol, value);
}

typedef struct {
    double share, syncs;
    const Frame *call; /* the one outside the kernel that most of it is beneath, or NULL */
    const Origin *origin;
} KindSum;

static KindSum sum_of(const Waiting *waiting, const Activity *kind) {
    const Calls *calls = waiting->places.calls;
    double *by_call = NEW_ARRAY(waiting->run->arena, double, calls->frames.count);
    KindSum sum = {0};
    double heaviest_call = 0, heaviest_stack = 0;
    VEC_EACH(node, calls->nodes) {
        const Wait *wait = &waiting->reasons.waits[node];
        double share = calls->nodes.at[node].self;
        if (place_activity(&waiting->places.at[node]) != kind)
            continue;
        sum.share += share;
        if (wait->is_sync)
            sum.syncs += share;
        by_call[wait->call] += share;
        if (wait->call != CALL_ROOT && by_call[wait->call] > heaviest_call) {
            heaviest_call = by_call[wait->call];
            sum.call = &calls->frames.at[wait->call];
        }
        if (share > heaviest_stack) {
            heaviest_stack = share;
            sum.origin = wait->origin;
        }
    }
    return sum;
}

static void set_kind(const Waiting *waiting, const Activity *kind) {
    Run *run = waiting->run;
    const char *metric = kind->metric->name;
    KindSum sum = sum_of(waiting, kind);
    Value share = share_of_waiting(waiting, sum.share, sum.origin);
    facts_set_symbol(run->facts, kind->metric, share);
    set_fact_of_kind(run, str_format(run->arena, "%s_threads", metric),
                     threads_in(waiting, threads_of(waiting, sum.share), share.origin));
    if (!(sum.share > 0))
        return;
    measure_owner(run, &waiting->places, kind, kind->owner);
    if (sum.call)
        set_fact_of_kind(run, str_format(run->arena, "hottest.%s", metric),
                         value_of_text(sum.call->name, sum.call->origin));
    if (same_text(kind->id, "waiting.io"))
        facts_set(run->facts, NAME("waits.sync"),
                  share_of_waiting(waiting, 100 * sum.syncs / sum.share, sum.origin));
}

static void set_totals(const Waiting *waiting, double idle) {
    Facts *facts = waiting->run->facts;
    const Origin *origin = waiting->profile->capture->origin;
    double running = waiting->costs.running_threads;
    facts_set(facts, NAME("waits.idle"), share_of_waiting(waiting, idle, origin));
    facts_set_number(facts, NAME("waits.timed"), weighs_time(waiting->profile), NULL);
    facts_set(facts, NAME("waits.running_threads"), threads_in(waiting, running, origin));
    double active = running + threads_of(waiting, 100 - idle);
    if (is_known(active))
        facts_set(facts, NAME("waits.active_threads"), threads_in(waiting, fmax(1, active), origin));
}

Places measure_waits(Run *run, const Profile *profile) {
    Waiting waiting = {.run = run,
                       .profile = profile,
                       .table = activity_table_ready(run->method->catalog->activities),
                       .reasons = find_reasons(run, profile)};
    run_use(run, profile->capture);
    if (is_throttled(&waiting))
        mark_throttled(&waiting);
    waiting.costs = find_costs(run, profile, &waiting.reasons);
    VEC_EACH(node, profile->calls->nodes)
        waiting.all += waiting.costs.weights[node];
    double idle = weigh_by_cost(&waiting);
    for (size_t i = 0; i < activity_count(waiting.table); i++) {
        const Activity *kind = activity_at(waiting.table, i);
        if (kind->metric && id_matches("waiting.*", kind->id))
            set_kind(&waiting, kind);
    }
    set_totals(&waiting, idle);
    return waiting.all > 0 ? waiting.places : (Places){0};
}
