/* One capture, a stretch of its time or one of its CPUs, as a run of its own. */
#include "diagnose.h"

Env *env_of_counted(Arena *arena, const Run *whole, Counted *counted) {
    Run *run = run_of_counted(arena, whole, counted);
    apply_formula(run);
    return env_new(facts_seal(run->facts));
}

static Env *env_of_slice(Arena *arena, const Run *run, const Capture *capture, Slice slice) {
    return env_of_counted(arena, run, counted_read(arena, run, capture, slice));
}

Env *diagnose_phase(const Diagnosis *diagnosis, const Part *phase) {
    Slice slice = {.first = phase->first, .end = phase->after, .unit = NOT_FOUND};
    return env_of_slice(diagnosis->run->arena, diagnosis->run, diagnosis->timed, slice);
}

Part diagnose_part(const Run *run, const Capture *capture, Slice slice) {
    const Catalog *catalog = run->method->catalog;
    const Tally *tally = tally_of(capture);
    Arena *scratch = arena_new();
    Env *env = env_of_slice(scratch, run, capture, slice);
    Part part = {.verdict = verdict_of(env)->id, .first = slice.first, .after = slice.end};
    part.is_idle = is_true(env_get(env, NAME("is_idle")));
    if (slice.unit != NOT_FOUND)
        part.name = tally->units.at[slice.unit].at;
    if (slice.first < slice.end) {
        part.start = tally_start(tally, slice.first);
        part.end = tally->bucket_ends.at[slice.end - 1];
    }
    for (size_t i = 0; i < catalog->feature_count; i++)
        part.values[i] = env_value(env, catalog->features[i].metric).number;
    arena_free(scratch);
    return part;
}

double feature_scaled(const Feature *feature, double value) {
    return feature->relative && is_known(value) ? log(fmax(value, 1e-3)) : value;
}
