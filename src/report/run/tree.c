/* The top-down tree of a run: its rows linked to their parents, and drawn as an icicle chart. */
#include "base/unicode.h"
#include "records/limits.h"
#include "report/sections.h"

/* A metric that sums two rows belongs to neither. */
static const char *whole_metric(json_t *run, json_t *row, double share) {
    const char *metric = get_text(row, "metric");
    return metric && fabs(result_metric(run, metric) - share) < 0.005 ? metric : NULL;
}

/* The tool's own name, which users look for in the log; a title in another script goes before it. */
static const char *name_of(const Document *document, json_t *row, const char *metric) {
    Str title = str(document_metric_title(document, metric));
    Str name = str(get_text(row, "name"));
    bool adds_title = unicode_width(title) != title.size && !str_equal(title, name);
    return adds_title ? str_format(document->arena, "%s %s", title.at, name.at) : name.at;
}

static bool is_among(json_t *rows, json_t *row) {
    const char *name = get_text(row, "name");
    for (size_t i = 0; i < json_array_size(rows) && i <= LIMIT_TREE_DEPTH; i++) {
        json_t *own = json_array_get(rows, i);
        if (text_is(own, "name", name) && get_number(own, "share") == get_number(row, "share"))
            return true;
    }
    return false;
}

TreeNode *tree_nodes(const Document *document, json_t *run) {
    TreeNode *nodes = NEW_ARRAY(document->arena, TreeNode, get_count(run, "tree") + 1);
    json_t *verdicts_rows = get(get(run, "verdict"), "rows");
    nodes[0].share = 100;
    JSON_EACH(row, get(run, "tree")) {
        size_t depth = (size_t)fmin(fmax(get_number(row, "depth"), 0), LIMIT_TREE_DEPTH);
        size_t parent = row_index;
        while (nodes[parent].depth > depth)
            parent = nodes[parent].parent;
        double share = get_number(row, "share");
        const char *metric = whole_metric(run, row, share);
        TreeNode *node = &nodes[row_index + 1];
        *node = (TreeNode){.row = row,
                           .parent = parent,
                           .depth = nodes[parent].depth + 1,
                           .name = name_of(document, row, metric),
                           .grade = metric ? get_text(get(get(run, "metrics"), metric), "grade") : NULL,
                           .share = fmin(fmax(share, 0), 100),
                           .is_verdicts = is_among(verdicts_rows, row)};
        for (size_t above = parent; above && node->is_verdicts; above = nodes[above].parent)
            nodes[above].holds_verdict = true;
    }
    return nodes;
}

typedef struct {
    double children; /* the sum of the shares beneath it */
    double width;
    double next; /* where its next child starts */
} Box;

static void add_box(Document *document, json_t *levels, json_t *run, const TreeNode *node, const Box *box) {
    while (json_array_size(levels) < node->depth)
        put_array(add_object(levels), "cells");
    const Citation *share = cite_share(document, run, node->row, node->name);
    json_t *cell = add_object(get(json_array_get(levels, node->depth - 1), "cells"));
    put_extent(cell, "left", box->next);
    put_extent(cell, "width", box->width);
    put_text(cell, "name", node->name);
    put_text(cell, "share", share->text);
    if (node->is_verdicts)
        put_text(cell, "kind", "marked");
    else if (node->holds_verdict)
        put_text(cell, "kind", "above");
    put_citation(document, cell, share);
}

void describe_icicle(Document *document, json_t *run) {
    const double least_width = 0.3;
    if (!document_shows(document, DETAIL_PAGE))
        return;
    size_t count = get_count(run, "tree") + 1;
    const TreeNode *nodes = tree_nodes(document, run);
    Box *boxes = NEW_ARRAY(document->arena, Box, count);
    boxes[0].width = 100;
    for (size_t i = 1; i < count; i++)
        boxes[nodes[i].parent].children += nodes[i].share;
    json_t *view = document_chart(document, "icicle");
    json_t *levels = put_array(view, "items");
    put_text(view, "label", run_label(document, run));
    for (size_t i = 1; i < count; i++) {
        Box *parent = &boxes[nodes[i].parent];
        /* Rows that overlap can add up to more than their parent. They shrink to fit it. */
        boxes[i].width = nodes[i].share * fmin(1, parent->width / parent->children);
        boxes[i].next = parent->next;
        parent->next += boxes[i].width;
        if (boxes[i].width >= least_width)
            add_box(document, levels, run, &nodes[i], &boxes[i]);
    }
}
