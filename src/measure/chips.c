#include "measure/chips.h"

#include "measure/run.h"

#include <fnmatch.h>
#include <stdio.h>

#include "chips.inc"

static const Chip CHIPS[] = {TABLE_chips};
const Chip MAKERS[] = {TABLE_makers};
const size_t MAKER_COUNT = COUNT_OF(MAKERS);

const Chip *chip_of_maker(const char *maker) {
    for (size_t i = 0; i < MAKER_COUNT; i++)
        if (same_text(MAKERS[i].maker, maker))
            return &MAKERS[i];
    return NULL;
}

const Chip *chip_by_id(const Chips *table, const char *id) {
    VEC_EACH(i, *table)
        if (same_text(table->at[i].id, id))
            return &table->at[i];
    return NULL;
}

static void complete_from_maker(Chip *chip) {
    const Chip *maker = chip_of_maker(chip->maker);
    chip->makers_facts = maker->facts;
    if (!chip->tools)
        chip->tools = maker->tools;
    if (!chip->events)
        chip->events = maker->events;
    if (!chip->read_as)
        chip->read_as = maker->read_as;
    if (!chip->lacks)
        chip->lacks = maker->lacks;
    if (!chip->miscounts)
        chip->miscounts = maker->miscounts;
}

Chips chips_load(Arena *arena) {
    Chips chips = {.at = memcpy(arena_take(arena, sizeof CHIPS), CHIPS, sizeof CHIPS),
                   .count = COUNT_OF(CHIPS),
                   .capacity = COUNT_OF(CHIPS)};
    VEC_EACH(i, chips)
        complete_from_maker(&chips.at[i]);
    return chips;
}

static void set_numbers(const Keyed *numbers, Facts *facts) {
    KEYED_EACH(fact, numbers)
        facts_set_symbol(facts, ruleset_internal(facts->ruleset, str(fact->key)),
                         value_at(fact->number, NULL));
}

static void set_families(const char *formula, Facts *facts) {
    facts_set_number(facts, NAME("family.kunpeng"), same_text(formula, "kunpeng"), NULL);
    facts_set_number(facts, NAME("family.neoverse"), same_text(formula, "neoverse"), NULL);
    facts_set_number(facts, NAME("family.neoverse_3"), same_text(formula, "neoverse_3"), NULL);
    facts_set_number(facts, NAME("family.ampereone"), same_text(formula, "ampereone"), NULL);
    facts_set_number(facts, NAME("family.zen"), same_text(formula, "zen"), NULL);
}

static void set_tools(TextList tools, Facts *facts) {
    facts_set_number(facts, NAME("tool.devkit"), texts_have(tools, "devkit"), NULL);
    facts_set_number(facts, NAME("tool.toplev"), texts_have(tools, "toplev"), NULL);
    facts_set_number(facts, NAME("tool.spe"), texts_have(tools, "spe"), NULL);
    facts_set_number(facts, NAME("tool.ddrc"), texts_have(tools, "ddrc"), NULL);
    facts_set_number(facts, NAME("tool.c2c"), texts_have(tools, "c2c"), NULL);
}

void chip_set_facts(const Chip *chip, Facts *facts) {
    set_families(chip->formula, facts);
    set_tools(chip->tools, facts);
    facts_set_number(facts, NAME("chip.is_known"), chip->id != NULL, NULL);
    facts_set_number(facts, NAME("chip.aarch64"), chip_arch(chip) == ARCH_AARCH64, NULL);
    facts_set_number(facts, NAME("chip.x86"), chip_arch(chip) == ARCH_X86, NULL);
    facts_set_number(facts, NAME("chip.intel"), same_text(chip->maker, "intel"), NULL);
    facts_set_number(facts, NAME("chip.amd"), same_text(chip->maker, "amd"), NULL);
    set_numbers(chip->makers_facts, facts);
    set_numbers(chip->facts, facts);
}

Arch chip_arch(const Chip *chip) {
    for (Arch arch = ARCH_AARCH64; chip && arch <= ARCH_X86; arch++)
        if (same_text(chip->arch, ARCH_NAMES[arch]))
            return arch;
    return ARCH_UNKNOWN;
}

bool chip_lacks(const Chip *chip, const Symbol *metric) {
    if (!chip)
        return false;
    if (metric->is_level_1)
        return texts_have(chip->lacks, "level_1");
    TEXTS_EACH(pattern, chip->lacks)
        if (id_matches(*pattern, metric->name))
            return true;
    return false;
}

