#include "measure/known_names.h"

#include "events.inc"
#include "names.inc"

const KnownEvents KNOWN_EVENTS = {
    .aliases = TABLE_aliases,
    .arm_numbers = TABLE_arm_numbers,
    .read_as = TABLE_read_as,
    .software = TABLE_software,
    .time = TABLE_time,
    .l1d_refills = TABLE_l1d_refills,
    .core_pmus = TABLE_core_pmus,
};

const KnownNames KNOWN_NAMES = {
    .wrappers = TABLE_wrappers,
    .launchers = TABLE_launchers,
    .options_with_a_name = TABLE_options_with_a_name,
    .idle = TABLE_idle,
    .function_prefixes = TABLE_function_prefixes,
    .function_aliases = TABLE_function_aliases,
};

static const struct {
    const char *kind;
    TextList starts;
} SAMPLED[] = {TABLE_sampled};

const char *sampled_kind(const char *event) {
    for (size_t i = 0; i < COUNT_OF(SAMPLED); i++)
        TEXTS_EACH(start, SAMPLED[i].starts)
            if (*event == **start && str_starts(str(event), str(*start)))
                return SAMPLED[i].kind;
    return NULL;
}
