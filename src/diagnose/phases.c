/*
 * Finds the phases of a capture with intervals. Every interval starts as a phase, and the most alike
 * neighbours are joined until each differs from the next by an amount that matters and that the
 * noise cannot explain.
 */
#include "diagnose.h"
#include "noise.h"

enum {
    SIGNIFICANT = 5,     /* standard errors */
    SHORT_PERCENT = 5,   /* of the capture's time, and of its cycles */
    COMMON_PERCENT = 25, /* short stretches that are alike and hold this much are phases; others are blips */
    IDLE_PERCENT = 2,    /* of the busiest interval's activity */
    FEW_INTERVALS = 10,
};

typedef struct {
    size_t first, end;
    double sums[MOST_FEATURES], counts[MOST_FEATURES];
    double time, work; /* percent of the capture's */
    bool is_blip;
} Segment;

typedef struct {
    const Feature *features;
    double changes[MOST_FEATURES], noise[MOST_FEATURES];
    size_t feature_count, count;
    Segment *segments;
} Search;

static double mean(const Segment *segment, size_t feature) {
    return segment->counts[feature] > 0 ? segment->sums[feature] / segment->counts[feature] : MISSING;
}

/* The first feature of activity that some interval has, or NOT_FOUND; and its highest value. */
static size_t find_activity(const Search *search, const Parts *intervals, double *peak) {
    for (size_t f = 0; f < search->feature_count; f++) {
        for (size_t i = 0; search->features[f].activity && i < intervals->count; i++)
            *peak = fmax(*peak, intervals->at[i].values[f]);
        if (*peak > 0)
            return f;
    }
    return NOT_FOUND;
}

/* The ratios of an idle interval are noise, so all idle intervals look alike. */
static double feature_value(const Part *interval, size_t feature, size_t activity, double idle_level) {
    if (activity == NOT_FOUND || interval->values[activity] >= idle_level)
        return interval->values[feature];
    return feature == activity ? idle_level : MISSING;
}

static void read_intervals(Search *search, const Parts *intervals) {
    for (size_t f = 0; f < search->feature_count; f++)
        search->changes[f] = feature_scaled(&search->features[f], search->features[f].change);
    double peak = 0;
    size_t activity = find_activity(search, intervals, &peak);
    double idle_level = peak * IDLE_PERCENT / 100;
    bool has_times = VEC_LAST(*intervals).end > 0;
    double total_time = 0;
    double total_work = 0;
    VEC_EACH(i, *intervals) {
        const Part *interval = &intervals->at[i];
        double time = has_times ? fmax(interval->end - interval->start, 0) : 1;
        /* perf prints "not counted" while a process sleeps. */
        double busy = activity == NOT_FOUND ? 1 : known_or(interval->values[activity], 0);
        Segment *segment = &search->segments[i];
        *segment = (Segment){.first = i, .end = i + 1, .time = time, .work = time * busy};
        total_time += segment->time;
        total_work += segment->work;
        for (size_t f = 0; f < search->feature_count; f++) {
            double value = feature_value(interval, f, activity, idle_level);
            if (!is_known(value))
                continue;
            segment->sums[f] = feature_scaled(&search->features[f], value);
            segment->counts[f] = 1;
        }
    }
    VEC_EACH(i, *intervals) {
        search->segments[i].time *= 100 / total_time;
        search->segments[i].work *= 100 / total_work;
    }
}

static double noise_of(const Search *search, size_t feature, double *series) {
    for (size_t i = 0; i < search->count; i++)
        series[i] = mean(&search->segments[i], feature);
    double deviation = noise_of_series(series, search->count);
    /* A few intervals can agree by chance, so they are not trusted to show how small the noise is. */
    double least = search->changes[feature] / (search->count <= FEW_INTERVALS ? 3 : 6);
    return fmax(deviation, least);
}

/* The largest difference, in standard errors; *is_distinct says whether one both matters and is sure. */
static double distance(const Search *search, const Segment *a, const Segment *b, bool *is_distinct) {
    double largest = 0;
    *is_distinct = false;
    for (size_t i = 0; i < search->feature_count; i++) {
        double difference = fabs(mean(a, i) - mean(b, i));
        if (!is_known(difference))
            continue;
        double standard_error = search->noise[i] * sqrt(1 / a->counts[i] + 1 / b->counts[i]);
        double errors = difference / standard_error;
        if (difference >= search->changes[i] && errors >= SIGNIFICANT)
            *is_distinct = true;
        largest = fmax(largest, errors);
    }
    return largest;
}

static bool is_short(const Segment *segment) {
    return !is_at_least(fmax(segment->time, segment->work), SHORT_PERCENT);
}

static bool look_alike(const Search *search, const Segment *a, const Segment *b) {
    for (size_t i = 0; i < search->feature_count; i++)
        if (fabs(mean(a, i) - mean(b, i)) >= search->changes[i])
            return false;
    return true;
}

static void mark_blips(Search *search) {
    for (size_t i = 0; i < search->count; i++) {
        Segment *segment = &search->segments[i];
        double time_alike = 0;
        for (size_t other = 0; other < search->count; other++)
            if (look_alike(search, segment, &search->segments[other]))
                time_alike += search->segments[other].time;
        segment->is_blip = is_short(segment) && time_alike < COMMON_PERCENT;
    }
}

typedef enum { JOIN_ALIKE, JOIN_BLIPS } Joining;

