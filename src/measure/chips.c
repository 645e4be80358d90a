#include "measure/chips.h"

#include "base/assets.h"
#include "measure/run.h"

#include <fnmatch.h>
#include <stdio.h>

enum { LONGEST_NAME = 128 };

json_t *chips_load(void) {
    json_t *table = asset_json("rules/measure/chips.json");
    JSON_EACH(chip, get(table, "chips")) {
        json_t *maker = list_find(get(table, "makers"), "maker", get_text(chip, "maker"));
        json_object_update_missing(get(chip, "facts"), get(maker, "facts"));
        json_object_update_missing(chip, maker);
    }
    return table;
}

static const char *fact_name(char buffer[LONGEST_NAME], const char *group, const char *member) {
    snprintf(buffer, LONGEST_NAME, "%s.%s", group, member);
    return buffer;
}

static void check_chip(json_t *chip, const Ruleset *ruleset, RuleError *error) {
    char buffer[LONGEST_NAME];
    const char *fact = NULL;
    json_t *number = NULL;
    json_object_foreach(get(chip, "facts"), fact, number)
        ruleset_require(ruleset, fact, error);
    JSON_EACH(tool, get(chip, "tools"))
        ruleset_require(ruleset, fact_name(buffer, "tool", json_string_value(tool)), error);
    if (get(chip, "formula") && !text_is(chip, "formula", "none"))
        ruleset_require(ruleset, fact_name(buffer, "family", get_text(chip, "formula")), error);
}

void chips_check(json_t *table, const Ruleset *ruleset, RuleError *error) {
    JSON_EACH(chip, get(table, "chips"))
        check_chip(chip, ruleset, error);
    JSON_EACH(maker, get(table, "makers"))
        check_chip(maker, ruleset, error);
}

static void set_fact(Facts *facts, const char *name, double number) {
    facts_set_symbol(facts, ruleset_symbol(facts->ruleset, str(name)), value_at(number, NULL));
}

static void set_families(const char *formula, Facts *facts) {
    facts_set_number(facts, NAME("family.kunpeng"), same_text(formula, "kunpeng"), NULL);
    facts_set_number(facts, NAME("family.neoverse"), same_text(formula, "neoverse"), NULL);
    facts_set_number(facts, NAME("family.neoverse_3"), same_text(formula, "neoverse_3"), NULL);
    facts_set_number(facts, NAME("family.ampereone"), same_text(formula, "ampereone"), NULL);
    facts_set_number(facts, NAME("family.zen"), same_text(formula, "zen"), NULL);
}

static void set_tools(json_t *tools, Facts *facts) {
    facts_set_number(facts, NAME("tool.devkit"), list_has(tools, "devkit"), NULL);
    facts_set_number(facts, NAME("tool.toplev"), list_has(tools, "toplev"), NULL);
    facts_set_number(facts, NAME("tool.spe"), list_has(tools, "spe"), NULL);
    facts_set_number(facts, NAME("tool.ddrc"), list_has(tools, "ddrc"), NULL);
    facts_set_number(facts, NAME("tool.c2c"), list_has(tools, "c2c"), NULL);
}

void chip_set_facts(json_t *chip, Facts *facts) {
    set_families(get_text(chip, "formula"), facts);
    set_tools(get(chip, "tools"), facts);
    facts_set_number(facts, NAME("chip.is_known"), get(chip, "id") != NULL, NULL);
    facts_set_number(facts, NAME("chip.aarch64"), chip_arch(chip) == ARCH_AARCH64, NULL);
    facts_set_number(facts, NAME("chip.x86"), chip_arch(chip) == ARCH_X86, NULL);
    facts_set_number(facts, NAME("chip.intel"), text_is(chip, "maker", "intel"), NULL);
    facts_set_number(facts, NAME("chip.amd"), text_is(chip, "maker", "amd"), NULL);
    const char *fact = NULL;
    json_t *number = NULL;
    json_object_foreach(get(chip, "facts"), fact, number)
        set_fact(facts, fact, json_number_value(number));
}

