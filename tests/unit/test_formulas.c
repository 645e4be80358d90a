/* Level 1 from counters. The shares are worked out by hand from the vendors' formulas. */
#include "support/rules.h"
#include "support/test.h"

#define LEVEL_1 \
    "metrics/topdown.retiring/value metrics/topdown.bad_speculation/value metrics/topdown.frontend/value " \
    "metrics/topdown.backend/value"
#define NONE "none none none none"
#define KUNPENG "stat cycles=1e10 instructions=1.2e10 inst_spec=1.44e10 "
/* M is 0.01 and R is 0.9. */
#define NEOVERSE "stat cycles=1e10 op_spec=2e10 op_retired=1.8e10 stall_slot=4e10 stall_slot_backend=2.4e10 "
#define WHOLE NEOVERSE "stall_slot_frontend=1.6e10 br_mis_pred=1e8"
#define ZEN_SHARES \
    LEVEL_1 " metrics/topdown.smt_contention/value metrics/topdown.memory/value metrics/topdown.core/value"
#define ZEN_BY_NUMBER \
    "rc1=1.2e10 r7aa=1.44e10 r1000001a0=4.8e9 r100001ea0=3.6e10 r1000060a0=4.8e9 r2d6=4e9 ra2d6=3e9"
#define ZEN_BY_NAME \
    "ex_ret_ops=1.2e10 de_src_op_disp.all=1.44e10 de_no_dispatch_per_slot.no_ops_from_frontend=4.8e9 " \
    "de_no_dispatch_per_slot.backend_stalls=3.6e10 de_no_dispatch_per_slot.smt_contention=4.8e9"

/* clang-format off */
static const Story CHIPS[] = {
    {LEVEL_1, "with cpu=kunpeng-920; " KUNPENG "r2014=4.8e9 r2011=1 r1f21=1", "30 6 12 52"},
    {LEVEL_1, "with cpu=kunpeng-920b; " KUNPENG "r2014=1 r2011=4.8e9 r1f21=1", "20 4 8 68"},
    {LEVEL_1, "with cpu=kunpeng-950; " KUNPENG "r2014=1 r2011=1 r1f21=4.8e9", "15 3 6 76"},
    {LEVEL_1, "with cpu=neoverse-n2; " WHOLE, "18 6 31 45"},
    {LEVEL_1, "with cpu=neoverse-n2-r0p2; " WHOLE, "36 8 11 45"},
    {LEVEL_1, "with cpu=neoverse-v1; " WHOLE, "45 9 16 30"},
    {LEVEL_1, "with cpu=neoverse-v2; " WHOLE, "45 9 19 27"},
    {LEVEL_1, "with cpu=neoverse-n3; " WHOLE " stall_frontend_flush=5e8", "18 7 27 48"},
    {LEVEL_1, "with cpu=neoverse-v3; " WHOLE " r8162=5e8", "54 11 11 24"},
    {LEVEL_1, "with cpu=ampereone; stat cycles=1e10 op_spec=1e10 op_retired=8e9 stall_slot_backend=2.4e10", "20 5 15 60"},
    {ZEN_SHARES, "with cpu=zen4; stat cycles=1e10 " ZEN_BY_NUMBER, "20 4 8 60 8 45 15"},
    {ZEN_SHARES, "with cpu=zen5; stat ls_not_halted_cyc=7.5e9 " ZEN_BY_NAME, "20 4 8 60 8 none none"},
};

static const Story LIMITS[] = {
    {LEVEL_1, "with cpu=kunpeng-920b; stat r0011=1e10 r0008=1.2e10 r001b=1.44e10 r2011=4.8e9", "20 4 8 68"},
    /* It is never guessed: not without the core, from another core's event, or from a count that is missing. */
    {LEVEL_1, WHOLE, NONE},
    {LEVEL_1, "with cpu=kunpeng-920; " KUNPENG "r2011=4.8e9", NONE},
    {LEVEL_1, "with cpu=neoverse-v2; " NEOVERSE "stall_slot_frontend=#", "- " NONE ", 0 " NONE},
    {LEVEL_1, "with cpu=kunpeng-920b; " KUNPENG "; stat r2011=4.8e9", NONE},
    {LEVEL_1 " verdict/notes/no-flush-count", "with cpu=neoverse-v2; " NEOVERSE "stall_slot_frontend=1.6e10", "45 5 20 30 some"},
    {LEVEL_1 " verdict/notes/no-flush-count", "with cpu=neoverse-v3; " WHOLE, "54 6 16 24 some"},
    {LEVEL_1, "with cpu=neoverse-n1; " WHOLE, NONE},
    {LEVEL_1, "with cpu=neoverse-v2; " WHOLE "; tree backend=70", "none none none 70"},
    {"quality.tree-sum", "with cpu=#; stat cycles=1e10 op_spec=1e10 op_retired=1e10 stall_slot=7e10 stall_slot_backend=6e10 "
     "stall_slot_frontend=1e10", "neoverse-v2 quiet, neoverse-n2 warning"},
};
/* clang-format on */

TEST_EACH(each_chip_has_its_formula, COUNT_OF(CHIPS)) {
    assert_story(CHIPS[row], NULL);
}

TEST_EACH(a_formula_needs_its_core_and_its_counts, COUNT_OF(LIMITS)) {
    assert_story(LIMITS[row], NULL);
}

TEST(every_chip_with_a_formula_has_a_case) {
    Catalog *catalog = catalog_load(built_in_rules(), &(RuleError){0});
    VEC_EACH(place, catalog->chips) {
        const Chip *chip = &catalog->chips.at[place];
        bool has_case = same_text(chip->formula, "none");
        for (size_t i = 0; i < COUNT_OF(CHIPS); i++) {
            Str story = str(CHIPS[i].story);
            has_case = has_case || same_text(chip->id, story_setting(str_field(&story, ';'), "cpu", NULL));
        }
        ck_assert_msg(has_case, "no case for %s", chip->id);
    }
    catalog_free(catalog);
}