/* The first of the two closest neighbours that may be joined, or NOT_FOUND. */
static size_t find_closest(const Search *search, Joining joining) {
    size_t closest = NOT_FOUND;
    double least = INFINITY;
    for (size_t i = 0; i + 1 < search->count; i++) {
        const Segment *segment = &search->segments[i];
        const Segment *next = segment + 1;
        bool is_distinct = false;
        double apart = distance(search, segment, next, &is_distinct);
        bool may_join = joining == JOIN_BLIPS ? segment->is_blip || next->is_blip : !is_distinct;
        if (may_join && apart < least) {
            least = apart;
            closest = i;
        }
    }
    return closest;
}

static void join_with_next(Search *search, size_t index) {
    Segment *segment = &search->segments[index];
    Segment *next = segment + 1;
    /* A blip joins its neighbour without changing what that looks like. */
    for (size_t f = 0; f < search->feature_count; f++) {
        if (segment->is_blip == next->is_blip) {
            segment->sums[f] += next->sums[f];
            segment->counts[f] += next->counts[f];
        } else if (segment->is_blip) {
            segment->sums[f] = next->sums[f];
            segment->counts[f] = next->counts[f];
        }
    }
    segment->end = next->end;
    segment->time += next->time;
    segment->work += next->work;
    segment->is_blip = segment->is_blip && next->is_blip && is_short(segment);
    size_t later = search->count - index - 2;
    memmove(next, next + 1, later * sizeof *next);
    search->count--;
}

static void join_all(Search *search, Joining joining) {
    for (size_t index; (index = find_closest(search, joining)) != NOT_FOUND;)
        join_with_next(search, index);
}

static void find_segments(Arena *arena, Search *search, const Parts *intervals) {
    search->count = intervals->count;
    search->segments = NEW_ARRAY(arena, Segment, search->count);
    read_intervals(search, intervals);
    double *series = NEW_ARRAY(arena, double, search->count);
    for (size_t f = 0; f < search->feature_count; f++)
        search->noise[f] = noise_of(search, f, series);
    for (size_t before = 0; before != search->count;) {
        join_all(search, JOIN_ALIKE);
        before = search->count;
        mark_blips(search);
        join_all(search, JOIN_BLIPS);
    }
}

/* The standard error of a metric's mean, from its scatter within the phases. */
static void set_spread(const Diagnosis *diagnosis, Env *draft, const Search *search, size_t feature) {
    const Symbol *metric = search->features[feature].metric;
    double squares = 0;
    double count = 0;
    for (size_t s = 0; s < search->count; s++) {
        for (size_t i = search->segments[s].first; i < search->segments[s].end; i++) {
            double deviation =
                diagnosis->intervals.at[i].values[feature] - diagnosis->phases.at[s].values[feature];
            if (!is_known(deviation))
                continue;
            squares += deviation * deviation;
            count++;
        }
    }
    Value value = env_value(draft, metric);
    if (count < (double)search->count + 2 || !value.origin || value.origin->capture != diagnosis->timed)
        return;
    double variance = squares / (count - (double)search->count);
    facts_set_spread(diagnosis->run->facts, metric, sqrt(variance / count));
}

static bool describes(const Search *search, const Part *average, const Part *phase) {
    for (size_t i = 0; i < search->feature_count; i++) {
        const Feature *feature = &search->features[i];
        double apart =
            fabs(feature_scaled(feature, average->values[i]) - feature_scaled(feature, phase->values[i]));
        if (apart >= search->changes[i] && !feature->activity)
            return false;
    }
    return same_text(average->verdict, phase->verdict);
}

static bool has_feature(const Search *search, const Part *part) {
    for (size_t i = 0; i < search->feature_count; i++)
        if (is_known(part->values[i]))
            return true;
    return false;
}

/* Intervals of other events, such as memory traffic, cannot show that a run is steady. */
static const Capture *find_timed_capture(const Run *run, const Search *search, Part *average) {
    VEC_EACH(i, run->counted) {
        const Capture *capture = run->counted.at[i]->capture;
        if (tally_of(capture)->bucket_ends.count < 2)
            continue;
        *average = diagnose_part(run, capture, WHOLE);
        if (has_feature(search, average))
            return capture;
    }
    return NULL;
}

static Part diagnose_stretch(const Diagnosis *diagnosis, size_t first, size_t end) {
    Slice slice = {.first = first, .end = end, .unit = NOT_FOUND};
    return diagnose_part(diagnosis->run, diagnosis->timed, slice);
}

static void set_count(const Diagnosis *diagnosis, Name name, size_t count, const char *derivation) {
    Value value = value_at((double)count, diagnosis->timed->origin);
    value_derive(diagnosis->run->arena, &value, derivation, MISSING)->is_cut = true;
    facts_set(diagnosis->run->facts, name, value);
}

void find_phases(Diagnosis *diagnosis, Env *draft) {
    Run *run = diagnosis->run;
    const Catalog *catalog = run->method->catalog;
    Search search = {.features = catalog->features, .feature_count = catalog->feature_count};
    Part average = {0};
    diagnosis->timed = find_timed_capture(run, &search, &average);
    if (!diagnosis->timed)
        return;
    VEC_EACH(i, tally_of(diagnosis->timed)->bucket_ends)
        *VEC_ADD(run->arena, diagnosis->intervals) = diagnose_stretch(diagnosis, i, i + 1);
    find_segments(run->arena, &search, &diagnosis->intervals);
    size_t described = 0;
    for (size_t i = 0; i < search.count; i++) {
        Part phase = diagnose_stretch(diagnosis, search.segments[i].first, search.segments[i].end);
        *VEC_ADD(run->arena, diagnosis->phases) = phase;
        if (describes(&search, &average, &phase))
            described++;
    }
    for (size_t i = 0; i < search.feature_count; i++)
        set_spread(diagnosis, draft, &search, i);
    set_count(diagnosis, NAME("phases.count"), search.count, "phases");
    set_count(diagnosis, NAME("phases.described"), described, "phases-described");
}
