/* `perf script`. A sample is a heading, and then its frames from the innermost. */
#include "sampler.h"

enum { CONVINCING_SAMPLES = 3, LONGEST_HEADING = 256 };

typedef struct {
    Sampler sampler;
    bool has_headings, has_stacks, has_objects;
    bool is_open;                /* more frames may follow */
    uint64_t last_line, spacing; /* a paste may put a blank line after every line */

    /* The last line that was not taken: a heading without a time, if a frame follows it. */
    char unread[LONGEST_HEADING];
    size_t unread_size;
    uint64_t unread_line;
} Script;

/* NULL while a sample is passed over. */
static Profile *current_profile(const Script *script) {
    return script->sampler.event ? script->sampler.event->profile : NULL;
}

/* Passes over the frames from here to the next heading. */
static void drop_sample(Scan *scan, Script *script, uint64_t line) {
    log_fail(scan->log, line, "bad-stack", "");
    script->sampler.event = NULL;
    script->is_open = true;
}

static void open_sample(Scan *scan, Script *script, const Heading *heading, uint64_t line) {
    const Profile *before = current_profile(script);
    if (!script->has_headings && before && before->samples == 0)
        drop_sample(scan, script, before->capture->origin->line); /* the file starts inside a stack */
    sampler_start(&script->sampler, scan, heading);
    script->has_headings = script->is_open = true;
    script->last_line = line;
    script->spacing = 0;
}

static bool has_path(Str line) {
    return str_find(line, " (/") != NOT_FOUND || str_find(line, " ([") != NOT_FOUND;
}

static bool is_tabbed(const Scan *scan) {
    return memchr(scan->raw.at, '\t', (size_t)(scan->text.at - scan->raw.at)) != NULL;
}

/* perf prints a tab, and then the address in 16 columns. */
static bool is_placed_as_frame(const Scan *scan, const FrameLine *frame) {
    size_t end = scan_column(scan, frame->address.at + frame->address.size);
    return is_tabbed(scan) && end >= 24 && end % 8 == 0;
}

/* A frame that continues no stack follows a heading without a time, or has lost its heading, or needs none.
 */
static bool start_stack(Scan *scan, Script *script, const FrameLine *frame, bool follows_unread) {
    bool is_placed = is_placed_as_frame(scan, frame);
    if (!is_placed && !(frame->object.size && has_path(scan->text)))
        return false;
    Heading heading = read_heading((Str){script->unread, follows_unread ? script->unread_size : 0});
    const Sampler *sampler = &script->sampler;
    bool had_events = sampler->events.count && *VEC_LAST(sampler->events)->profile->event;
    if (follows_unread && (heading.event.size || (is_placed && !had_events))) {
        open_sample(scan, script, &heading, script->unread_line);
    } else if (script->has_headings) {
        sampler_end(&script->sampler);
        drop_sample(scan, script, follows_unread ? script->unread_line : scan->line);
    } else {
        Heading none = read_heading(str(""));
        sampler_start(&script->sampler, scan, &none);
        script->is_open = is_tabbed(scan);
        script->spacing = 1;
    }
    return true;
}

static bool take_frame(Scan *scan, Script *script, const FrameLine *frame) {
    if ((script->has_objects || scan->unterminated) && !frame->object.size && !frame->inlined)
        return false;
    bool follows_unread = script->unread_line && script->unread_line + 1 == scan->line;
    bool is_near = scan->line - script->last_line <= (script->spacing ? script->spacing : 2);
    bool continues = script->is_open && is_near && !follows_unread;
    if (script->is_open && follows_unread && script->unread_line == script->last_line + 1)
        drop_sample(scan, script, script->unread_line);
    else if (!continues && !start_stack(scan, script, frame, follows_unread))
        return false;
    if (!script->spacing)
        script->spacing = scan->line - script->last_line;
    script->last_line = scan->line;
    script->has_stacks = true;
    script->has_objects = script->has_objects || frame->object.size;
    Profile *profile = current_profile(script);
    if (!profile)
        return true;
    sampler_add(&script->sampler, scan, *frame);
    if (*profile->event || profile->samples + 1 >= CONVINCING_SAMPLES)
        profile->capture->doubtful = false;
    return true;
}

static bool take_heading(Scan *scan, Script *script) {
    Heading heading = read_heading(scan->text);
    if (!heading.time.size && !heading.event.size)
        return false;
    FrameLine frame;
    bool has_frame = find_frame(heading.rest, &frame);
    bool has_object = has_frame && frame.object.size;
    if (!heading.time.size && !(has_object && has_path(heading.rest)))
        return false;
    if (str_starts_nocase(heading.rest, "perf_record_") || str_starts_nocase(heading.event, "perf_record_")) {
        sampler_read_record(&script->sampler, &heading);
        return true;
    }
    if ((!heading.event.size && heading.rest.size && !has_frame) || (scan->unterminated && !has_object))
        return false;
    open_sample(scan, script, &heading, scan->line);
    Profile *profile = current_profile(script);
    if (!profile)
        return false;
    bool is_tracepoint =
        str_index(heading.rest, '=') != NOT_FOUND && str_index(heading.event, ':') != NOT_FOUND;
    if (has_frame || is_tracepoint)
        profile->capture->doubtful = false;
    if (has_frame) {
        sampler_add(&script->sampler, scan, frame);
        script->has_objects = script->has_objects || has_object;
        script->is_open = false;
    }
    return true;
}

