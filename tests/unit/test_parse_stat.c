#include "support/logs.h"
#include "support/test.h"

static const LogCase SAMPLES[] = {
    {"stat/text.txt",
     "perf-stat scope=process command=./mesh --steps 40 @1\n"
     "  elapsed 4.7705 @12\n"
     "  user 4.60025 @14\n"
     "  system 0.16 @15\n"
     "  task-clock modifiers=u 4765.25 @3\n"
     "  page-faults modifiers=u 6112 @4\n"
     "  cycles modifiers=u 12400300200 running=83.25 @5\n"
     "  instructions modifiers=u 7440100900 running=66.5 @6\n"
     "  l2d_cache_refill pmu=armv8_pmuv3_0 modifiers=u 91000450 running=50 @8\n"
     "  branches modifiers=u not supported @9\n"
     "  llc-loads modifiers=u not counted @10\n",
     NULL},
    {"stat/old.txt",
     "  elapsed 0.82 spread=0.0164 @7\n"
     "  task-clock 812.406 deviation=4.062 @3\n"
     "  cycles 2000000000 running=75.5 deviation=2e+07 @4\n",
     NULL},
    {"stat/hybrid.txt",
     "perf-stat scope=process pid=2710 window @1\n"
     "  task-clock 2004.5 @3\n"
     "  cycles pmu=cpu_core 5100000000 running=90 @4\n"
     "  cycles pmu=cpu_atom 3300000000 running=10 @5\n"
     "  tma_retiring pmu=cpu_core 31.5% running=90 @7\n"
     "  tma_backend_bound pmu=cpu_atom 61.5% running=10 @8\n",
     "tma_retiring pmu=cpu_atom"},
    {"stat/per-core-intervals.txt",
     "perf-stat scope=cpus cores=4 window @2\n"
     "  intervals 2\n"
     "  cpus 2, the last S0-D0-C1\n"
     "  cycles 12000000 @2\n"
     "  instructions 8000000 @3\n",
     NULL},
    {"stat/table.txt",
     "  tma_retiring 25% @2\n"
     "  tma_backend_bound 50% @2\n"
     "  tma_bad_speculation 7% @2\n",
     NULL},
    {"stat/csv.csv",
     "perf-stat scope=process date=2026-02-09T08:40:00 @3\n"
     "  elapsed 1.50025 @3\n"
     "  busy 2 @3\n"
     "  cycles 7800000000 running=75 deviation=7.8e+07 @4\n"
     "  cpu/event=0xd1,umask=0x20/ pmu=cpu modifiers=u 41000000 running=50 @6\n"
     "  branches not supported @7\n"
     "  backend_bound 64.5% @8\n",
     NULL},
    {"stat/per-cpu-intervals.csv",
     "  elapsed 1.0003 @1\n"
     "  cycles 4000000 @1\n"
     "  instructions 4250000 @3\n",
     NULL},
    {"stat/lines.json",
     "perf-stat scope=system window @1\n"
     "  busy 8 @1\n"
     "  cycles 9600000000 running=50 @2\n"
     "  branches not counted @3\n"
     "  tma_backend_bound 57.25% @5\n",
     NULL},
};

TEST_EACH(each_layout_of_perf_stat_gives_its_values_and_lines, COUNT_OF(SAMPLES)) {
    assert_case(describe_sample(SAMPLES[row].input), SAMPLES[row]);
}

