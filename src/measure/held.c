/* Which of the captures of rules/diagnose/captures.json a run has already. */
#include "measure/steps.h"
#include "records/manifest.h"

static void hold(Run *run, const char *id) {
    facts_set_symbol(run->facts, held_fact(run->method->ruleset, id), value_at(1, NULL));
}

const Symbol *held_fact(const Ruleset *ruleset, const char *id) {
    char name[64] = "held.";
    size_t size = strlen(name);
    for (; *id && size < sizeof name; id++)
        name[size++] = (char)(*id == '-' ? '_' : *id);
    return ruleset_symbol(ruleset, (Str){name, size});
}

static void hold_profile(Run *run, const Profile *profile) {
    if (!is_time_event(profile->event) || profile->lacks_self)
        return;
    hold(run, "hotspot");
    if (profile->calls)
        hold(run, "callers");
}

/* What the capture script found that the machine cannot give is not asked for either. */
static void hold_unavailable(Run *run, const Manifest *manifest) {
    VEC_EACH(i, manifest->omissions) {
        const Omission *omission = &manifest->omissions.at[i];
        if (!same_text(omission->reason, "unavailable"))
            continue;
        if (same_text(omission->log, "ddrc.txt"))
            hold(run, "ddr");
        if (same_text(omission->log, "spe.txt")) {
            hold(run, "spe");
            hold(run, "devkit-miss");
        }
    }
}

static bool has_asked_for(const Run *run, const char *event) {
    const char *key = event_key(event, run->arch);
    VEC_EACH(i, run->counters)
        if (map_get(&run->counters.at[i]->event_index, str(key)) != NOT_FOUND)
            return true;
    return false;
}

/* An event that was asked for and gave nothing would give nothing again. The script drops those. */
static bool has_asked_for_all_events(const Run *run) {
    if (run->counters.count && run_measured(run, &MANIFEST_RECORD))
        return true;
    for (Str rest = str(run->chip->events); rest.size;)
        if (!has_asked_for(run, str_copy_lower(run->arena, str_field(&rest, ','))))
            return false;
    return true;
}

void measure_held(Run *run) {
    const Ruleset *ruleset = run->method->ruleset;
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (held_fact(ruleset, capture->record_kind->name))
            hold(run, capture->record_kind->name);
        if (held_fact(ruleset, capture->kind))
            hold(run, capture->kind);
        if (profile_of(capture))
            hold_profile(run, profile_of(capture));
        if (manifest_of(capture))
            hold_unavailable(run, manifest_of(capture));
        if (tally_of(capture) && tally_of(capture)->is_devkit_24)
            facts_set_number(run->facts, NAME("devkit.is_24"), 1, NULL);
    }
    if (run->profile && run->annotated.count)
        hold(run, "samples");
    if (is_known(facts_get(run->facts, NAME("ddr.controllers")).number))
        hold(run, "ddr");
    if (has_asked_for_all_events(run))
        hold(run, "stat");
}