/* With neither a time nor an event, as -F tid,ip,sym,dso prints it, no colon ends the heading. */
static bool take_bare_sample(Scan *scan, Script *script) {
    FrameLine frame;
    if (script->has_stacks || *scan->text.at == '#' || !has_path(scan->text) || is_tabbed(scan) ||
        !find_frame(scan->text, &frame) || frame.address.at == scan->text.at || !frame.object.size)
        return false;
    Heading heading =
        read_heading(str_trim_right(str_head(scan->text, (size_t)(frame.address.at - scan->text.at))));
    enum { LONGEST_COMMAND = 15 };
    if (heading.rest.size || heading.event.size || heading.command.size > LONGEST_COMMAND)
        return false;
    open_sample(scan, script, &heading, scan->line);
    Profile *profile = current_profile(script);
    if (!profile)
        return false;
    sampler_add(&script->sampler, scan, frame);
    script->is_open = false;
    if (profile->samples + 1 >= CONVINCING_SAMPLES)
        profile->capture->doubtful = false;
    return true;
}

/* With -F +srcline, "parse.c:41" or "libc.so.6[9a3c0]" follows each frame. */
static bool take_source_line(Scan *scan, Script *script) {
    if (!script->sampler.depth || scan->line != script->last_line + 1 || !is_blank(*scan->raw.at) ||
        !scan_match(scan, "^\\S*(?::\\d+|\\[[0-9a-f]+\\])(?: \\(inlined\\))?$"))
        return false;
    script->last_line = scan->line;
    return true;
}

static bool continues_stack(const Scan *scan, const Script *script) {
    return script->is_open && scan->line == script->last_line + 1;
}

static bool take_known_frame(const Scan *scan, Script *script) {
    if (!continues_stack(scan, script) || scan->unterminated ||
        !sampler_add_known(&script->sampler, scan->raw))
        return false;
    script->last_line = scan->line;
    return true;
}

static void take_known_frames(Scan *scan, void *state, Str *lines) {
    Script *script = state;
    if (!script->is_open || scan->line != script->last_line)
        return;
    for (size_t size; (size = sampler_add_first_line(&script->sampler, *lines));)
        scan_take_usual(scan, lines, size);
    script->last_line = scan->line;
}

static bool take_line(Scan *scan, Script *script) {
    if (take_known_frame(scan, script))
        return true;
    bool is_in_stack = continues_stack(scan, script);
    FrameLine frame;
    bool is_frame = read_frame_line(scan->text, &frame);
    /* A command such as "dd" is hexadecimal too, so a heading may pass for a frame. */
    if (is_frame && is_in_stack && script->has_stacks && frame.object.size)
        return take_frame(scan, script, &frame);
    return take_heading(scan, script) || take_bare_sample(scan, script) ||
           (is_frame && take_frame(scan, script, &frame)) || take_source_line(scan, script);
}

static void mark_cut(Scan *scan, const Script *script) {
    Profile *profile = current_profile(script);
    if (!profile)
        profile = VEC_LAST(script->sampler.events)->profile;
    profile->capture->cut = scan_origin(scan, profile->capture);
}

static void pass_over(Scan *scan, Script *script) {
    if (scan->unterminated && script->sampler.events.count && scan->line <= script->last_line + 2)
        mark_cut(scan, script);
    Str kept = str_head(scan->text, LONGEST_HEADING);
    str_put(script->unread, kept);
    script->unread_size = kept.size;
    script->unread_line = scan->line;
}

static bool take(Scan *scan, void *state) {
    Script *script = state;
    if (*scan->text.at == '#') {
        recording_read(&script->sampler.recording, scan, scan->text);
        if (str_starts_nocase(scan->text, "# ...."))
            script->sampler.recording = (Recording){0}; /* a table follows, so it was a report's */
        return false;
    }
    if (!take_line(scan, script)) {
        pass_over(scan, script);
        return false;
    }
    script->unread_line = 0;
    return true;
}

static const char *row_shape(const Scan *scan, const void *state) {
    const Script *script = state;
    const Profile *profile = current_profile(script);
    bool is_inside = profile && !profile->capture->doubtful && scan->line <= script->last_line + 2;
    return is_inside && !script->sampler.is_spe ? "\\w\\+0x[0-9a-f]| \\([/[]\\S+\\)|\\d\\.\\d{6}:" : NULL;
}

static void finish(Scan *scan, void *state) {
    Script *script = state;
    Profile *profile = current_profile(script);
    bool ends_in_heading = profile && script->has_stacks && !script->sampler.depth;
    if (ends_in_heading && scan->line <= script->last_line + scan->unterminated) {
        profile->capture->cut = origin_new(profile->capture, scan->line, str(""));
        script->sampler.event = NULL;
    }
    sampler_finish(&script->sampler, scan);
}

const Parser SCRIPT_PARSER = {
    .name = "script",
    .title = "perf script",
    .state_size = sizeof(Script),
    .take = take,
    .take_usual = take_known_frames,
    .row_shape = row_shape,
    .finish = finish,
};
