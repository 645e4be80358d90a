/* Sampled memory operations. One operation appears under several events, so sections are never added. */
#include "measure/steps.h"

/* `memory` lists every operation, and `l1d-access` nearly every one. */
static int rank_of(const Spe *spe) {
    if (!spe->event || same_text(spe->event, "memory"))
        return 2;
    return same_text(spe->event, "l1d-access") ? 1 : 0;
}

static bool is_better(const Spe *spe, const Spe *best) {
    if (rank_of(spe) != rank_of(best))
        return rank_of(spe) > rank_of(best);
    return spe->samples > best->samples;
}

static double median_latency(const double *latencies) {
    double loads = 0, passed = 0;
    for (size_t i = 0; i < SPE_LATENCIES; i++)
        loads += latencies[i];
    for (size_t i = 0; loads > 0 && i < SPE_LATENCIES; i++) {
        passed += latencies[i];
        if (2 * passed >= loads)
            return (double)i;
    }
    return MISSING;
}

/* `total` is what the shares are parts of; MISSING for their own sum. */
static void set_top_refills(Run *run, const Profile *profile, double total) {
    const Function *top = NULL;
    double sum = 0;
    VEC_EACH(i, profile->functions) {
        sum += profile->functions.at[i].share;
        top = !top || profile->functions.at[i].share > top->share ? &profile->functions.at[i] : top;
    }
    if (!top || same_text(top->name, "[unknown]"))
        return;
    Value share = value_at(100 * top->share / known_or(total, sum), top->origin);
    if (!is_known(total))
        value_derive(run->arena, &share, "spe-refills", sum);
    facts_set(run->facts, NAME("spe.l1d_top_function"), share);
    facts_set_text(run->facts, NAME("spe.l1d_top_name"), top->name, NULL);
}

/* Whether the rows of 0.00% in a --mem-mode report may hold so many more operations that shares are off. */
static bool hides_operations(const Run *run, const Spe *spe) {
    const SpeRows *rows = &spe->rows;
    double hidden = rows->hidden_operations;
    if (hidden > 0 && rows->total_weight > 0) {
        double unexplained_weight = fmax(rows->total_weight - rows->listed_weight, 0);
        hidden *= fmin(unexplained_weight / rows->hidden_weight, 1);
    }
    return 100 * hidden > facts_threshold(run->facts, NAME("spe_most_hidden")) * spe->operations;
}

static void set_miss_share(Run *run, Name metric, const Spe *spe, Reading misses) {
    if (!misses.origin)
        return;
    Value share = value_at(100 * misses.value / spe->operations, misses.origin);
    bool is_from_rows = spe->rows.listed_weight > 0;
    value_derive(run->arena, &share, is_from_rows ? "spe-row-share" : "spe-share", round(spe->operations));
    facts_set(run->facts, metric, share);
}

static void set_latency(Run *run, const Spe *spe) {
    if (!spe->latencies)
        return;
    Value latency = value_at(median_latency(spe->latencies), spe->latency_origin);
    value_derive(run->arena, &latency, spe->has_unknown_kinds ? "spe-median-of-all" : "spe-median", MISSING);
    facts_set(run->facts, NAME("spe.load_latency"), latency);
}

static void set_operations(Run *run, const Capture *capture) {
    const Spe *spe = spe_of(capture);
    /* A list of one kind of miss is no sample of all operations. */
    bool lists_all = rank_of(spe) > 0 && spe->operations > 0;
    if (lists_all && !hides_operations(run, spe)) {
        set_miss_share(run, NAME("spe.llc_miss"), spe, spe->llc_misses);
        set_miss_share(run, NAME("spe.tlb_miss"), spe, spe->tlb_misses);
        set_latency(run, spe);
        Value samples = value_at(spe->samples, capture->origin);
        if (!(spe->rows.listed_weight > 0))
            value_derive(run->arena, &samples, "spe-count", MISSING);
        facts_set(run->facts, NAME("spe.samples"), samples);
    } else if (lists_all) {
        facts_set_number(run->facts, NAME("spe.rows_round_away"), 1, capture->origin);
    }
    if (spe->l1d_misses)
        set_top_refills(run, spe->l1d_misses, MISSING);
}

static const Profile *section_of(const Log *log, const char *event) {
    VEC_EACH(i, log->captures)
        if (profile_of(log->captures.at[i]) && same_text(profile_of(log->captures.at[i])->event, event))
            return profile_of(log->captures.at[i]);
    return NULL;
}

static void set_section_share(Run *run, Name metric, const Profile *all, const char *event) {
    const Profile *misses = section_of(all->capture->log, event);
    if (!misses)
        return;
    /* "3K samples" may mean 3,980; the event counts are exact. */
    double fraction = known_or(misses->count / all->count, misses->samples / all->samples);
    Value share = value_at(100 * fraction, misses->capture->origin);
    Derivation *derivation = value_derive(run->arena, &share, "spe-sections", MISSING);
    derivation->text = all->event;
    derivation->is_cut = true; /* the lines with the counts are not kept */
    derivation_add_line(derivation, all->capture->origin);
    facts_set(run->facts, metric, share);
}

static void set_sections(Run *run, const Profile *all) {
    set_section_share(run, NAME("spe.llc_miss"), all, "llc-miss");
    set_section_share(run, NAME("spe.tlb_miss"), all, "tlb-miss");
    /* The other sections list the same operations again. */
    VEC_EACH(i, all->capture->log->captures)
        if (profile_of(all->capture->log->captures.at[i]))
            run_use(run, all->capture->log->captures.at[i]);
    facts_set_number(run->facts, NAME("spe.samples"), all->samples, all->capture->origin);
}

static bool samples_l1d_refills(const Run *run, const Capture *capture) {
    const char *event = sampled_event_key(run->arena, profile_of(capture)->event);
    return texts_have(KNOWN_EVENTS.l1d_refills, event) ||
           (run->arch == ARCH_AARCH64 && same_text(event, "cache-misses"));
}

static const Capture *choose_best(const Run *run) {
    const Capture *best = NULL;
    VEC_EACH(i, run->captures) {
        const Spe *spe = spe_of(run->captures.at[i]);
        if (spe && (!best || is_better(spe, spe_of(best))))
            best = run->captures.at[i];
    }
    return best;
}

/* The section of a report that lists all the operations, or NULL. */
static const Profile *choose_section(const Run *run) {
    const Profile *chosen = NULL;
    VEC_EACH(i, run->captures) {
        const Profile *profile = profile_of(run->captures.at[i]);
        if (!profile)
            continue;
        if (same_text(profile->event, "memory") || (!chosen && same_text(profile->event, "l1d-access")))
            chosen = profile;
    }
    return chosen;
}

/* The forms differ in what they show, so the others fill the gaps; the best one's values stand. */
static void set_all_forms(Run *run, const Capture *best) {
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (spe_of(capture) && capture->log == best->log) {
            run_use(run, capture);
        } else if (spe_of(capture) && !same_text(capture->kind, best->kind)) {
            run_use(run, capture);
            set_operations(run, capture);
        }
    }
    set_operations(run, best);
}

void *measure_spe(Run *run) {
    const Capture *best = choose_best(run);
    if (best)
        set_all_forms(run, best);
    const Profile *section = choose_section(run);
    if (section)
        set_sections(run, section);
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (profile_of(capture) && profile_of(capture) != run->profile && samples_l1d_refills(run, capture)) {
            run_use(run, capture);
            set_top_refills(run, profile_of(capture), 100);
        }
    }
    return NULL;
}
