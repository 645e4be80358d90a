/* The table of rules/measure/chips.json, whose keys tdcheck-design(7) explains. */
#ifndef MEASURE_CHIPS_H
#define MEASURE_CHIPS_H

#include "base/keyed.h"
#include "engine/facts.h"
#include "engine/ruleset.h"
#include "records/machine.h"

/* The chips that a log leaves possible: one bit for each, by its place in the table. 0 says nothing. */
typedef uint64_t ChipSet;

/* A chip, or what is known of any chip of a maker: that has no id. */
typedef struct {
    const char *id, *title, *arch, *maker, *formula, *events, *without_flag;
    TextList names, cpuids, revisions, rows, tools, lacks, miscounts;
    TextList vendors, vendor_ids, formats, signs, functions; /* what gives a maker away */
    const Keyed *facts, *makers_facts, *read_as;
} Chip;

typedef VEC(Chip) Chips;

/* From the most exact to the least. The last ones are named by architecture. */
extern const Chip MAKERS[];
extern const size_t MAKER_COUNT;

/* Each chip is completed from its maker. */
Chips chips_load(Arena *arena);
/* These two give NULL for an unknown name. A maker may be "amd", "aarch64" or "any". */
const Chip *chip_by_id(const Chips *table, const char *id);
const Chip *chip_of_maker(const char *maker);

enum { LONGEST_CHIP_NAME = 128 };
/* Whether one of a chip's shell patterns matches. */
bool chip_patterns_match(TextList patterns, const char *text);
/* "arm-48-d01" or "x86-19-01"; empty where the log lacks the numbers. */
const char *cpuid_of(const Machine *machine, char buffer[LONGEST_CHIP_NAME]);

/* By a whole model name, in any case and with any separators. "Kunpeng 920" gives two chips. */
ChipSet chips_named(const Chips *table, const char *name);
ChipSet chips_of_machine(const Chips *table, const Machine *machine);
/* Those of `known` that `more` allows too. Where the two contradict each other, `known` stands. */
ChipSet chips_narrow(ChipSet known, ChipSet more);
/* The default among the chips; NULL for none. */
const Chip *chips_choose(const Chips *table, ChipSet chips);

/* The first maker that some of the capture's names or numbers give away, or NULL. */
const Chip *maker_of_capture(const Capture *capture);
/* ARCH_UNKNOWN for NULL. */
Arch chip_arch(const Chip *chip);
/* Whether no capture on the chip gives the metric. */
bool chip_lacks(const Chip *chip, const Symbol *metric);
/* Appends the ids that --cpu takes, as indented lines that fit a terminal. */
void chips_print_ids(Buf *out);
/* Sets chip.*, family.* and tool.*. */
void chip_set_facts(const Chip *chip, Facts *facts);

#endif
