/* Gives the values of a run's top-down logs and counter captures to the rules. */
#include "measure/steps.h"

static bool is_usable(const Event *event, const Event *base) {
    /* A virtual machine prints 0 for what it does not count; and a ratio needs one privilege level. */
    if (event->value.number != 0 && (!base || event->privilege == base->privilege))
        return true;
    bool is_tracepoint = strchr(event->name, ':') != NULL;
    const char *name = event_name_in_rules(NULL, event->name);
    return event->is_uncore || is_tracepoint || texts_have(KNOWN_EVENTS.software, name);
}

/* perf may count each system call by itself, or all as one. */
static void set_system_calls(Run *run, const Counted *counted) {
    Value sum = value_at(MISSING, NULL);
    VEC_EACH(i, counted->events) {
        const Event *event = &counted->events.at[i];
        if (str_starts(str(event->name), str("syscalls:sys_enter_")) && event->state == STATE_COUNTED)
            value_add(run->arena, &sum, "sum-of-calls", event->value);
    }
    facts_set_event(run->facts, "syscalls", sum);
}

static void set_events(Run *run, const Counted *counted) {
    const Event *base = counted_event(counted, "instructions");
    base = base ? base : counted_event(counted, "cycles");
    facts_add_capture(run->facts);
    set_system_calls(run, counted);
    VEC_EACH(i, counted->events) {
        const Event *event = &counted->events.at[i];
        const char *name = event_name_in_rules(run->chip, event->name);
        if (!is_usable(event, base) || texts_have(run->chip->miscounts, name))
            continue;
        facts_set_event(run->facts, name, event->value);
        /* A user's rule may know it only by its own name, or by its number. */
        if (!same_text(name, event->name))
            facts_set_event(run->facts, event->name, event->value);
        char number[32];
        if (event->printed && spell_raw_event(event->printed, number, sizeof number))
            facts_set_event(run->facts, number, event->value);
    }
    Value duration = counted_seconds(run->arena, counted);
    duration.number *= 1e9;
    duration.spread *= 1e9;
    value_derive(run->arena, &duration, "to-nanoseconds", MISSING);
    facts_set_event(run->facts, "duration_time", duration);
}

static void set_figures(Run *run, const Counted *counted) {
    VEC_EACH(i, counted->figures) {
        const Row *figure = &counted->figures.at[i];
        bool in_stat = counted->capture->record_kind == &COUNTERS_RECORD && figure->kind->in_stat;
        facts_set_symbol(run->facts, in_stat ? figure->kind->in_stat : figure->kind->symbol, figure->value);
    }
}

static Value count_of(const Counted *counted, const char *name) {
    const Event *event = counted_event(counted, name);
    return event ? event->value : value_at(MISSING, NULL);
}

static Value cycle_rate(Arena *arena, const Counted *counted) {
    Value rate = count_of(counted, "cycles");
    rate.number /= counted->seconds;
    rate.spread = 0;
    value_combine(arena, &rate, "per-second", counted_seconds(arena, counted));
    return rate;
}

/* The best log goes last, so that its values stand. */
static void set_topdowns(Run *run) {
    for (size_t i = run->topdowns.count; i--;)
        set_figures(run, run->topdowns.at[i]);
    if (!run->log)
        return;
    facts_set_text(run->facts, NAME("stat.core_type"), run->log->core_type, NULL);
    facts_set(run->facts, NAME("log.cycles"), count_of(run->log, "cycles"));
    facts_set(run->facts, NAME("log.instructions"), count_of(run->log, "instructions"));
    facts_set(run->facts, NAME("log.elapsed"), counted_seconds(run->arena, run->log));
}

static void set_busy_cpus(Run *run, const Counted *counted, Value cpu_seconds) {
    Value busy = cpu_seconds;
    busy.number /= counted->seconds;
    busy.spread = 0;
    value_combine(run->arena, &busy, "busy-cpus", counted_seconds(run->arena, counted));
    facts_set(run->facts, NAME("cpus_busy"), busy);
}

/* Of the three ways to the busy CPUs, each is more exact than the one before. */
static void set_process_times(Run *run, const Counted *counted) {
    const Capture *capture = counted->capture;
    /* With -p, the user and system times are those of `sleep`. */
    if (counted->seconds == capture->elapsed.value && !capture->pid) {
        Value user = value_of_reading(capture->user);
        Value system = value_of_reading(capture->system);
        facts_set(run->facts, NAME("time.user"), user);
        facts_set(run->facts, NAME("time.system"), system);
        Value both = user;
        both.number += system.number;
        derivation_add_line(value_derive(run->arena, &both, "user-and-system", MISSING), system.origin);
        set_busy_cpus(run, counted, both);
        facts_set(run->facts, NAME("cpus_busy"), value_of_reading(capture->busy));
    }
    Value clock = count_of(counted, counted_event(counted, "task-clock") ? "task-clock" : "cpu-clock");
    clock.number /= 1000;
    set_busy_cpus(run, counted, clock);
}

