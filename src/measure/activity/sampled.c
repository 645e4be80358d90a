/* Profiles of events other than time: where threads wait, and which function takes the misses. */
#include "measure/activity/measure.h"
#include "measure/activity/names.h"

/* The key keeps a tracepoint's own name, which follows a colon as modifiers do. */
static const char *key_of(const Run *run, const Profile *profile) {
    Str rest = str(profile->event);
    Str system = str_field(&rest, ':');
    Str name = str_field(&rest, ':');
    bool is_tracepoint = strspn(name.at, "ukhpPGHISDWe") < name.size && str_index(system, '/') == NOT_FOUND;
    if (is_tracepoint)
        return str_format(run->arena, "%.*s:%.*s", STR_ARGS(system), STR_ARGS(name));
    return sampled_event_key(run->arena, profile->event);
}

/* A function that the profile of time does not list has none of it, if that profile is complete. */
static Value time_of(const Run *run, const char *name) {
    Value time = value_at(MISSING, NULL);
    if (!run->profile)
        return time;
    VEC_EACH(i, run->profile->functions) {
        const Function *function = &run->profile->functions.at[i];
        if (same_text(function->name, name))
            return value_at(function->share, function->origin);
    }
    if (facts_get(run->facts, NAME("profile.listed")).number >=
        facts_threshold(run->facts, NAME("profile_complete"))) {
        time = value_at(0, run->profile->capture->origin);
        value_derive(run->arena, &time, "not-listed", 0)->text = name;
    }
    return time;
}

static const Symbol *fact_of(const Run *run, const char *kind, const char *word) {
    return ruleset_symbol(run->method->ruleset, str(str_format(run->arena, "sampled.%s.%s", kind, word)));
}

static void set_top_function(Run *run, const Profile *profile, const char *kind) {
    const Function *top = profile->functions.count ? &profile->functions.at[0] : NULL;
    if (!top || is_known(facts_get_symbol(run->facts, fact_of(run, kind, "share")).number))
        return;
    Places places = profile->calls ? places_of_stacks(run, profile->calls) : places_of_rows(run, profile);
    measure_owner(run, &places, NULL, fact_of(run, kind, "owner"));
    if (name_is_address(top->name))
        return;
    facts_set_symbol(run->facts, fact_of(run, kind, "name"), value_of_text(top->name, top->origin));
    facts_set_symbol(run->facts, fact_of(run, kind, "share"), value_at(top->share, top->origin));
    facts_set_symbol(run->facts, fact_of(run, kind, "time"), time_of(run, top->name));
}

/* Of two profiles of one event, as a hybrid CPU gives, the one with more events stands. */
static void add_sampled(Run *run, Profiled *profiled, const Profile *profile) {
    const char *event = key_of(run, profile);
    VEC_EACH(i, profiled->sampled) {
        Sampled *other = &profiled->sampled.at[i];
        if (!same_text(other->event, event))
            continue;
        bool gains_stacks = profile->calls && !other->profile->calls;
        if (gains_stacks || profile->count > other->profile->count)
            other->profile = profile;
        return;
    }
    *VEC_ADD(run->arena, profiled->sampled) = (Sampled){.event = event, .profile = profile};
}

static void use_with_its_sections(Run *run, const Sampled *sampled) {
    const Log *log = sampled->profile->capture->log;
    run_use(run, sampled->profile->capture);
    VEC_EACH(i, log->captures) {
        const Profile *other = profile_of(log->captures.at[i]);
        if (other && !same_text(other->event, sampled->profile->event) &&
            same_text(key_of(run, other), sampled->event))
            run_use(run, other->capture);
    }
}

void measure_sampled(Run *run, Profiled *profiled) {
    enum { MOST_EVENTS = 64 }; /* further ones are reported as unused */
    for (size_t i = 0; i < run->captures.count && profiled->sampled.count < MOST_EVENTS; i++) {
        const Profile *profile = profile_of(run->captures.at[i]);
        if (profile && profile->functions.count && !is_time_event(profile->event))
            add_sampled(run, profiled, profile);
    }
    VEC_EACH(i, profiled->sampled) {
        const Sampled *sampled = &profiled->sampled.at[i];
        const Profile *profile = sampled->profile;
        const char *kind = sampled_kind(sampled->event);
        use_with_its_sections(run, sampled);
        if (kind && !same_text(kind, "switches"))
            set_top_function(run, profile, kind);
    }
}
