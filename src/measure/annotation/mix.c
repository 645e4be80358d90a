/* Weighs the annotated functions by their shares of the profile. */
#include "measure/mix.h"

#include "measure/activity/measure.h"
#include "measure/loop.h"
#include "measure/steps.h"

#include <stdlib.h>

/* Of the annotated samples. Nobody would pick a function with less by hand. */
static const double TAIL_PART = 0.02;

static void gather_functions(Run *run) {
    Map seen = {0};
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (!annotation_of(capture) || !is_time_event(annotation_of(capture)->event))
            continue;
        size_t before = run->annotated.count;
        VEC_EACH(j, annotation_of(capture)->functions) {
            const Annotated *function = &annotation_of(capture)->functions.at[j];
            Str key = str(function->name);
            size_t earlier = function->name ? map_get(&seen, key) : NOT_FOUND;
            if (earlier != NOT_FOUND && earlier < before)
                continue; /* the same function again, in another file */
            map_put(run->arena, &seen, key, run->annotated.count);
            *VEC_ADD(run->arena, run->annotated) = (Weighted){function, MISSING, 0};
        }
        if (run->annotated.count > before)
            run_use(run, capture);
    }
}

static double own_samples(const Annotated *function) {
    return function->samples_are_a_bound ? MISSING : function->samples;
}

/* Atomic instructions, and those that a thread spins on. */
static double synchronising_part(const Method *method, const Annotated *function) {
    const double *samples = method->no_skid ? function->raw : function->corrected;
    return (samples[CLASS_ATOMIC] + function->spinning) / function->total;
}

/* A function that the report lacks may be there under another name. That matters unless it is of the tail. */
static bool may_be_misnamed(const Annotated *function, double all_samples) {
    bool is_of_tail = function->is_rest || function->samples < TAIL_PART * all_samples;
    return !is_of_tail && (!function->name || function->name_inferred);
}

static double annotated_samples(const Run *run) {
    double samples = 0;
    VEC_EACH(i, run->annotated)
        samples += own_samples(run->annotated.at[i].function);
    return samples;
}

static void share_by_report(Run *run) {
    const Profile *profile = run->profile;
    Map rows = {0};
    for (size_t i = profile->functions.count; i--;)
        map_put(run->arena, &rows, str(profile->functions.at[i].name), i);
    size_t *row_of = NEW_ARRAY(run->arena, size_t, run->annotated.count);
    double *samples = NEW_ARRAY(run->arena, double, profile->functions.count); /* overloads share a row */
    double all_samples = annotated_samples(run);
    bool all_named = true;
    VEC_EACH(i, run->annotated) {
        const Annotated *function = run->annotated.at[i].function;
        row_of[i] = find_report_row(profile, &rows, function);
        if (row_of[i] != NOT_FOUND)
            samples[row_of[i]] += fmax(own_samples(function), 1);
        else if (may_be_misnamed(function, all_samples))
            all_named = false;
    }
    size_t hottest = 0;
    while (hottest + 1 < profile->functions.count &&
           function_is_idle(run->method->catalog, &profile->functions.at[hottest]))
        hottest++;
    double atomics = 0;
    bool has_kernel = false;
    VEC_EACH(i, run->annotated) {
        Weighted *weighted = &run->annotated.at[i];
        const Annotated *function = weighted->function;
        if (row_of[i] == NOT_FOUND) {
            weighted->share = all_named ? 0 : MISSING;
            continue;
        }
        const Function *row = &profile->functions.at[row_of[i]];
        weighted->share = row->share * fmax(own_samples(function), 1) / samples[row_of[i]];
        has_kernel = has_kernel || row->kernel;
        if (!function_is_lock(run, row))
            atomics += weighted->share * synchronising_part(run->method, function);
    }
    const Origin *origin = run->annotated.at[0].function->origin;
    facts_set_number(run->facts, NAME("annotation.kernel"), has_kernel ? 1 : MISSING, NULL);
    facts_set(run->facts, NAME("profile.atomics"),
              value_of_functions(run, all_named ? atomics : MISSING, "annotated-part"));
    if (all_named || samples[hottest] > 0)
        facts_set_number(run->facts, NAME("annotation.has_hottest"), samples[hottest] > 0, origin);
}

/* `perf annotate` with no symbol lists every function, down to the tail. */
static bool lists_whole_profile(const Run *run, double samples) {
    const Annotated *first = run->annotated.at[0].function, *last = VEC_LAST(run->annotated).function;
    return run->annotated.count >= 3 && first->origin->capture == last->origin->capture &&
           (last->is_rest || last->samples < TAIL_PART * samples);
}

static void share_without_report(Run *run) {
    double samples = annotated_samples(run);
    bool is_whole = lists_whole_profile(run, samples);
    VEC_EACH(i, run->annotated) {
        const Annotated *function = run->annotated.at[i].function;
        if (function->is_global && function->is_percent)
            run->annotated.at[i].share = function->total;
        else if (is_whole)
            run->annotated.at[i].share = 100 * function->samples / samples;
    }
}

static double basis_of(const Weighted *weighted, size_t basis) {
    const Annotated *function = weighted->function;
    double bases[] = {weighted->share, own_samples(function), function->period,
                      function->is_percent ? MISSING : function->total};
    return basis < COUNT_OF(bases) ? bases[basis] : 1;
}

/* By the best measure that all the functions have. */
static void set_weights(Run *run) {
    double total = 0;
    size_t basis = 0;
    for (;; basis++) {
        total = 0;
        VEC_EACH(i, run->annotated)
            total += basis_of(&run->annotated.at[i], basis);
        if (total > 0 && isfinite(total))
            break;
    }
    VEC_EACH(i, run->annotated)
        run->annotated.at[i].weight = basis_of(&run->annotated.at[i], basis) / total;
}

static int heaviest_first(const void *a, const void *b) {
    const Weighted *first = a, *second = b;
    if (first->function->is_rest != second->function->is_rest)
        return first->function->is_rest ? 1 : -1;
    int order = descending(first->weight, second->weight);
    if (!order)
        order = strcmp(first->function->origin->path, second->function->origin->path);
    if (!order)
        order = descending((double)second->function->origin->line, (double)first->function->origin->line);
    return order;
}

void *measure_mix(Run *run) {
    gather_functions(run);
    if (!run->annotated.count)
        return NULL;
    if (run->profile)
        share_by_report(run);
    else
        share_without_report(run);
    set_weights(run);
    VEC_SORT(run->annotated, heaviest_first);
    measure_mix_figures(run);
    measure_frames(run);
    return measure_loop(run);
}
