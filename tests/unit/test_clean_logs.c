/* A well-formed log reads back as it is written, whatever its symbols and commands look like. */
#include "support/logs.h"
#include "support/test.h"

static const Describing HOW = {.without_lines = true};

/* What mail, HTML, Markdown, cat -v and terminals would leave, and what names are made of. */
static const char *const PIECES[] = {
    "=3D",  "=20",    "=E2=94", "=",        "<<<",   "<==",   "<--", "<-",   "<b>",
    "<br>", "<span>", "</i>",   "&lt;",     "&amp;", "&#39;", "\\_", "\\-",  "\\[",
    "**",   "`",      "```",    "{code}",   "^M",    "^I",    "^[[", "[31m", "M-bM-^TM-^@",
    "$",    "\\",     "::",     "operator", "Grid",  "‘",     "’"};
static const char *const WORDS[] = {" <<< ",    " <-- ", " <- ", " ← ",    " **a** ",
                                    " `date` ", " 计算", " > ",  " --mode"};

static const char *random_text(uint64_t *seed, bool is_command) {
    Buf text = {0};
    buf_puts(&text, is_command ? "./solver " : "f");
    for (size_t count = 1 + random_below(seed, 8); count; count--) {
        if (is_command && !random_below(seed, 3))
            buf_puts(&text, WORDS[random_below(seed, COUNT_OF(WORDS))]);
        buf_puts(&text, PIECES[random_below(seed, COUNT_OF(PIECES))]);
    }
    return buf_finish(&text, test_arena());
}

static void assert_reads_back(const char *log, const char *expected) {
    const char *got = describe_bytes(str(log), HOW);
    ck_assert_msg(strstr(got, expected) && !strstr(got, "error "), "no \"%s\" in:\n%.1500s\nof:\n%.1500s",
                  expected, got, log);
}

/* Each has four places for a name. */
static const char *const PROFILES[][2] = {
    {"# Samples: 4K of event 'cycles'\n#\n# Overhead  Command  Shared Object  Symbol\n"
     "    20.00%  mesh     mesh           [.] std::vector<int>::push_back\n",
     "    20.00%  mesh     mesh           [.] @\n"},
    {"main;std::vector<int>::push_back 20\n", "main;@ 20\n"},
    {"mesh 4242 310.000140:     250000 cpu-clock:\n\t          401200 std::vector<int>::push_back "
     "(/bin/mesh)\n\n",
     "mesh 4242 310.000390:     250000 cpu-clock:\n\t          401300 @ (/bin/mesh)\n\n"},
};

/* At the end of a row, these are taken for a paste's. */
static bool ends_in_markup(const char *name) {
    Str text = str(name);
    return str_ends_nocase(text, "<br>") || str_ends_nocase(text, "```") || str_ends_nocase(text, "{code}") ||
           str_ends_nocase(text, "^m") || str_ends_nocase(text, "^m$");
}

TEST_EACH(any_symbol_reads_back_as_written, COUNT_OF(PROFILES)) {
    enum { NAMES = 4, LOGS = 150 };
    uint64_t seed = (uint64_t)row + 1;
    bool is_folded = str_starts(str(PROFILES[row][0]), str("main;"));
    for (int round = 0; round < LOGS; round++) {
        const char *names[NAMES];
        const char *log = PROFILES[row][0];
        for (size_t i = 0; i < NAMES; i++) {
            /* In folded stacks a semicolon parts frames, and a backtick follows an object. */
            do
                names[i] = str_format(test_arena(), "n%zu%s", i, random_text(&seed, false));
            while (ends_in_markup(names[i]) || (is_folded && strpbrk(names[i], ";`")));
            Str after = str(PROFILES[row][1]);
            Str before = str_field(&after, '@');
            log = str_format(test_arena(), "%s%.*s%s%s", log, STR_ARGS(before), names[i], after.at);
        }
        for (size_t i = 0; i < NAMES; i++)
            assert_reads_back(log, str_format(test_arena(), "\n  %s 20", names[i]));
    }
}

TEST(any_command_reads_back_as_written) {
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        const char *command = random_text(&seed, true);
        const char *log =
            str_format(test_arena(),
                       "\n Performance counter stats for '%s':\n\n"
                       "     6,000,000      cycles\n\n       8.001234567 seconds time elapsed\n",
                       command);
        assert_reads_back(log, str_format(test_arena(), "command=%s\n", command));
    }
}

#define HEADING "# Samples: 4K of event 'cycles'\n# Overhead  Command  Shared Object  Symbol\n"
#define ROW(share, name) "    " share "%  mesh     mesh           [.] " name "\n"