static const LogCase ROWS[] = {
    /* A decimal comma splits fields, and leaves a fraction only its 0. */
    {"1200,50,msec,task-clock,1,25%,1200500000,99,50,0,CPUs utilized\n"
     ",,,,0,retiring\n",
     "  task-clock 1200.5 running=99.5 deviation=15.01 @1\n", "retiring"},
    {"500,,cycles,web,1000,100.00,,\n"
     "700,,cycles,db,1000,100.00,,\n",
     "perf-stat scope=cgroup window @1\n"
     "  units 2, the last db\n"
     "  cycles 1200 @1\n",
     NULL},
    {"7zr-41,500,,cycles,1000,100.00,,\n"
     "io pool 2-42,700,,cycles,1000,100.00,,\n",
     "  units 2, the last io pool 2-42\n"
     "  cycles 1200 @1\n",
     NULL},
    {"9:: cycles\n"
     "5::sched:sched_switch:1000:100.00::\n",
     "  sched:sched_switch 5 @2\n", "cgroup"},
    /* As a spreadsheet saves them. */
    {"\"1.23457E+11\",\"\",\"cycles\",\"2E+11\",\"100\",\"\",\"\"\n", "  cycles 123457000000 @1\n", NULL},
    /* perf 3. */
    {"4000,cycles\n"
     "9000,instructions\n",
     "  cycles 4000 @1\n"
     "  instructions 9000 @2\n",
     NULL},
    {"{\"counter-value\" : \"812,500000\", \"unit\" : \"msec\", \"event\" : \"task-clock\", \"pcnt-running\" "
     ": 99,50}\n",
     "  task-clock 812.5 running=99.5 @1\n", NULL},
    {" Performance counter stats for 'system wide':\n"
     " 4,096 32Bytes uncore_ddr/reads/\n"
     " 41.50 C hwmon/temp1/\n",
     "perf-stat scope=system window @1\n"
     "  reads pmu=uncore_ddr 4096 @2\n"
     "  temp1 pmu=hwmon 41.5 @3\n",
     NULL},
    {" Performance counter stats for './a':\n"
     " 70      flux_rd [hisi_sccl1_ddrc0]\n",
     "  flux_rd pmu=hisi_sccl1_ddrc0 70 @2\n", NULL},
    {" Performance counter stats for './a':\n"
     " 18,446,744,073,709,551,616      cycles\n"
     " 5      instructions\n",
     "  instructions 5 @3\n", "cycles"},
    /* Only the first line of this command is in the title. */
    {" Performance counter stats for 'sh -c echo 'a\n"
     "echo b':\n"
     " 5      cycles\n",
     "perf-stat scope=process @1\n", NULL},
    {"time,retiring;bad speculation;frontend bound;backend bound;\n"
     " 1.000100000;20.5;;9.5;60.0;\n",
     "  retiring 20.5 bare @2\n"
     "  frontend bound 9.5 bare @2\n",
     "speculation"},
    /* With a blank cell, the time would pass for the first metric. */
    {"#  time  %  tma_retiring %  tma_backend_bound %  tma_frontend_bound\n"
     " 1.000100000   60.0   15.0\n",
     "unknown no-report @1\n", NULL},
};

TEST_EACH(a_row_is_read_by_its_shape, COUNT_OF(ROWS)) {
    assert_case(describe_text(ROWS[row].input), ROWS[row]);
}

static const LogCase REPORTS[] = {
    {" Performance counter stats for './a':\n"
     " 500      cycles\n"
     " 90      op_spec\n"
     " 510      cycles\n",
     "  cycles 500 @2\n", NULL},
    {"1.5,msec,task-clock,9,100.00,,\n"
     "5,,cycles,9,100.00,,\n"
     "2.5,msec,task-clock,9,100.00,,\n"
     "7,,cycles,9,100.00,,\n",
     "perf-stat scope=process @1\n"
     "  cycles 5 @2\n"
     "perf-stat scope=process @3\n"
     "  cycles 7 @4\n",
     NULL},
    {"1.000000001,5,,cycles,9,100.00,,\n"
     "2.000000001,7,,cycles,9,100.00,,\n"
     "summary,12,,cycles,18,100.00,,\n",
     "  intervals 2\n"
     "  cycles 12 @3\n",
     NULL},
    {"2.000000001,5,,cycles,9,100.00,,\n"
     "1.000000001,7,,cycles,9,100.00,,\n",
     "  cycles 5 @1\n"
     "perf-stat @2\n"
     "  cycles 7 @2\n",
     NULL},
    /* After intervals, perf prints no real user or system time. */
    {" 1.000000001 5      cycles\n"
     "\n"
     " Performance counter stats for './a':\n"
     "\n"
     " 5      cycles\n"
     " 1.000000001 seconds time elapsed\n"
     " 0.000000000 seconds user\n",
     "  cycles 5 @5\n", "user"},
    {"1.000000001,5,,cycles,9,100.00,,\n"
     "# Samples: 3 of event 'x'\n"
     "2.000000001,7,,cycles,9,100.00,,\n",
     "  intervals 2\n"
     "  cycles 12 @1\n",
     NULL},
};

