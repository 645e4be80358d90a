/* What is left of a `perf stat` row that was edited, or has the program's output around or inside it. */
#include "stat.h"

#define TIME "\\d++[.,]\\d{9}"
#define WHERE "(?:\\S*\\d +(?:\\d+ +)?)"
#define COUNT "(?:\\d[\\d.,']*+|<not (?:counted|supported)>)"
/* perf pads the column of units, which a program's own "1000 cycles" does not. */
#define GAP "(?:\\s{5,}+| msec )"
#define EVENT "(?:" COMMON_EVENT ")"
#define METRIC "#\\s++-?\\d++[.,]\\d"
#define SUFFIXES "(?:\\s++[(\\[][-+\\d.,% ]++[)\\]])*+"

/* Rows that can be cut out whole. Two blanks part each from what stands before it. */
#define TITLE "Performance counter stats for .*[')]:"
#define SECONDS "(?<![\\w.,])\\d++[.,]\\d{5,}+ ++(?:\\+- \\S++ ++)?seconds (?:time elapsed|user|sys)" SUFFIXES
#define TIMED_ROW "(?<![\\d.,])" TIME " ++" WHERE "?(?:" COUNT GAP "[a-z]|" METRIC ").*"
#define PADDED_ROW "(?<=\\s\\s)" COUNT GAP "[a-z]\\S*+"
#define ROW_WITH_METRIC PADDED_ROW "\\s++" METRIC ".*"
/* What stands before such a row must not end in a time or a CPU, which would belong to it. */
#define AFTER_WORDS(row) "^\\D*?(?<row>" row ")"
#define ANYWHERE(row) "^.*?(?<row>" row ")"

#define TEXT_REMAINS "[\\d>]\\S{0,3}" GAP EVENT "|\\d\\S*+\\s++" EVENT "\\S*+\\s++#"

static const char OUTSIDE[] = "(?J)" ANYWHERE(TITLE) "|^(?=.*" GAP EVENT ")" AFTER_WORDS(ROW_WITH_METRIC);
static const char AFTER_ELAPSED[] = ANYWHERE(TITLE "|" SECONDS);
static const char IN_REPORT[] =
    "(?J)" AFTER_WORDS(TITLE "|" SECONDS "|" ROW_WITH_METRIC "|" PADDED_ROW SUFFIXES
                             "$") "|" TEXT_REMAINS "|" METRIC "\\S*+\\s++(?:%|percent)"
                                  "|seconds time elapsed";
static const char IN_INTERVALS[] =
    ANYWHERE(TIMED_ROW "|" TITLE) "|" TEXT_REMAINS "|^" TIME "\\s{5}|" METRIC "\\S*+\\s++%\\s++\\w++_";
static const char IN_TABLE[] =
    ANYWHERE("(?<![\\d.,])" TIME "(?:[\\s,;|]++\\S++){4,}$") "|(?:\\d[.,]\\d++%?(?:\\s{4,}|[,;|])){3}";

/* The count, the unit, the event, the run time and the running share. */
#define CSV_REMAINS \
    "[\\d>]\"?(?<s>[,;\\t])(?:msec|\"\")?\\k<s>\"?" EVENT \
    "[\\w./:-]*+\"?\\k<s>\"?\\d[^a-df-z]*\\k<s>\"?\\d{1,3}[.,]\\d" \
    "|[,;\\t]{2}[\\d.,]++[,;\\t](?:%|percent)"
#define CSV_AFTER_TIME "[,;\\t|].*?[,;\\t|]\\d++[,;\\t|]\\d++[.,]\\d\\d.*"
/* The program's last digits may run into the time. A first interval seldom lasts ten seconds. */
#define CSV_ROW ANYWHERE("\\d\\.\\d{9}(?=.*" EVENT ")" CSV_AFTER_TIME) "|" CSV_REMAINS
/* A row that was cut short still starts with perf's own time or place. */
#define CSV_START "^\\s*+(?:" TIME "|CPU\\d++|[SN]\\d++(?:-[A-Z]++\\d++)*+)[,;\\t|]"
/* Without those, it starts with a count. Above the first whole row, its unit or its event must be perf's too.
 */
#define CSV_COUNT "^\\s*+(?:\\d++(?:[.,]\\d\\d(?=.msec))?|<not (?:counted|supported)>)(?<c>[,;\\t|])"
static const char CSV[] = CSV_ROW "|" CSV_COUNT "(?:msec\\k<c>|\\k<c>" EVENT "[\\w./:-]*+\\k<c>\\d)";
static const char IN_CSV[] = CSV_ROW "|" CSV_START "[\\d<]|" CSV_COUNT "(?:msec|\\k<c>[a-z])";
static const char IN_CSV_INTERVALS[] = ANYWHERE("(?<!\\d)" TIME CSV_AFTER_TIME) "|" CSV_REMAINS "|" CSV_START;

static const char JSON[] = ANYWHERE("\\{\"[a-z-]++\" : .*\\}") "|\"(?:counter-value|metric-unit)\" ?:";

static bool has(Str text, const char *part) {
    return str_find(text, part) != NOT_FOUND;
}

static const char *shape_in_text(const Stat *stat) {
    if (stat->closed)
        return AFTER_ELAPSED;
    const Tally *tally = tally_of(stat->capture);
    bool in_intervals = tally->intervals && !tally->in_summary;
    return in_intervals ? IN_INTERVALS : IN_REPORT;
}

const char *stat_row_shape(const Scan *scan, const void *state) {
    const Stat *stat = state;
    Str text = scan->text;
    if (scan->unterminated) /* the parser has said that the report is cut short */
        return NULL;
    if (has(text, "\"counter-value\"") || has(text, "\"metric-unit\""))
        return JSON;
    bool is_open = stat->capture && !stat->capture->doubtful;
    if (is_open && stat->heading_count && !stat->closed)
        return IN_TABLE;
    if (is_open && stat->form == FORM_TEXT)
        return shape_in_text(stat);
    if (is_open && stat->form == FORM_CSV)
        return tally_of(stat->capture)->intervals ? IN_CSV_INTERVALS : IN_CSV;
    if (has(text, ",,") || has(text, ";;") || has(text, "\t\t") || has(text, "msec,"))
        return CSV;
    return has(text, "  # ") || has(text, "counter stats") ? OUTSIDE : NULL;
}

bool stat_holds_row(Scan *scan, Str text) {
    static const char ANOTHER_ROW[] = COUNT GAP "[a-z]|" METRIC "|\\d seconds ";
    bool may_hold_one = has(text, "  ") || has(text, "\t") || has(text, "#") || str_has_nocase(text, "sec");
    return may_hold_one && matcher_find(scan->matcher, ANOTHER_ROW, text);
}