void chips_print_ids(Buf *out) {
    enum { WIDTH = 80 };
    size_t line_start = out->size;
    for (size_t i = 0; i < COUNT_OF(CHIPS); i++) {
        if (out->size - line_start + strlen(CHIPS[i].id) + 2 > WIDTH) {
            buf_puts(out, "\n");
            line_start = out->size;
        }
        buf_printf(out, "  %s", CHIPS[i].id);
    }
}

bool chip_patterns_match(TextList patterns, const char *text) {
    TEXTS_EACH(pattern, patterns)
        if (fnmatch(*pattern, text, 0) == 0)
            return true;
    return false;
}

/* `list` is the offset of a Chip's list of patterns. */
static ChipSet chips_matching(const Chips *table, size_t list, const char *text) {
    ChipSet chips = 0;
    VEC_EACH(i, *table)
        if (chip_patterns_match(*(const TextList *)((const char *)&table->at[i] + list), text))
            chips |= (ChipSet)1 << i;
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
static void reduce_model_name(const char *name, char reduced[LONGEST_CHIP_NAME]) {
    Str rest = {name, strcspn(name, "@")};
    size_t size = 0;
    while (rest.size) {
        Str word = take_letters_and_digits(&rest);
        if (str_among_nocase(word, TABLE_fillers))
            continue;
        for (size_t i = 0; i < word.size && size + 1 < LONGEST_CHIP_NAME; i++)
            reduced[size++] = to_lower(word.at[i]);
    }
    reduced[size] = '\0';
}

ChipSet chips_named(const Chips *table, const char *name) {
    if (!name)
        return 0;
    char reduced[LONGEST_CHIP_NAME];
    reduce_model_name(name, reduced);
    return chips_matching(table, offsetof(Chip, names), reduced);
}

ChipSet chips_narrow(ChipSet known, ChipSet more) {
    if (!known)
        return more;
    return known & more ? known & more : known;
}

const Chip *chips_choose(const Chips *table, ChipSet chips) {
    const Chip *last = NULL;
    VEC_EACH(i, *table)
        if (chips >> i & 1)
            last = &table->at[i];
    return last;
}

const char *cpuid_of(const Machine *machine, char buffer[LONGEST_CHIP_NAME]) {
    *buffer = '\0';
    if (machine->implementer != NO_CPU_ID && machine->part != NO_CPU_ID)
        snprintf(buffer, LONGEST_CHIP_NAME, "arm-%02x-%03x", (unsigned)machine->implementer,
                 (unsigned)machine->part);
    else if (machine->family != NO_CPU_ID && machine->model != NO_CPU_ID)
        snprintf(buffer, LONGEST_CHIP_NAME, "x86-%02x-%02x", (unsigned)machine->family,
                 (unsigned)machine->model);
    return buffer;
}

static ChipSet chips_of_revision(const Chips *table, const Machine *machine) {
    if (machine->variant == NO_CPU_ID || machine->revision == NO_CPU_ID)
        return 0;
    char revision[LONGEST_CHIP_NAME];
    snprintf(revision, sizeof revision, "r%dp%d", machine->variant, machine->revision);
    return chips_matching(table, offsetof(Chip, revisions), revision);
}

static ChipSet chips_allowed_by_flags(const Chips *table, const Machine *machine) {
    ChipSet chips = 0;
    VEC_EACH(i, *table) {
        const char *flag = table->at[i].without_flag;
        if (!flag || !machine->flags || !str_among_nocase(str(flag), machine->flags))
            chips |= (ChipSet)1 << i;
    }
    return chips;
}

ChipSet chips_of_machine(const Chips *table, const Machine *machine) {
    char buffer[LONGEST_CHIP_NAME];
    const char *cpuid = cpuid_of(machine, buffer);
    ChipSet chips = chips_matching(table, offsetof(Chip, cpuids), cpuid);
    if (*cpuid && !chips)
        return 0; /* the numbers are of another core, whatever it is called */
    chips = chips_narrow(chips, chips_named(table, machine->bios_name));
    chips = chips_narrow(chips, chips_named(table, machine->name));
    if (!chips)
        return 0;
    chips = chips_narrow(chips, chips_of_revision(table, machine));
    return chips_narrow(chips, chips_allowed_by_flags(table, machine));
}
