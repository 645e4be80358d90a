/* Finds the CPUs that differ from the rest. */
#include "diagnose.h"

/* Marks the CPUs that lie far from the median, both by the feature's measure and by the scatter of the rest.
 */
static double mark_outliers(const Parts *cpus, size_t index, const Feature *feature, double *scratch,
                            bool *is_odd) {
    enum { DEVIATIONS = 7 }; /* median deviations: nearly five standard ones */
    size_t count = 0;
    VEC_EACH(i, *cpus)
        if (is_known(cpus->at[i].values[index]))
            scratch[count++] = cpus->at[i].values[index];
    double usual = median(scratch, count), middle = feature_scaled(feature, usual);
    for (size_t i = 0; i < count; i++)
        scratch[i] = fabs(feature_scaled(feature, scratch[i]) - middle);
    double least = fmax(feature_scaled(feature, feature->change), DEVIATIONS * median(scratch, count));
    VEC_EACH(i, *cpus)
        is_odd[i] = is_odd[i] ||
                    (count >= 3 && fabs(feature_scaled(feature, cpus->at[i].values[index]) - middle) > least);
    return usual;
}

static void name_outliers(Run *run, const Parts *odd, const Capture *capture) {
    enum { MOST_NAMED = 8 };
    Buf names = {0};
    for (size_t i = 0; i < odd->count && i <= MOST_NAMED; i++)
        buf_join(&names, ", ", i < MOST_NAMED ? odd->at[i].name : "...");
    Value count = value_at((double)odd->count, capture->origin);
    value_derive(run->arena, &count, "odd-cpus", MISSING);
    facts_set(run->facts, NAME("cpus.odd"), count);
    facts_set_text(run->facts, NAME("cpus.odd_names"), buf_finish(&names, run->arena), NULL);
}

static const Capture *best_capture_by_cpu(const Run *run) {
    VEC_EACH(i, run->counted)
        if (tally_of(run->counted.at[i]->capture)->by_cpu)
            return run->counted.at[i]->capture;
    return NULL;
}

static bool is_mostly_idle(const Parts *cpus) {
    size_t idle = 0;
    VEC_EACH(i, *cpus)
        if (cpus->at[i].is_idle)
            idle++;
    return 2 * idle > cpus->count;
}

void find_odd_cpus(Diagnosis *diagnosis) {
    Run *run = diagnosis->run;
    const Catalog *catalog = run->method->catalog;
    const Capture *capture = best_capture_by_cpu(run);
    if (!capture)
        return;
    Parts cpus = {0};
    for (size_t unit = 1; unit < tally_of(capture)->units.count; unit++)
        *VEC_ADD(run->arena, cpus) = diagnose_part(run, capture, (Slice){.unit = unit});
    double *scratch = NEW_ARRAY(run->arena, double, cpus.count + 1);
    bool *is_odd = NEW_ARRAY(run->arena, bool, cpus.count + 1);
    for (size_t i = 0; i < catalog->feature_count; i++)
        diagnosis->usual_cpu.values[i] = mark_outliers(&cpus, i, &catalog->features[i], scratch, is_odd);
    /* The ratios of an idle CPU are noise: among idle CPUs, only a busy one stands out. */
    bool usually_idle = is_mostly_idle(&cpus);
    VEC_EACH(i, cpus)
        if (is_odd[i] && !(usually_idle && cpus.at[i].is_idle))
            *VEC_ADD(run->arena, diagnosis->odd_cpus) = cpus.at[i];
    facts_set_number(run->facts, NAME("cpus.seen"), (double)cpus.count, NULL);
    name_outliers(run, &diagnosis->odd_cpus, capture);
}
