/* Telling the chip from names, numbers and events. */
#include "support/command.h"
#include "support/logs.h"
#include "support/rules.h"
#include "support/test.h"

static const char *id_of(const Chips *table, ChipSet chips) {
    const Chip *chip = chips_choose(table, chips);
    return chip ? chip->id : "none";
}

static const char *const NAMES[][2] = {
    {"Kunpeng 920", "kunpeng-920"},
    {"Kunpeng 920 7260", "kunpeng-920"},
    {"HUAWEI Kunpeng 920 5250 To be filled by O.E.M. CPU @ 2.6GHz", "kunpeng-920"},
    {"Kunpeng 920-6426", "kunpeng-920"},
    {"TaiShan v110", "kunpeng-920"},
    {"Kunpeng 920 V200 7270Z", "kunpeng-920b"},
    {"Kunpeng 920 7280Z", "kunpeng-920b"},
    {"KUNPENG_920B", "kunpeng-920b"},
    {"Cobalt 100", "neoverse-n2-r0p2"},
    {"Yitian 710", "neoverse-n2-r0p2"},
    {"Neoverse-N2", "neoverse-n2"},
    {"AWS Graviton3E", "neoverse-v1"},
    {"Graviton 4", "neoverse-v2"},
    {"NVIDIA Grace", "neoverse-v2"},
    {"Ampere(R) Altra(R) Processor", "neoverse-n1"},
    {"AMD EPYC 7R13 48-Core Processor", "zen3"},
    {"AMD EPYC 9654 96-Core Processor", "zen4"},
    {"AMD EPYC 9755 128-Core Processor", "zen5"},
    {"Intel(R) Xeon(R) Platinum 8480+", "sapphire-rapids"},
    /* A part of a name is not the name. */
    {"disgrace", "none"},
    {"kunpeng-920c", "none"},
    {"kunpeng-9200", "none"},
    {"neoverse-v22", "none"},
    {"Graviton", "none"},
    {"AMD EPYC 7742 64-Core Processor", "none"},
    {"Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz", "none"},
    {"", "none"},
};

TEST_EACH(a_chip_is_known_by_its_whole_name, COUNT_OF(NAMES)) {
    Chips table = chips_load(test_arena());
    ck_assert_str_eq(id_of(&table, chips_named(&table, NAMES[row][0])), NAMES[row][1]);
}

#define NO_MIDR .implementer = NO_CPU_ID, .part = NO_CPU_ID
#define NO_REVISION .variant = NO_CPU_ID, .revision = NO_CPU_ID
#define NO_FAMILY .family = NO_CPU_ID, .model = NO_CPU_ID

static const struct {
    Machine machine;
    const char *id;
} MACHINES[] = {
    {{.implementer = 0x48, .part = 0xd01, .variant = 1, NO_FAMILY}, "kunpeng-920"},
    {{.name = "Kunpeng-920", .implementer = 0x48, .part = 0xd02, NO_FAMILY}, "kunpeng-920b"},
    {{.name = "Kunpeng-920", .implementer = 0x48, .part = 0xd03, NO_FAMILY}, "kunpeng-920b"},
    {{.implementer = 0x48, .part = 0xd22, NO_FAMILY}, "kunpeng-920b"},
    {{.implementer = 0x41, .part = 0xd03, NO_FAMILY}, "none"},
    {{.name = "Kunpeng-920", .flags = "fp asimd sve", NO_MIDR, NO_REVISION, NO_FAMILY}, "kunpeng-920b"},
    {{.name = "Kunpeng-920", .flags = "fp asimd", NO_MIDR, NO_REVISION, NO_FAMILY}, "kunpeng-920"},
    {{.implementer = 0x41, .part = 0xd49, .revision = 2, NO_FAMILY}, "neoverse-n2-r0p2"},
    {{.implementer = 0x41, .part = 0xd49, .revision = 3, NO_FAMILY}, "neoverse-n2"},
    {{.name = "Neoverse-N2", .revision = 0, NO_MIDR, NO_FAMILY}, "neoverse-n2-r0p2"},
    {{.name = "Neoverse-V1", .revision = 1, NO_MIDR, NO_FAMILY}, "neoverse-v1"},
    {{.implementer = 0x41, .part = 0xd08, NO_FAMILY}, "none"},
    {{.name = "AMD EPYC", .family = 25, .model = 1, NO_MIDR, NO_REVISION}, "zen3"},
    {{.family = 25, .model = 17, NO_MIDR, NO_REVISION}, "zen4"},
    {{.family = 26, .model = 2, NO_MIDR, NO_REVISION}, "zen5"},
    {{.family = 6, .model = 143, NO_MIDR, NO_REVISION}, "sapphire-rapids"},
    {{.family = 6, .model = 85, NO_MIDR, NO_REVISION}, "none"},
};

