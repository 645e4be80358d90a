#include "sampler.h"

enum { MOST_REMEMBERED_BYTES = 8 << 20, TELLING_SAMPLES = 3 };

static Sampled *event_named(Sampler *sampler, Scan *scan, Str name) {
    size_t index = map_get(&sampler->by_event, name);
    if (index != NOT_FOUND)
        return sampler->events.at[index];
    if (!sampler->arena) {
        sampler->arena = arena_new();
        sampler->stack = NEW_ARRAY(sampler->arena, uint32_t, LIMIT_CALL_DEPTH + 1); /* and a state */
    }
    Sampled *event = NEW(sampler->arena, Sampled);
    event->profile = stacks_open(scan, "perf-script", name);
    event->profile->samples = 0;
    event->profile->marks_kernel = true;
    event->profile->capture->doubtful = true;
    recording_describe(&sampler->recording, event->profile->capture);
    map_put(sampler->arena, &sampler->by_event, name, sampler->events.count);
    *VEC_ADD(sampler->arena, sampler->events) = event;
    if (!sampler->switch_event && is_switch_event(name))
        sampler->switch_event = event;
    return event;
}

static void push(Sampler *sampler, uint32_t frame) {
    sampler->stack[LIMIT_CALL_DEPTH - ++sampler->depth] = frame;
}

void sampler_end(Sampler *sampler) {
    if (sampler->event && (sampler->depth || sampler->process != CALL_ROOT)) {
        Profile *profile = sampler->event->profile;
        if (sampler->process != CALL_ROOT)
            push(sampler, sampler->process);
        const uint32_t *outermost = &sampler->stack[LIMIT_CALL_DEPTH - sampler->depth];
        if (sampler->state != CALL_ROOT) {
            sampler->stack[LIMIT_CALL_DEPTH] = sampler->state;
            sampler->depth++;
        }
        uint32_t node =
            calls_add_stack(profile->calls, outermost, sampler->depth, known_or(sampler->period, 1));
        if (sampler->event == sampler->switch_event)
            switches_end(&sampler->switches, node);
        profile->samples++;
        if (is_known(sampler->period))
            profile->count = known_or(profile->count, 0) + sampler->period;
    }
    sampler->event = NULL;
    sampler->known = NULL;
    sampler->process = sampler->state = CALL_ROOT;
    sampler->depth = sampler->inlined_at = 0;
}

/* Arm SPE's events have their own parser, which also wants the instructions and branches between them. */
static bool is_spe_event(Sampler *sampler, Str event) {
    char last = str_last(event);
    if ((last == 's' || last == 'y') &&
        str_among_nocase(event,
                         "memory l1d-access l1d-miss llc-access llc-miss tlb-access tlb-miss remote-access"))
        sampler->is_spe = true;
    else if (!sampler->is_spe || !str_among_nocase(event, "instructions branch branches branch-miss"))
        return false;
    return true;
}

static void start_switch(Sampler *sampler, Scan *scan, const Heading *heading) {
    const char *state = switches_start(&sampler->switches, heading);
    if (!state)
        return;
    Profile *profile = sampler->event->profile;
    sampler->state = calls_frame(profile->calls, str(state), str(STATE_OBJECT));
    Frame *frame = &profile->calls->frames.at[sampler->state];
    if (!frame->origin)
        frame->origin = scan_origin(scan, profile->capture);
}

void sampler_read_record(Sampler *sampler, const Heading *heading) {
    sampler_end(sampler);
    switches_read_record(&sampler->switches, heading);
}

void sampler_start(Sampler *sampler, Scan *scan, const Heading *heading) {
    sampler_end(sampler);
    if (is_spe_event(sampler, heading->event))
        return;
    sampler->event = event_named(sampler, scan, heading->event);
    sampler->period = heading->period;
    Profile *profile = sampler->event->profile;
    profile_add_thread(profile, heading->thread);
    if (sampler->event == sampler->switch_event)
        start_switch(sampler, scan, heading);
    if (!heading->command.size)
        return;
    sampler->process = calls_process(profile->calls, heading->command);
    Frame *process = &profile->calls->frames.at[sampler->process];
    if (!process->origin)
        process->origin = scan_origin(scan, profile->capture);
}

static bool is_kernel_address(Str address) {
    return address.size == 16 && str_starts_nocase(address, "ffff");
}

/* perf report counts a sample for the function into which the innermost ones were inlined. */
static void drop_inlined_leaves(Sampler *sampler, const FrameLine *line) {
    if (sampler->depth ? !sampler->inlined_at : !line->inlined)
        return;
    uint64_t address = 0;
    Str digits = line->address;
    number_take_hex(&digits, &address);
    if (address == sampler->inlined_at)
        sampler->depth = 0;
    sampler->inlined_at = line->inlined && !sampler->depth ? address : 0;
}