/* The best capture goes last, so that its values stand. */
static void set_counters(Run *run) {
    const Origin *uncounted = NULL;
    bool has_both = false;
    for (size_t i = run->counters.count; i--;) {
        const Counted *counted = run->counters.at[i];
        Value cycles = count_of(counted, "cycles");
        facts_set(run->facts, NAME("stat.elapsed"), counted_seconds(run->arena, counted));
        facts_set(run->facts, NAME("stat.rate"), cycle_rate(run->arena, counted));
        facts_set_text(run->facts, NAME("stat.core_type"), counted->core_type, NULL);
        set_figures(run, counted);
        if (counted->capture->scope == SCOPE_PROCESS)
            set_process_times(run, counted);
        has_both = has_both || (is_known(cycles.number) && counted_event(counted, "instructions"));
        VEC_EACH(j, counted->events)
            if (!uncounted && !(counted->events.at[j].value.number > 0) &&
                str_among_nocase(str(counted->events.at[j].name), "cycles instructions"))
                uncounted = counted->events.at[j].value.origin;
    }
    if (uncounted && !has_both) {
        Value truth = value_at(1, uncounted);
        value_derive(run->arena, &truth, "not-counted", MISSING);
        facts_set(run->facts, NAME("stat.uncounted"), truth);
    }
    VEC_EACH(i, run->counters)
        set_events(run, run->counters.at[i]);
}

/* Kunpeng 920 prints Resource Bound beside Core Bound, and later chips beneath it. */
static bool stands_beside_parent(const Rows *tree, const Row *row) {
    return row->kind && row->kind->joins_parent && row->parent != NOT_FOUND &&
           tree->at[row->parent].kind != row->kind->parent;
}

static void add_to_metric(Run *run, const Symbol *metric, Value share) {
    Value sum = facts_get_symbol(run->facts, metric);
    value_add(run->arena, &sum, "sum-of-tree-rows", share);
    facts_set_symbol(run->facts, metric, sum);
}

void measure_tree(Run *run) {
    const Row *extreme = NULL;
    VEC_EACH(i, run->tree) {
        const Row *row = &run->tree.at[i];
        if (!extreme || fabs(row->value.number - 50) > fabs(extreme->value.number - 50))
            extreme = row;
        if (row->kind && row->kind->symbol)
            add_to_metric(run, row->kind->symbol, row->value);
    }
    VEC_EACH(i, run->tree) {
        const Row *row = &run->tree.at[i];
        if (!stands_beside_parent(&run->tree, row))
            continue;
        const Symbol *parent = row->kind->parent->symbol;
        if (is_known(facts_get_symbol(run->facts, parent).number))
            add_to_metric(run, parent, row->value);
    }
    if (extreme) {
        facts_set(run->facts, NAME("tree.extreme"), extreme->value);
        facts_set_text(run->facts, NAME("tree.extreme_row"), extreme->name, NULL);
    }
}

static bool measures_cores(const Counted *counted) {
    bool has_clock = counted_event(counted, "task-clock") || counted_event(counted, "cpu-clock");
    return counted->tree.count || has_clock || counted_event(counted, "cycles") ||
           counted_event(counted, "instructions") || counted->capture->scope == SCOPE_PROCESS;
}

/* A capture of memory controllers is always system-wide, and says nothing of the program's scope. */
static void choose_lead(Run *run) {
    const Counted *lead = run->log;
    VEC_EACH(i, run->counters)
        if (!lead && measures_cores(run->counters.at[i]))
            lead = run->counters.at[i];
    if (!lead)
        return;
    run->lead = lead->capture;
    Scope scope = run->lead->scope;
    bool is_machine = scope == SCOPE_SYSTEM || scope == SCOPE_CPUS;
    if (!lead->user_only && scope != SCOPE_UNKNOWN)
        facts_set(run->facts, is_machine ? NAME("machine.rate") : NAME("process.rate"),
                  cycle_rate(run->arena, lead));
    const Counted *stat = run->counters.count ? run->counters.at[0] : NULL;
    if (!run->log || !stat)
        return;
    bool both_scoped = scope != SCOPE_UNKNOWN && stat->capture->scope != SCOPE_UNKNOWN;
    facts_set_number(run->facts, NAME("scopes.kernel_differs"), stat->user_only != lead->user_only, NULL);
    facts_set_number(run->facts, NAME("scopes.machine_differs"),
                     both_scoped && (scope == SCOPE_SYSTEM) != (stat->capture->scope == SCOPE_SYSTEM), NULL);
}

void *measure_counts(Run *run) {
    choose_captures(run);
    chip_set_facts(run->chip, run->facts);
    set_counters(run);
    set_topdowns(run);
    measure_tree(run);
    choose_lead(run);
    VEC_EACH(i, run->counted) {
        const Origin *failure = run->counted.at[i]->capture->failure;
        if (failure)
            facts_set_text(run->facts, NAME("run.failure"),
                           str_copy(run->arena, str_trim(str(failure->text))), failure);
    }
    return NULL;
}
