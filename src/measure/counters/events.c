/* One capture's events: aliases become one, PMUs and privilege levels are added. */
#include "measure/steps.h"

enum { USER = 1, KERNEL = 2, EVERYTHING = USER | KERNEL };

static unsigned privilege_of(const Column *column) {
    unsigned privilege = 0;
    if (strchr(column->modifiers, 'u'))
        privilege |= USER;
    if (strchr(column->modifiers, 'k'))
        privilege |= KERNEL;
    return privilege ? privilege : EVERYTHING;
}

/* A file that ends in "l1d_cache" may have been cut in "l1d_cache_refill". */
static bool is_cut_name(const Column *column) {
    size_t size = strlen(column->name);
    KEYED_EACH(event, column->maybe_cut ? KNOWN_EVENTS.arm_numbers : NULL)
        if (strncmp(event->text, column->name, size) == 0 && event->text[size])
            return true;
    return false;
}

static void add_count(Arena *arena, Event *event, const Column *column, Value value, bool is_whole) {
    if (event->state != STATE_COUNTED) {
        event->state = STATE_COUNTED;
        event->value = value;
        event->is_exact = is_whole && !column->inexact;
        event->exact = column->exact;
        return;
    }
    event->is_exact = event->is_exact && is_whole && !column->inexact &&
                      !__builtin_add_overflow(event->exact, column->exact, &event->exact);
    value_add(arena, &event->value, event->is_uncore ? "sum-of-pmus" : "user-and-kernel", value);
}

static const char *key_of(Arena *arena, const Column *column, Arch arch) {
    if (is_uncore_pmu(column->pmu)) {
        bool is_taken = str_among_nocase(str(column->name), "cycles instructions"); /* by the cores' */
        return is_taken ? str_format(arena, "%s/%s/", column->pmu, column->name) : column->name;
    }
    const char *key = event_key(column->name, arch);
    char raw[32];
    if (str_last(str(key)) == '/' && spell_raw_event(key, raw, sizeof raw))
        return str_copy(arena, str(raw));
    return key;
}

static Event *find_or_add_event(Arena *arena, Counted *counted, const char *key, const Column *column) {
    size_t index = map_get(&counted->event_index, str(key));
    if (index != NOT_FOUND)
        return &counted->events.at[index];
    map_put(arena, &counted->event_index, str(key), counted->events.count);
    Event *event = VEC_ADD(arena, counted->events);
    *event = (Event){
        .name = key,
        .printed = column->name,
        .value = value_at(MISSING, column->origin),
        .state = column->state == STATE_COUNTED ? STATE_NOT_COUNTED : column->state,
    };
    return event;
}

static void add_column(Arena *arena, Counted *counted, const Column *column, Slice slice, Map *seen) {
    bool is_uncore = is_uncore_pmu(column->pmu);
    const char *key = key_of(arena, column, counted->arch);
    Event *event = find_or_add_event(arena, counted, key, column);
    bool is_counted = event->state == STATE_COUNTED;
    if (!is_counted)
        event->is_uncore = is_uncore;
    Value value = slice_figure(arena, tally_of(counted->capture), column, slice);
    unsigned privilege = privilege_of(column);
    if (!is_known(value.number) || (is_uncore && !event->is_uncore))
        return;
    if (is_uncore) {
        Str unit = str(str_format(arena, "%s/%s", column->pmu, key));
        if (map_get(seen, unit) != NOT_FOUND)
            return;
        map_put(arena, seen, unit, 0);
    } else if (event->is_uncore || (privilege == EVERYTHING && event->privilege != EVERYTHING)) {
        event->state = STATE_NOT_COUNTED; /* this count replaces those so far */
    } else if (event->privilege & privilege) {
        return; /* the same measurement under another name */
    }
    event->is_uncore = is_uncore;
    event->privilege |= privilege;
    add_count(arena, event, column, value, slice.unit == NOT_FOUND && slice.first == slice.end);
}

const Event *counted_event(const Counted *counted, const char *name) {
    size_t index = map_get(&counted->event_index, str(name));
    const Event *event = index == NOT_FOUND ? NULL : &counted->events.at[index];
    return event && event->value.number > 0 ? event : NULL;
}

Counted *counted_read(Arena *arena, const Run *run, const Capture *capture, Slice slice) {
    const Catalog *catalog = run->method->catalog;
    const Tally *tally = tally_of(capture);
    Counted *counted = NEW(arena, Counted);
    counted->capture = capture;
    counted->sound = true;
    Arch own_arch = capture->arch ? capture->arch : identity_read(catalog, capture).arch;
    counted->arch = own_arch ? own_arch : run->arch;
    choose_core_type(counted, slice);
    counted->seconds = value_of_reading(capture->elapsed).number;
    if (slice.first < slice.end)
        counted->seconds = tally_seconds(tally, slice.first, slice.end);
    Map seen = {0};
    VEC_EACH(i, tally->columns) {
        const Column *column = tally->columns.at[i];
        if (!column->is_share && !counted_skips(counted, column) && !is_cut_name(column))
            add_column(arena, counted, column, slice, &seen);
    }
    const Event *cycles = counted_event(counted, "cycles");
    counted->user_only = capture->user_only || (cycles && cycles->privilege == USER);
    printed_read(arena, catalog, counted, slice);
    counted->tree = tree_build(arena, catalog, &counted->printed);
    return counted;
}