static const LogCase NAMES[] = {
    {HEADING ROW("60.00", "<<<A as B>::C as D>::fmt") ROW("40.00", "std::operator<<<char>"),
     "  <<<A as B>::C as D>::fmt 60 object=mesh command=mesh\n  std::operator<<<char> 40 object=mesh "
     "command=mesh\n",
     NULL},
    /* As wide as a mail's line, and with its soft break. */
    {HEADING ROW("60.00", "std::vector<Cell, Pool>::operator=") ROW("40.00", "main"),
     "  main 40 object=mesh command=mesh\n", NULL},
    {HEADING ROW("40.00", "A$") ROW("30.00", "B$") ROW("30.00", "C$"), "  A$ 40 object=mesh command=mesh\n",
     NULL},
    /* One row that does not read is repaired alone. */
    {HEADING "**    60.00%  mesh     mesh           [.] relax**\n" ROW("40.00", "sum<b>"),
     "  relax 60 object=mesh command=mesh\n  sum<b> 40 object=mesh command=mesh\n", NULL},
    /* These rows read as they are, but the file shows what was done to it. */
    {HEADING ROW("60.00", "sum&lt;int&gt;"), "  sum<int> 60 object=mesh command=mesh\n", NULL},
    {HEADING ROW("60.00", "\\_\\_memcpy"), "  __memcpy 60 object=mesh command=mesh\n", NULL},
    {"```\n" HEADING ROW("60.00", "relax```"), "  relax 60 object=mesh command=mesh\n", NULL},
    {"<pre>" HEADING ROW("60.00", "relax</pre>"), "  relax 60 object=mesh command=mesh\n", NULL},
};

TEST_EACH(a_name_is_repaired_only_where_the_file_gives_a_reason, COUNT_OF(NAMES)) {
    assert_case(describe_bytes(str(NAMES[row].input), HOW), NAMES[row]);
}

/* What stands before the time of one late row, after that time, after that row, and at every line's end. */
static const char *const LATE_DAMAGE[][4] = {
    {"", "", "", "\n"},
    {"", "", "", "\r\n"},
    {"\033[1m", "", "\033[0m", "\n"},
    {"\xc2\xa0", "\xe2\x80\x8b", "", "\n"},
    {"working...\r", "", "  <-- look here", "\n"},
};

/* Several blocks, nearly all of whose rows are usual. Quotes keep a row from the short cut. */
TEST_EACH(the_short_cut_for_usual_rows_changes_no_figure_and_no_line, COUNT_OF(LATE_DAMAGE)) {
    enum { CPUS = 100, ROWS = 60 * CPUS, DAMAGED = 5250, CUT = 5555 };
    Buf quoted = {0};
    Buf usual = {0};
    for (int i = 0; i < ROWS; i++) {
        const char *const *damage = LATE_DAMAGE[i == DAMAGED ? row : 0];
        const char *time = str_format(test_arena(), "%d.000100200", 1 + i / CPUS);
        const char *rest = str_format(test_arena(), "CPU%d,%d,,%s", i % CPUS, 1000 + i,
                                      i == CUT ? "cyc" : "cycles,1000000007,100.00,2.6,GHz");
        bool is_beside_cut = i == CUT - 1 || i == CUT;
        buf_printf(&quoted, is_beside_cut ? "%s,%s\n" : "\"%s\",%s\n", time, rest);
        buf_printf(&usual, "%s%s%s,%s%s%s", damage[0], time, damage[1], rest, damage[2], LATE_DAMAGE[row][3]);
    }
    const char *expected = describe_text(buf_finish(&quoted, test_arena()));
    assert_has_lines(expected, "error bad-row @5556\n");
    ck_assert_str_eq(describe_text(buf_finish(&usual, test_arena())), expected);
}

/* A row with no time and no CPU, and how much of it must be left for that to show. */
static const struct {
    const char *above, *whole, *least;
} BARE_ROWS[] = {
    {"12,,context-switches,1200500000,100.00,,\n", "1500000000,,instructions,1200000000,10", "1500000000,,i"},
    {"12;;context-switches;1200500000;100,00;;\n", "1200,50;msec;task-clock;1200500000;10", "1200,50;msec"},
    {"12,,context-switches,1200500000,100.00,,\n", "<not counted>,,instructions,",
     "<not counted>,,instructions,"},
    {"", "1200.50,msec,task-clock,1200500000,", "1200.50,msec,task-clock,1"},
    {"", "1500000000,,instructions,1200000000,", "1500000000,,instructions,1"},
};

TEST_EACH(a_bare_row_that_is_cut_inside_a_file_is_reported_or_read, COUNT_OF(BARE_ROWS)) {
    const char *below =
        strchr(BARE_ROWS[row].whole, ';') ? "31;;cycles;1200;100,00;;" : "31,,cycles,1200,100.00,,";
    for (size_t size = strlen(BARE_ROWS[row].least); size <= strlen(BARE_ROWS[row].whole); size++) {
        const char *log = str_format(test_arena(), "%s%.*s\n%s\n", BARE_ROWS[row].above, (int)size,
                                     BARE_ROWS[row].whole, below);
        const char *got = describe_text(log);
        bool is_read = strstr(got, "  instructions ") || strstr(got, "  task-clock ");
        ck_assert_msg(is_read || strstr(got, "error bad-row"), "%s gives\n%s", log, got);
        ck_assert_ptr_nonnull(strstr(got, "  cycles 31"));
    }
}

TEST_EACH(a_cut_row_is_reported_whatever_the_width_of_the_row_above, 3) {
    static const char *const PLACES[][3] = {
        {"     1.000100200,CPU9", "     1.000100200,CPU10", "     1.000100200,CPU11"},
        {"CPU9", "CPU10", "CPU11"},
        {"S0-D0-C9,2", "S0-D0-C10,2", "S0-D0-C11,2"},
    };
    const char *const *places = PLACES[row];
    const char *log = str_format(
        test_arena(), "%s,1400,,cycles,1000,100.00,,\n%s,1450,,cyc\n%s,1500,,cycles,1000,100.00,,\n",
        places[0], places[1], places[2]);
    assert_has_lines(describe_text(log), "error bad-row @2\n");
}