TEST_EACH(a_count_is_added_once_and_to_its_own_report, COUNT_OF(REPORTS)) {
    assert_case(describe_text(REPORTS[row].input), REPORTS[row]);
}

static const LogCase CUT[] = {
    {"1.000000001,5,,cycles,9,100.00,,\n"
     "1.000000001,8,,instructions,9,100.00,,\n"
     "2.000000001,7,,cycles,9,100.00,,\n",
     "  cut @3\n"
     "  elapsed 1 @1\n"
     "  intervals 1\n"
     "  cycles 5 @1\n"
     "  instructions 8 @2\n",
     NULL},
    {"CPU0,5,,cycles,9,100.00,,\n"
     "CPU1,6,,cycles,9,100.00,,\n"
     "CPU0,8,,instructions,9,100.00,,\n"
     "CPU1,9",
     "  cut @4\n"
     "  cycles 11 @1\n"
     "  instructions not counted @3\n",
     NULL},
    {" Performance counter stats for './a':\n"
     "S0-C0 2 5      cycles\n"
     "S0-C0 2 8      instructions\n"
     "S0-C1 2 6      cycles\n",
     "  cut @4\n"
     "  cycles 5 @2\n"
     "  instructions 8 @3\n",
     NULL},
    /* Not cut: an uncore event is counted on one CPU. */
    {"CPU0,5,,cycles,9,100.00,,\n"
     "CPU1,6,,cycles,9,100.00,,\n"
     "CPU0,8,,unc_reads,9,100.00,,\n",
     "  unc_reads 8 @3\n", "cut"},
    {" Performance counter stats for './a':\n"
     " 5      cycles\n"
     " 70      l1d_cache",
     "  l1d_cache 70 maybe-cut @3\n", NULL},
};

TEST_EACH(a_report_that_breaks_off_keeps_only_counts_of_the_same_span, COUNT_OF(CUT)) {
    assert_case(describe_text(CUT[row].input), CUT[row]);
}

static const LogCase NOISE[] = {
    {"1000 cycles\n", "unknown unknown-format\n", NULL},
    {"1000 cycles\n"
     "2000 instructions\n"
     " Performance counter stats for './a':\n"
     " 5      cycles\n",
     "  cycles 5 @4\n", "2000"},
    {"1000,cycles\n"
     "5,,cycles,9,100.00,,\n"
     "2000,instructions\n",
     "  cycles 5 @2\n", "000"},
    {" 1.000000001 5      cycles\n"
     "1000 cycles\n"
     " 2.000000001 7      cycles\n",
     "  intervals 2\n"
     "  cycles 12 @1\n",
     NULL},
    {"1000 cycles\n"
     "2000 instructions\n"
     "  Retiring   40.00    --\n",
     "  Retiring 40% @3\n", "perf-stat"},
    /* An excerpt of perf itself, with its blanks squeezed. */
    {"9,000 cycles\n"
     "4,500 instructions # 0.50 insn per cycle\n",
     "  cycles 9000 @1\n"
     "  instructions 4500 @2\n",
     NULL},
};

TEST_EACH(the_programs_own_output_is_not_a_count, COUNT_OF(NOISE)) {
    assert_case(describe_text(NOISE[row].input), NOISE[row]);
}

static const char *const SEPARATORS[] = {",", ";", "\t", "|", ":", "@", " ", ", ", "::", " ; "};

TEST_EACH(any_separator_gives_the_same_counts, COUNT_OF(SEPARATORS)) {
    static const char ROWS_WITH_MARKS[] = "1500.25~msec~task-clock~1500250000~100.00~0.500~CPUs utilized\n"
                                          "7930~~cycles:u~750125000~50.00~2.600~GHz\n"
                                          "<not supported>~~branches~0~100.00~~\n";
    Buf log = {0};
    for (const char *c = ROWS_WITH_MARKS; *c; c++)
        buf_add(&log, *c == '~' ? str(SEPARATORS[row]) : (Str){c, 1});
    ck_assert_str_eq(describe_text(buf_finish(&log, test_arena())),
                     "perf-stat scope=process @1\n"
                     "  elapsed 3.0005 @1\n"
                     "  busy 0.5 @1\n"
                     "  task-clock 1500.25 @1\n"
                     "  cycles modifiers=u 7930 running=50 @2\n"
                     "  branches not supported @3\n");
}

