/* Whose chip a capture is from, where it does not name the chip itself. */
#include "measure/chips.h"
#include "measure/run.h"

enum { START_BITS = 1024 };

/* How the names of a tally's events and PMUs start. Most signs show by this alone that they are absent. */
typedef struct {
    uint64_t bits[START_BITS / 64];
} Starts;

/* For a name's first three characters, in either case. Different ones may share a bit. */
static unsigned bit_of_start(const char *name) {
    unsigned hash = 0;
    for (size_t i = 0; i < 3 && name[i]; i++)
        hash = 37 * hash + (unsigned char)to_lower(name[i]);
    return hash % START_BITS;
}

static void add_start(Starts *starts, const char *name) {
    unsigned bit = bit_of_start(name ? name : "");
    starts->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static Starts starts_of(const Tally *tally) {
    Starts starts = {0};
    for (size_t i = 0; tally && i < tally->columns.count; i++) {
        add_start(&starts, tally->columns.at[i]->name);
        add_start(&starts, tally->columns.at[i]->pmu);
    }
    return starts;
}

static bool may_start_with(const Starts *starts, const char *sign) {
    bool is_short = !sign[1] || !sign[2];
    unsigned bit = bit_of_start(sign);
    return is_short || (starts->bits[bit / 64] >> bit % 64 & 1);
}

static bool has_sign(const char *name, const char *sign) {
    return name && to_lower(*name) == *sign && str_starts_nocase(str(name), sign);
}

static bool counts_events_with(const Tally *tally, const char *sign) {
    VEC_EACH(i, tally->columns) {
        const Column *column = tally->columns.at[i];
        if (column->state == STATE_COUNTED && (has_sign(column->name, sign) || has_sign(column->pmu, sign)))
            return true;
    }
    return false;
}

static bool counts_events_of(const Chip *maker, const Tally *tally, const Starts *starts) {
    TEXTS_EACH(sign, maker->signs)
        if (may_start_with(starts, *sign) && counts_events_with(tally, *sign))
            return true;
    return false;
}

/* The kernel and the C library have functions that only one architecture has. */
static bool runs_functions_of(const Chip *maker, const Profile *profile) {
    enum { HOTTEST = 60 };
    size_t count = profile->functions.count < HOTTEST ? profile->functions.count : HOTTEST;
    TEXTS_EACH(start, maker->functions) {
        for (size_t i = 0; i < count; i++) {
            const char *name = profile->functions.at[i].name;
            if (*name == **start && strncmp(name, *start, strlen(*start)) == 0)
                return true;
        }
    }
    return false;
}

static bool is_vendor(const Chip *maker, const char *name) {
    char buffer[LONGEST_CHIP_NAME];
    return name && chip_patterns_match(maker->vendors, squeeze_name(name, buffer, sizeof buffer).at);
}

static bool is_made_by(const Chip *maker, const Capture *capture, const Starts *starts) {
    if (capture->arch && capture->arch != chip_arch(maker))
        return false;
    if (chip_patterns_match(maker->formats, capture->kind) || is_vendor(maker, capture->cpu_model))
        return true;
    const Machine *machine = machine_of(capture);
    char buffer[LONGEST_CHIP_NAME];
    if (machine)
        return is_vendor(maker, machine->vendor) ||
               chip_patterns_match(maker->vendor_ids, cpuid_of(machine, buffer));
    if (profile_of(capture))
        return runs_functions_of(maker, profile_of(capture));
    return tally_of(capture) && counts_events_of(maker, tally_of(capture), starts);
}

const Chip *maker_of_capture(const Capture *capture) {
    Starts starts = starts_of(tally_of(capture));
    for (size_t i = 0; i < MAKER_COUNT; i++)
        if (is_made_by(&MAKERS[i], capture, &starts))
            return &MAKERS[i];
    return NULL;
}
