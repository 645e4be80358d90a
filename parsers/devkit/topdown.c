/* The body of a `devkit tuner top-down` report: three counts and the tree. */
#include "devkit.h"

/* What the tree's lines are drawn with in ASCII, or what a conversion left of them. */
static bool is_ascii_branch(char c) {
    return c == ' ' || c == '|' || c == '`' || c == '-' || c == '+' || c == '?' || c == '\\';
}

/* Skips the tree's lines, and returns how many columns they take. */
static size_t skip_branches(Str *line) {
    enum { TAB_HALVES = 16 };
    size_t halves = 0; /* of a column, since GBK draws with two bytes a column */
    size_t i = 0;
    for (; i + 12 <= line->size && memcmp(line->at + i, "────", 12) == 0; i += 12)
        halves += 8;
    while (i < line->size) {
        char byte = line->at[i];
        bool is_drawing = byte == '\xe2' && i + 2 < line->size;
        if (is_drawing || is_ascii_branch(byte))
            halves += 2;
        else if (byte == '\t')
            halves = (halves / TAB_HALVES + 1) * TAB_HALVES;
        else if ((unsigned char)byte >= 0x80)
            halves++;
        else
            break;
        i += is_drawing ? 3 : 1;
    }
    *line = str_from(*line, i);
    return halves / 2;
}

typedef struct {
    Str line, name; /* without the tree's lines */
    Number share;
    size_t indent;
    bool drawn, has_event, is_root;
} Row;

/* Reads "name  12.34  event". */
static bool split_row(Row *row) {
    size_t end = row->line.size;
    for (int words = 0; words < 2; words++) {
        size_t start = end;
        while (start && !is_blank(row->line.at[start - 1]))
            start--;
        Str word = str_from(str_head(row->line, end), start);
        row->name = str_trim_right(str_head(row->line, start));
        row->has_event = words > 0;
        if (number_take(&word, &row->share) && !word.size)
            return row->name.size > 0;
        end = row->name.size;
    }
    return false;
}

/* DevKit prints two decimals. Someone who types a tree may give one, but then in every row. */
static bool has_whole_share(const Scan *scan, const Devkit *devkit, const Row *row) {
    int decimals = row->share.decimals;
    if (decimals == 2 || (row->has_event && str_ends_nocase(row->line, "--")))
        return true;
    bool may_be_cut = !row->has_event && (devkit->framed || (devkit->in_tree && decimals < devkit->decimals));
    return decimals && !may_be_cut && !scan->unterminated;
}

/* Older releases write Front-End and Back-End. */
static const char *const ROOTS[] = {"bad speculation", "frontend bound",  "retiring",
                                    "backend bound",   "front-end bound", "back-end bound"};

/* The size of the root's name that the text ends in, or 0. */
static size_t root_at_end(Str text) {
    bool may_be_root =
        str_ends_nocase(text, "end bound") || str_ends_nocase(text, "ion") || str_ends_nocase(text, "ing");
    for (size_t i = 0; may_be_root && i < COUNT_OF(ROOTS); i++)
        if (str_ends_nocase(text, ROOTS[i]))
            return strlen(ROOTS[i]);
    return 0;
}

/* Whether other text has run into the row, before its name or after its share. */
static bool has_foreign_text(const Scan *scan, const Row *row) {
    Str name = row->name;
    for (size_t i = 0; i < name.size; i++) {
        if (is_letter(name.at[i]) || (name.at[i] == ' ' && is_letter(str_at(name, i + 1))))
            continue;
        bool is_figure = name.at[i] == '.' && is_digit(str_at(name, i + 1));
        bool is_gap = is_blank(name.at[i]) && is_blank(str_at(name, i + 1));
        if (is_figure || is_gap || (unsigned char)name.at[i] >= 0x80 || strchr(":|`>=#%", name.at[i]))
            return true;
    }
    /* Chinese before the tree's lines would pass for more of them. */
    Str branches = str_head(scan->raw, (size_t)(row->line.at - scan->raw.at));
    for (size_t i = 0; row->drawn && i < branches.size; i++) {
        if (str_starts(str_from(branches, i), str("\xe2\x94")) &&
            (unsigned char)str_at(branches, i + 2) < 0xc0)
            i += 2;
        else if ((unsigned char)branches.at[i] >= 0xc0 && str_find(branches, "──") != NOT_FOUND)
            return true;
    }
    return !row->is_root && root_at_end(name);
}

/* A rule closes the tree, or opens it. */
static bool take_rule(Devkit *devkit, size_t width) {
    enum { SHORTEST_RULE = 20 };
    if (devkit->report != REPORT_TOPDOWN || width < SHORTEST_RULE || devkit->paused)
        return false;
    devkit->framed = true;
    devkit->in_tree = devkit->in_tree && !devkit->nesting.depth;
    return true;
}

/* Whether the row is DevKit's and not the program's. */
static bool is_believed(const Devkit *devkit, const Row *row) {
    if (row->drawn)
        return devkit->in_tree || str_ends_nocase(row->name, " bound");
    bool has_no_event = row->has_event && str_ends_nocase(row->line, "--");
    if (!row->is_root)
        return devkit->in_tree && has_no_event;
    bool is_aligned = str_starts_nocase(str_from(row->line, row->name.size), "                    ");
    bool is_term_of_art = !row->has_event && !str_is_nocase(row->name, "retiring");
    return devkit->in_tree || devkit->has_scope || has_no_event || is_aligned || is_term_of_art ||
           str_ends_nocase(row->line, " inst_retired") || str_ends_nocase(row->line, " fetch_bubble");
}