typedef struct {
    const char *group;
    char mark;
    size_t later_digits; /* in each group but the last */
} NumberStyle;

static const NumberStyle STYLES[] = {
    {"", '.', 3},    {"", ',', 3},  {",", '.', 3}, {".", ',', 3},        {",", '.', 2},
    {"’", '.', 3},   {"'", '.', 3}, {" ", ',', 3}, {"\xc2\xa0", ',', 3}, {"\xe2\x80\xaf", ',', 3},
    {"\xa0", ',', 3}};

static const char *grouped(size_t number, NumberStyle style) {
    Str digits = str(str_format(test_arena(), "%zu", number));
    Buf out = {0};
    for (size_t i = 0; i < digits.size; i++) {
        size_t left = digits.size - i;
        if (i && left >= 3 && (left - 3) % style.later_digits == 0)
            buf_puts(&out, style.group);
        buf_putc(&out, digits.at[i]);
    }
    return buf_finish(&out, test_arena());
}

static size_t random_count(uint64_t *seed) {
    size_t count = 1 + random_below(seed, 9);
    for (size_t digits = random_below(seed, 13); digits; digits--)
        count = 10 * count + random_below(seed, 10);
    return count;
}

TEST_EACH(the_number_style_changes_nothing, COUNT_OF(STYLES)) {
    NumberStyle style = STYLES[row];
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        size_t clock = random_count(&seed), cycles = random_count(&seed);
        const char *log = str_format(test_arena(),
                                     " Performance counter stats for './a':\n"
                                     " %s%c25 msec task-clock  # 0%c999 CPUs utilized\n"
                                     " %s      cycles  # 2%c600 GHz  (49%c50%%)\n"
                                     " 1%c500000000 seconds time elapsed\n",
                                     grouped(clock, style), style.mark, style.mark, grouped(cycles, style),
                                     style.mark, style.mark, style.mark);
        assert_has_lines(
            describe_text(log),
            str_format(test_arena(),
                       "  elapsed 1.5 @4\n  task-clock %zu.25 @2\n  cycles %zu running=49.5 @3\n", clock,
                       cycles));
    }
}

/* Quotes keep a row from the short cut of parsers/stat/usual.c. */
TEST_EACH(a_usual_row_reads_as_any_other, 20) {
    static const char *const EVENTS[] = {"cycles", "cycles:u", "task-clock", "cpu/event=1,umask=2/"},
                             *const COUNTS[] = {"7",
                                                "12345678",
                                                "9876543210123",
                                                "987654321012345",
                                                "1234567890123456",
                                                "18446744073709551615",
                                                "<not counted>"},
                             *const ENDS[] = {"100.00,,",
                                              "46.29,,",
                                              "5.07,0.51,insn per cycle",
                                              "100.00,12.5,%  tma_retiring",
                                              "99,50,,",
                                              "100.00"};
    uint64_t seed = (uint64_t)row;
    Buf plain = {0}, quoted = {0};
    for (size_t i = 0; i < 200; i++) {
        const char *cpu = row % 2 ? str_format(test_arena(), "CPU%zu,", i % 3) : "";
        const char *rest = str_format(
            test_arena(), "%s%s,,%s,1000000007,%s", cpu, COUNTS[random_below(&seed, COUNT_OF(COUNTS))],
            EVENTS[i / (row % 2 ? 3 : 1) % COUNT_OF(EVENTS)], ENDS[random_below(&seed, COUNT_OF(ENDS))]);
        buf_printf(&plain, "%zu.000100200,%s\n", i / 12, rest);
        buf_printf(&quoted, "\"%zu.000100200\",%s\n", i / 12, rest);
    }
    const char *expected = describe_text(buf_finish(&quoted, test_arena()));
    ck_assert_ptr_nonnull(strstr(expected, "  intervals 16\n"));
    ck_assert_str_eq(describe_text(buf_finish(&plain, test_arena())), expected);
}