/* The command and the state need places too. */
static bool has_room(const Sampler *sampler) {
    return sampler->depth + 2 < LIMIT_CALL_DEPTH;
}

static KnownLine *find_line(const Sampled *event, Str text) {
    size_t index = map_get(&event->line_index, text);
    return index == NOT_FOUND ? NULL : event->lines.at[index];
}

static void remember_line(Sampler *sampler, Str text, uint32_t frame) {
    Sampled *event = sampler->event;
    if (find_line(event, text))
        return;
    KnownLine *line = NEW(sampler->arena, KnownLine);
    text.at = map_put(sampler->arena, &event->line_index, text, event->lines.count);
    *line = (KnownLine){.text = text, .frame = frame};
    *VEC_ADD(sampler->arena, event->lines) = line;
}

static bool has_reached_user(const Sampler *sampler) {
    const Calls *calls = sampler->event->profile->calls;
    return sampler->depth && !calls->frames.at[sampler->stack[LIMIT_CALL_DEPTH - sampler->depth]].kernel;
}

void sampler_add(Sampler *sampler, Scan *scan, FrameLine line) {
    Profile *profile = sampler->event->profile;
    drop_inlined_leaves(sampler, &line);
    if (!has_room(sampler)) {
        profile->calls->thinned = true;
        return;
    }
    bool is_in_kernel = is_kernel_address(line.address);
    bool is_bare = is_in_kernel && str_is_nocase(line.symbol, "[unknown]");
    /* The kernel calls no user function, so above one such an address is the rubbish of a broken stack. */
    if (is_bare && has_reached_user(sampler)) {
        is_in_kernel = false;
        line.object = str("[unknown]");
    }
    if (is_in_kernel && (str_is_nocase(line.object, "[unknown]") || (is_bare && !line.object.size)))
        line.object = str("[kernel.kallsyms]");
    uint32_t index = calls_frame(profile->calls, line.symbol, line.object);
    Frame *frame = &profile->calls->frames.at[index];
    if (!frame->origin) {
        frame->origin = scan_origin(scan, profile->capture);
        frame->kernel = is_in_kernel || object_is_kernel(line.object);
    }
    /* An innermost frame may be at any instruction, but its callers are at a few calls. */
    if (sampler->depth && !is_bare && arena_size(sampler->arena) < MOST_REMEMBERED_BYTES)
        remember_line(sampler, scan->raw, index);
    push(sampler, index);
}

static bool may_add_known(const Sampler *sampler) {
    return sampler->event && sampler->depth && !sampler->inlined_at && has_room(sampler);
}

static void add_known(Sampler *sampler, KnownLine *line) {
    if (sampler->known)
        sampler->known->next = line;
    sampler->known = line;
    push(sampler, line->frame);
}

bool sampler_add_known(Sampler *sampler, Str text) {
    KnownLine *line = may_add_known(sampler) ? find_line(sampler->event, text) : NULL;
    if (line)
        add_known(sampler, line);
    return line != NULL;
}

/* A function mostly has the caller that it had last time, which spares finding the line's end and its hash.
 */
size_t sampler_add_first_line(Sampler *sampler, Str lines) {
    if (!may_add_known(sampler))
        return 0;
    KnownLine *expected = sampler->known ? sampler->known->next : NULL;
    if (expected && str_at(lines, expected->text.size) == '\n' && str_starts(lines, expected->text)) {
        add_known(sampler, expected);
        return expected->text.size + 1;
    }
    size_t size = str_index(lines, '\n');
    if (size == NOT_FOUND || !size)
        return 0;
    return sampler_add_known(sampler, str_trim_lines_right(str_head(lines, size))) ? size + 1 : 0;
}

void sampler_finish(Sampler *sampler, Scan *scan) {
    sampler_end(sampler);
    switches_finish(&sampler->switches, sampler->switch_event ? sampler->switch_event->profile : NULL);
    VEC_EACH(i, sampler->events) {
        Profile *profile = sampler->events.at[i]->profile;
        if (is_spe_event(sampler, str(profile->event)))
            continue;
        if (profile->capture->doubtful && profile->samples >= TELLING_SAMPLES && !scan->log->unknown.id)
            scan->log->unknown = (Problem){"no-addresses", "", profile->capture->origin->line};
        profile_fill_from_calls(profile);
        profile_finish(profile);
    }
    arena_free(sampler->arena);
}