TEST_EACH(a_machine_gives_its_chip, COUNT_OF(MACHINES)) {
    Chips table = chips_load(test_arena());
    ck_assert_str_eq(id_of(&table, chips_of_machine(&table, &MACHINES[row].machine)), MACHINES[row].id);
}

TEST(every_chip_is_complete_and_is_found_by_its_id) {
    Chips table = chips_load(test_arena());
    const char *help = RUN("--help").out;
    ck_assert(table.count <= 8 * sizeof(ChipSet));
    VEC_EACH(i, table) {
        const Chip *chip = &table.at[i];
        const char *id = chip->id;
        ck_assert_str_eq(id_of(&table, chips_named(&table, id)), id);
        ck_assert_msg(chip_arch(chip) && chip->title && chip->formula && chip->events, "%s", id);
        ck_assert_msg(strstr(help, id), "--help lacks %s", id);
    }
}

static void assert_is_fact(const char *group, const char *member) {
    const char *name = str_format(test_arena(), "%s%s", group, member);
    ck_assert_msg(ruleset_internal(built_in_rules(), str(name)), "the rules lack %s", name);
}

static void assert_names_facts(const Chip *chip) {
    KEYED_EACH(fact, chip->facts)
        assert_is_fact("", fact->key);
    TEXTS_EACH(tool, chip->tools)
        assert_is_fact("tool.", *tool);
    if (chip->formula && !same_text(chip->formula, "none"))
        assert_is_fact("family.", chip->formula);
}

TEST(chips_and_makers_name_only_facts_that_the_rules_have) {
    Chips table = chips_load(test_arena());
    VEC_EACH(i, table)
        assert_names_facts(&table.at[i]);
    for (size_t i = 0; i < MAKER_COUNT; i++)
        assert_names_facts(&MAKERS[i]);
}

static const char *manual_row(const Chip *chip) {
    Buf row = {0};
    buf_printf(&row, ".It %s Ta %s Ta %s Ta ", chip->id, chip->arch, chip->formula);
    const Keyed *width = keyed_find(chip->facts, "chip.width");
    if (width)
        number_print(&row, width->number, 0);
    else
        buf_putc(&row, '-');
    buf_puts(&row, " Ta perf");
    TEXTS_EACH(tool, chip->tools)
        buf_printf(&row, " %s", *tool);
    return buf_finish(&row, test_arena());
}

TEST(the_manual_lists_the_table_and_nothing_else) {
    Chips table = chips_load(test_arena());
    Buf list = {0};
    buf_puts(&list, "Sy Tools\n");
    VEC_EACH(i, table)
        buf_printf(&list, "%s\n", manual_row(&table.at[i]));
    buf_puts(&list, ".El\n");
    assert_contains(read_whole_file("man/tdcheck-chips.7").at, buf_finish(&list, test_arena()));
}

#define COUNTS "stat cycles=1e10 instructions=1e10 cache-misses=1e8 "

/* clang-format off */
static const Story SIGNS[] = {
    {"metrics/mpki.l3/value context/arch", COUNTS "#=1e9", "uops_issued.any 10 x86, ex_ret_ops none x86, ref-cycles none x86, inst_spec none aarch64"},
    {"metrics/mpki.l3/value context/arch", "with cpu=#; " COUNTS, "sapphire-rapids 10 x86, zen3 none x86, neoverse-n1 none aarch64"},
    /* The logs know their architecture better than the option. */
    {"context/cpu context/arch", "with cpu=neoverse-v2; " COUNTS "ex_ret_ops=1e9", "none x86"},
};
/* clang-format on */

TEST_EACH(events_give_away_the_maker, COUNT_OF(SIGNS)) {
    assert_story(SIGNS[row], NULL);
}

static const char *const BANNERS[][3] = {
    {"Kunpeng 920", "Kunpeng 920 7260", "kunpeng-920 quiet"},
    {"Kunpeng 920", "Kunpeng 920 V200 7270Z", "kunpeng-920b quiet"},
    {"Kunpeng 920 7260", "Kunpeng 920 V200 7270Z", "kunpeng-920 warning"},
    {"Kunpeng 920", "Kunpeng 950", "kunpeng-920 warning"},
};

TEST_EACH(a_name_that_two_chips_share_conflicts_with_neither, COUNT_OF(BANNERS)) {
    for (size_t i = 0; i < 2; i++)
        scratch_file(i ? "run/b" : "run/a", str_format(test_arena(),
                                                       "# cpudesc : %s\n# Samples: 9K of event 'cycles'\n"
                                                       "# Overhead  Command  Shared Object  Symbol\n"
                                                       "    90.00%%  a        a              [.] f\n",
                                                       BANNERS[row][i]));
    json_t *result = json_of(RUN("-f", "json", scratch_path("run")));
    ck_assert_str_eq(answer(result, "context/cpu quality.mismatch"), BANNERS[row][2]);
}
