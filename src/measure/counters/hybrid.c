/* Scaled counts of two core types must not be added: the one that ran the most is diagnosed. */
#include "measure/steps.h"

static bool is_core_type(const char *pmu) {
    TEXTS_EACH(prefix, *pmu ? KNOWN_EVENTS.core_pmus : NULL)
        if (str_starts_nocase(str(pmu), *prefix))
            return true;
    return false;
}

bool is_uncore_pmu(const char *pmu) {
    return *pmu && !same_text(pmu, "cpu") && !is_core_type(pmu);
}

/* What one column says for its core type. */
typedef struct {
    const char *pmu;
    enum { NOT_COUNTED, ANY_COUNT, INSTRUCTIONS, CYCLES } rank;
    double ran; /* the count before perf scaled it; only of cycles and instructions */
    double running;
} Claim;

static Claim claim_of(const Counted *counted, const Column *column, Slice slice) {
    const char *name = event_key(column->name, counted->arch);
    Value value = slice_value(column, slice);
    Claim claim = {.pmu = column->pmu, .running = value.running};
    if (!(value.number * value.running > 0))
        return claim;
    claim.rank = ANY_COUNT;
    if (same_text(name, "cycles") || same_text(name, "instructions")) {
        claim.rank = same_text(name, "cycles") ? CYCLES : INSTRUCTIONS;
        claim.ran = value.number * value.running;
    }
    return claim;
}

static bool beats(Claim claim, Claim best) {
    if (claim.rank != best.rank)
        return claim.rank > best.rank;
    if (claim.ran != best.ran)
        return claim.ran > best.ran;
    /* Then the big core: Intel's by its name, and Arm's sorts last. */
    if (same_text(best.pmu, "cpu_core"))
        return false;
    return same_text(claim.pmu, "cpu_core") || strcmp(claim.pmu, best.pmu) > 0;
}

void choose_core_type(Counted *counted, Slice slice) {
    const Tally *tally = tally_of(counted->capture);
    const char *first = NULL;
    Claim best = {0};
    bool is_hybrid = false;
    VEC_EACH(i, tally->columns) {
        const Column *column = tally->columns.at[i];
        if (!is_core_type(column->pmu))
            continue;
        Claim claim = claim_of(counted, column, slice);
        if (!first || beats(claim, best))
            best = claim;
        first = first ? first : column->pmu;
        is_hybrid = is_hybrid || !same_text(first, column->pmu);
    }
    if (!is_hybrid)
        return;
    counted->core_type = best.pmu;
    counted->core_running = best.running;
    counted->is_first_type = same_text(best.pmu, first);
}

static double running_of(const Column *column) {
    return column->running.weight > 0 ? column->running.sum / column->running.weight : MISSING;
}

/* Of an event that is printed twice in a row, with no PMU: the row of the core type that is diagnosed. */
static const Column *choose_of_pair(const Counted *counted, const Column *first, const Column *second) {
    static const double NOISE = 5; /* points of running share */
    if (!counted->core_type)
        return running_of(second) > known_or(running_of(first), 0) + NOISE ? second : first;
    double first_gap = fabs(running_of(first) - counted->core_running);
    double second_gap = fabs(running_of(second) - counted->core_running);
    /* An event is multiplexed only within its core type's time, so the type that ran longer shows it. */
    if (fabs(first_gap - second_gap) > NOISE)
        return first_gap < second_gap ? first : second;
    return counted->is_first_type ? first : second;
}

bool counted_skips(const Counted *counted, const Column *column) {
    if (column->second)
        return choose_of_pair(counted, column, column->second) != column;
    if (column->first)
        return choose_of_pair(counted, column->first, column) != column;
    return counted->core_type && is_core_type(column->pmu) && !same_text(column->pmu, counted->core_type);
}