Arch chip_arch(const json_t *chip) {
    for (Arch arch = ARCH_AARCH64; arch <= ARCH_X86; arch++)
        if (text_is(chip, "arch", ARCH_NAMES[arch]))
            return arch;
    return ARCH_UNKNOWN;
}

bool chip_lacks(const json_t *chip, const Symbol *metric) {
    if (metric->is_level_1)
        return list_has(get(chip, "lacks"), "level_1");
    JSON_EACH(pattern, get(chip, "lacks"))
        if (id_matches(json_string_value(pattern), metric->name))
            return true;
    return false;
}

void chips_print_ids(Buf *out) {
    enum { WIDTH = 80 };
    json_t *table = chips_load();
    size_t line_start = out->size;
    JSON_EACH(chip, get(table, "chips")) {
        const char *id = get_text(chip, "id");
        if (out->size - line_start + strlen(id) + 2 > WIDTH) {
            buf_puts(out, "\n");
            line_start = out->size;
        }
        buf_printf(out, "  %s", id);
    }
    json_decref(table);
}

static bool matches_any(json_t *patterns, const char *text) {
    JSON_EACH(pattern, patterns)
        if (fnmatch(json_string_value(pattern), text, 0) == 0)
            return true;
    return false;
}

static ChipSet chips_matching(json_t *table, const char *key, const char *text) {
    ChipSet chips = 0;
    JSON_EACH(chip, get(table, "chips"))
        if (matches_any(get(chip, key), text))
            chips |= (ChipSet)1 << chip_index;
    return chips;
}

static Str take_letters_and_digits(Str *rest) {
    size_t size = 0;
    while (is_letter(str_at(*rest, size)) || is_digit(str_at(*rest, size)))
        size++;
    Str word = str_head(*rest, size);
    *rest = str_from(*rest, size + 1);
    return word;
}

/* "HUAWEI Kunpeng 920 7260 CPU @ 2.6GHz" becomes "kunpeng9207260". */
static void reduce_model_name(json_t *table, const char *name, char reduced[LONGEST_NAME]) {
    Str rest = {name, strcspn(name, "@")};
    size_t size = 0;
    while (rest.size) {
        Str word = take_letters_and_digits(&rest);
        if (str_among_nocase(word, get_text(table, "fillers")))
            continue;
        for (size_t i = 0; i < word.size && size + 1 < LONGEST_NAME; i++)
            reduced[size++] = to_lower(word.at[i]);
    }
    reduced[size] = '\0';
}

ChipSet chips_named(json_t *table, const char *name) {
    if (!name)
        return 0;
    char reduced[LONGEST_NAME];
    reduce_model_name(table, name, reduced);
    return chips_matching(table, "names", reduced);
}

ChipSet chips_narrow(ChipSet known, ChipSet more) {
    if (!known)
        return more;
    return known & more ? known & more : known;
}

json_t *chips_choose(json_t *table, ChipSet chips) {
    json_t *last = NULL;
    JSON_EACH(chip, get(table, "chips"))
        if (chips >> chip_index & 1)
            last = chip;
    return last;
}

/* "arm-48-d01" or "x86-19-01"; empty where the log lacks the numbers. */
static const char *cpuid_of(const Machine *machine, char buffer[LONGEST_NAME]) {
    *buffer = '\0';
    if (machine->implementer != NO_CPU_ID && machine->part != NO_CPU_ID)
        snprintf(buffer, LONGEST_NAME, "arm-%02x-%03x", (unsigned)machine->implementer,
                 (unsigned)machine->part);
    else if (machine->family != NO_CPU_ID && machine->model != NO_CPU_ID)
        snprintf(buffer, LONGEST_NAME, "x86-%02x-%02x", (unsigned)machine->family, (unsigned)machine->model);
    return buffer;
}

static ChipSet chips_of_revision(json_t *table, const Machine *machine) {
    if (machine->variant == NO_CPU_ID || machine->revision == NO_CPU_ID)
        return 0;
    char revision[LONGEST_NAME];
    snprintf(revision, sizeof revision, "r%dp%d", machine->variant, machine->revision);
    return chips_matching(table, "revisions", revision);
}