TEST(an_arrow_after_a_metric_is_not_part_of_its_name) {
    assert_has_lines(describe_text("  TopdownL1  #  53.5 %  tma_backend_bound    <== here\n"),
                     "  tma_backend_bound 53.5% @1\n");
}

static const LogCase SPOILT[] = {
    {"5,,cycles,9,100.00,,\n"
     "\"8,000\",,instructions,\"9,000\",100.00,,\n",
     "  instructions 8000 @2\n", NULL},
    {"5,,cycles,9,100.00,,\n"
     "working...8,,instructions,9,100.00,,\n",
     "error bad-row @2\n  cycles 5 @1\n", "instructions"},
    {" Performance counter stats for './a':\n"
     " 1,23,4      cycles\n"
     "      8      instructions\n",
     "error bad-row @2\n  instructions 8 @3\n", "cycles"},
    {"{\"counter-value\" : \"5.000000\", \"unit\" : \"\", \"ev\n"
     "ent\" : \"cycles\"}\n",
     "error bad-row @1\n", NULL},
};

TEST_EACH(a_spoilt_row_is_an_error_and_costs_only_itself, COUNT_OF(SPOILT)) {
    assert_case(describe_text(SPOILT[row].input), SPOILT[row]);
}

static const struct {
    const char *ending;
    bool is_clipped;
} ENDINGS[] = {
    {"%  backend_b", true},
    {"%  tma_bad_specu", true},
    {"%", true},
    {"percent of s", true},
    {"percent of slots  ret", true},
    {"%  retiring   (66.4", true},
    {"%  retiring   ( +-  1.", true},
    {"%  retiring   (66.49%)", false},
    {"%  backend", false},
    {"%  l1d_miss_rate", false},
    {"percent of cycles  backend_stalled_cycles", false},
    {"GHz", false},
    {"GHz (turbo", false},
};

TEST_EACH(a_wrapped_or_clipped_row_is_an_error_and_keeps_its_count, COUNT_OF(ENDINGS)) {
    const char *description = describe_text(
        str_format(test_arena(), " Performance counter stats for './a':\n  800      cycles   #  73.0 %s\n",
                   ENDINGS[row].ending));
    ck_assert_ptr_nonnull(strstr(description, "  cycles 800 "));
    ck_assert_int_eq(strstr(description, "error clipped-row @2") != NULL, ENDINGS[row].is_clipped);
}

static const LogCase PASTES[] = {
    {"CPU0,5,,cycles,9,100.00,,\n"
     "CPU1,6,,cycles,9,100.00,,\n"
     "CPU0,9,ns,duration_time,9,100.00,,\n"
     "CPU0,7,,instructions,9,100.00,,\n"
     "CPU1,8,,instructions,9,100.00,,",
     "  cycles 11 @1\n  instructions 15 @4\n", "cut"},
    {"  %  tma_retiring %  tma_backend_bound %  tma_frontend_bound %  tma_bad_speculation\n"
     "  11.5  34.5  47.5  6.5",
     "  tma_bad_speculation 6.5% @2\n", NULL},
    {" Performance counter stats for ‘./a’:\n"
     " 5      cycles",
     "perf-stat scope=process command=./a @1\n", NULL},
};

TEST_EACH(a_paste_without_its_last_line_end_is_whole, COUNT_OF(PASTES)) {
    assert_case(describe_text(PASTES[row].input), PASTES[row]);
}

TEST(a_cgroup_may_start_with_a_digit) {
    assert_has_lines(describe_text("5,,cycles,3f2a91,9,100.00,,\n"),
                     "  units 1, the last 3f2a91\n  cycles 5 @1\n");
}

TEST(each_heading_of_an_arm_table_starts_with_its_unit) {
    assert_has_lines(describe_text("percent of slots  bad_speculation percent of slots  retiring "
                                   "percent of slots  frontend_bound percent of slots  backend_bound\n"
                                   "  1.5  31.5  16.5  50.5\n"),
                     "  retiring 31.5% @2\n  frontend_bound 16.5% @2\n");
}
