/* Why: the top-down tree, and the key counters. */
#include "report/sections.h"

enum { MAIN_SHARE = 10 };

static Detail own_detail(const TreeNode *node) {
    bool is_main = node->share >= MAIN_SHARE;
    if (node->is_verdicts || same_text(node->grade, "severe") || (node->depth == 1 && is_main))
        return DETAIL_ALWAYS;
    if (node->depth == 1 || (node->depth == 2 && is_main))
        return DETAIL_SPARE;
    return is_main ? DETAIL_FULL : DETAIL_FOLDED;
}

/* A row is shown wherever one beneath it is. */
static Detail *choose_details(const Document *document, const TreeNode *nodes, size_t count) {
    Detail *details = NEW_ARRAY(document->arena, Detail, count);
    for (size_t i = 1; i < count; i++)
        details[i] = own_detail(&nodes[i]);
    for (size_t i = count - 1; i > 0; i--)
        if (details[i] < details[nodes[i].parent])
            details[nodes[i].parent] = details[i];
    return details;
}

static void describe_rows(Document *document, json_t *run) {
    size_t count = get_count(run, "tree") + 1;
    const TreeNode *nodes = tree_nodes(document, run);
    const Detail *details = choose_details(document, nodes, count);
    Table *table = document_table(document);
    table->has_plain_heading = true;
    table_column(document, table, COLUMN_NAME, "category");
    table_column(document, table, COLUMN_NUMBER, "slots");
    table_column(document, table, COLUMN_BAR, NULL);
    table_column(document, table, COLUMN_BADGE, "grade");
    for (size_t i = 1; i < count; i++) {
        const TreeNode *node = &nodes[i];
        if (!document_shows(document, details[i]))
            continue;
        table_row(table, details[i])->is_marked = node->is_verdicts;
        table_cell(table, node->name)->indent = (unsigned)node->depth - 1;
        table_figure(table, cite_share(document, run, node->row, node->name));
        table_bar(table, node->share)->tone = node->grade ? tone_of(node->grade) : TONE_PLAIN;
        table_grade(document, table, node->grade);
    }
}

static void describe_largest_rows(Document *document, json_t *rows) {
    json_t *next = json_array_get(rows, 1);
    json_t *last = json_array_size(rows) > 2 ? json_array_get(rows, json_array_size(rows) - 1) : NULL;
    if (!next)
        return;
    const char *text = document_say(
        document, "report.largest-row",
        ARGS(str(get_text(json_array_get(rows, 0), "name")).at, str(get_text(next, "name")).at,
             document_percent(document, get_number(next, "share")), str(get_text(last, "name")).at,
             document_percent(document, get_number(last, "share"))));
    document_text(document, text, TONE_PLAIN)->detail = DETAIL_FULL;
}

static Map metrics_in_tree(const Document *document, json_t *run) {
    Map metrics = {0};
    JSON_EACH(row, get(run, "tree")) {
        const char *metric = get_text(row, "metric");
        if (metric)
            map_put(document->arena, &metrics, str(metric), row_index);
    }
    return metrics;
}

/* The key metrics that the tree does not show. On one screen, those that are graded have the first claim. */
static void describe_key_figures(Document *document, json_t *run) {
    Block *graded = document_figures(document, NULL);
    Block *others = document_figures(document, NULL);
    others->detail = get(run, "tree") ? DETAIL_SPARE : DETAIL_ALWAYS;
    Map in_tree = metrics_in_tree(document, run);
    const char *name = NULL;
    json_t *metric = NULL;
    json_object_foreach(get(run, "metrics"), name, metric) {
        if (map_get(&in_tree, str(name)) != NOT_FOUND || !get_flag(document_legend(document, name), "key"))
            continue;
        Citation *figure = cite_metric(document, run, name);
        figure->grade = get_text(metric, "grade");
        block_cite(document, figure->grade ? graded : others, figure);
    }
}

void describe_pipeline(Document *document, json_t *run) {
    if (get(run, "lead"))
        document_text(document, document_word(document, "report.", "average"), TONE_FAINT);
    if (get_count(run, "tree"))
        document_text(document, document_word(document, "page.", "icicle-hint"), TONE_FAINT)->detail =
            DETAIL_PAGE;
    describe_icicle(document, run);
    describe_rows(document, run);
    describe_largest_rows(document, get(get(run, "verdict"), "rows"));
    describe_key_figures(document, run);
}