static ChipSet chips_allowed_by_flags(json_t *table, const Machine *machine) {
    ChipSet chips = 0;
    JSON_EACH(chip, get(table, "chips")) {
        const char *flag = get_text(chip, "without_flag");
        if (!flag || !machine->flags || !str_among_nocase(str(flag), machine->flags))
            chips |= (ChipSet)1 << chip_index;
    }
    return chips;
}

ChipSet chips_of_machine(json_t *table, const Machine *machine) {
    char buffer[LONGEST_NAME];
    const char *cpuid = cpuid_of(machine, buffer);
    ChipSet chips = chips_matching(table, "cpuids", cpuid);
    if (*cpuid && !chips)
        return 0; /* the numbers are of another core, whatever it is called */
    chips = chips_narrow(chips, chips_named(table, machine->bios_name));
    chips = chips_narrow(chips, chips_named(table, machine->name));
    if (!chips)
        return 0;
    chips = chips_narrow(chips, chips_of_revision(table, machine));
    return chips_narrow(chips, chips_allowed_by_flags(table, machine));
}

static bool has_sign(const char *name, const char *prefix) {
    return name && to_lower(*name) == *prefix && str_starts_nocase(str(name), prefix);
}

static bool counts_events_with(const Tally *tally, const char *prefix) {
    VEC_EACH(i, tally->columns) {
        const Column *column = tally->columns.at[i];
        if (column->state == STATE_COUNTED &&
            (has_sign(column->name, prefix) || has_sign(column->pmu, prefix)))
            return true;
    }
    return false;
}

/* One bit for a name's first two characters, in either case. Different pairs may share it. */
static uint64_t bit_of_start(const char *name) {
    if (!name || !*name)
        return 0;
    unsigned pair = 7U * (unsigned char)to_lower(name[0]) + (unsigned char)to_lower(name[1]);
    return (uint64_t)1 << pair % 64;
}

static bool counts_events_of(json_t *maker, const Tally *tally) {
    uint64_t starts = 0;
    VEC_EACH(i, tally->columns)
        starts |= bit_of_start(tally->columns.at[i]->name) | bit_of_start(tally->columns.at[i]->pmu);
    JSON_EACH(sign, get(maker, "signs")) {
        const char *prefix = json_string_value(sign);
        bool may_match = (starts & bit_of_start(prefix)) || json_string_length(sign) < 2;
        if (may_match && counts_events_with(tally, prefix))
            return true;
    }
    return false;
}

/* The kernel and the C library have functions that only one architecture has. */
static bool runs_functions_of(json_t *maker, const Profile *profile) {
    enum { HOTTEST = 60 };
    size_t count = profile->functions.count < HOTTEST ? profile->functions.count : HOTTEST;
    JSON_EACH(start, get(maker, "functions")) {
        Str prefix = {json_string_value(start), json_string_length(start)};
        for (size_t i = 0; i < count; i++) {
            const char *name = profile->functions.at[i].name;
            if (*name == *prefix.at && strncmp(name, prefix.at, prefix.size) == 0)
                return true;
        }
    }
    return false;
}

static bool is_vendor(json_t *maker, const char *name) {
    char buffer[LONGEST_NAME];
    return name && matches_any(get(maker, "vendors"), squeeze_name(name, buffer, sizeof buffer).at);
}

static bool is_made_by(json_t *maker, const Capture *capture) {
    if (capture->arch && capture->arch != chip_arch(maker))
        return false;
    if (matches_any(get(maker, "formats"), capture->kind) || is_vendor(maker, capture->cpu_model))
        return true;
    const Machine *machine = machine_of(capture);
    char buffer[LONGEST_NAME];
    if (machine)
        return is_vendor(maker, machine->vendor) ||
               matches_any(get(maker, "vendor_ids"), cpuid_of(machine, buffer));
    if (profile_of(capture))
        return runs_functions_of(maker, profile_of(capture));
    return tally_of(capture) && counts_events_of(maker, tally_of(capture));
}

json_t *maker_of_capture(json_t *table, const Capture *capture) {
    JSON_EACH(maker, get(table, "makers"))
        if (is_made_by(maker, capture))
            return maker;
    return NULL;
}