static bool record_row(Scan *scan, Devkit *devkit, const Row *row) {
    Tally *tally = tally_of(devkit_begin(scan, devkit, REPORT_TOPDOWN));
    Nesting *nesting = &devkit->nesting;
    devkit->in_tree = true;
    devkit->decimals = row->share.decimals;
    Column *column = nested_row(nesting, tally, row->is_root ? 0 : row->indent + 2, row->name, BASIS_SLOTS);
    /* A paste may drop or squeeze the blanks of a line. What follows a last child in its column is its own.
     */
    Str branches = str_trim_right(str_head(scan->raw, (size_t)(row->line.at - scan->raw.at)));
    if (str_ends_nocase(branches, "└──") || str_ends_nocase(branches, "`--"))
        nesting->open[nesting->depth - 1].indent--;
    return record_value(scan, tally, column, 0, row->share.value);
}

static bool take_row(Scan *scan, Devkit *devkit) {
    Str text = scan->text;
    bool may_be_root =
        str_starts_nocase(text, "ba") || str_starts_nocase(text, "fr") || str_starts_nocase(text, "re");
    if (!devkit->in_tree && !may_be_root && (is_letter(*text.at) || is_digit(*text.at)))
        return false;
    Row row = {.line = scan->raw};
    row.indent = skip_branches(&row.line);
    row.drawn = row.line.at != text.at;
    if (!row.line.size)
        return take_rule(devkit, row.indent);
    if (!devkit->in_tree && !row.drawn && !may_be_root)
        return false;
    if (!split_row(&row) || !has_whole_share(scan, devkit, &row)) {
        if (devkit->in_tree && scan->unterminated && (row.drawn || may_be_root))
            devkit->capture->cut = scan_origin(scan, devkit->capture);
        return false;
    }
    row.is_root = !row.drawn && root_at_end(row.name) == row.name.size;
    if (!is_believed(devkit, &row) || has_foreign_text(scan, &row))
        return false;
    if (!record_row(scan, devkit, &row) && row.is_root) {
        devkit->in_tree = false;
        devkit_end(scan, devkit); /* a second tree, pasted without its title */
        record_row(scan, devkit, &row);
    }
    return true;
}

static bool take_count(Scan *scan, Devkit *devkit) {
    Str rest = scan->text, name = str_word(&rest);
    Number number;
    bool is_ipc = str_is_nocase(name, "ipc");
    if (!is_ipc && !str_is_nocase(name, "cycles") && !str_is_nocase(name, "instructions"))
        return false;
    /* Without the scope line above it, only DevKit's own alignment tells this from a program's output. */
    enum { VALUE_COLUMN = 20 };
    if (!(devkit->is_open && (devkit->has_scope || devkit->pending)) &&
        rest.at - scan->text.at != VALUE_COLUMN)
        return false;
    bool is_number = is_ipc ? number_take(&rest, &number) : number_take_grouped(&rest, 0, &number);
    if (scan->unterminated || !is_number || rest.size)
        return false;
    if (devkit->report == REPORT_TOPDOWN && devkit->nesting.depth) {
        if (devkit->has_scope)
            return false;
        devkit_end(scan, devkit);
    }
    bool titled = devkit->report == REPORT_TOPDOWN;
    Capture *capture = devkit_begin(scan, devkit, REPORT_TOPDOWN);
    capture->doubtful = capture->doubtful || !titled;
    devkit->nesting.depth = 0;
    if (is_ipc)
        record_value(scan, tally_of(capture), tally_row(tally_of(capture), NULL, str("IPC"), BASIS_OTHER), 0,
                     number.value);
    else
        record_count(scan, tally_of(capture), str_is_nocase(name, "cycles") ? "cycles" : "instructions",
                     &number);
    return true;
}

bool devkit_take_topdown(Scan *scan, Devkit *devkit) {
    Str rest = scan->text;
    char first = to_lower(*rest.at);
    if (first == 't' &&
        (str_skip_nocase(&rest, "top-down metrics") || str_skip_nocase(&rest, "topdown metrics"))) {
        bool is_scope = str_skip_nocase(&rest, "of ");
        if (!is_scope && !str_starts_nocase(rest, "bound"))
            return false;
        if (!devkit->pending && (is_scope || devkit->nesting.depth))
            devkit_end(scan, devkit);
        Capture *capture = devkit_begin(scan, devkit, REPORT_TOPDOWN);
        if (is_scope && !tally_of(capture)->columns.count)
            devkit_read_scope(scan, capture, rest);
        capture->doubtful = false;
        devkit->has_scope = devkit->has_scope || is_scope;
        devkit->in_tree = !is_scope;
        devkit->nesting.depth = 0;
        return true;
    }
    if ((first == 'c' || first == 'i') && take_count(scan, devkit))
        return true;
    if (!take_row(scan, devkit))
        return false;
    if (devkit->nesting.depth)
        devkit->capture->doubtful = false;
    return true;
}
