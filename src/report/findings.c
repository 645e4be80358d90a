/* A finding, with its evidence. */
#include "report/sections.h"

const char *finding_standing(json_t *finding) {
    return get_text(finding, finding_has_fired(finding) ? "severity" : "status");
}

json_t *worst_first(Document *document, json_t *findings) {
    static const char *const ORDER[] = {"error", "warning",  "note",   "unclear",
                                        "agree", "inactive", "skipped"};
    const char **standings = NEW_ARRAY(document->arena, const char *, json_array_size(findings));
    JSON_EACH(finding, findings)
        standings[finding_index] = finding_standing(finding);
    json_t *sorted = document_keep(document, json_array());
    for (size_t i = 0; i < COUNT_OF(ORDER); i++)
        JSON_EACH(finding, findings)
            if (same_text(standings[finding_index], ORDER[i]))
                json_array_append(sorted, finding);
    return sorted;
}

/* A finding of scale names the core count where it fired. */
static size_t index_of_b(json_t *runs, json_t *finding) {
    JSON_EACH(run, runs)
        if (get_number(run, "cores") == get_number(finding, "cores"))
            return run_index;
    return 1;
}

/* The run that a piece of evidence is from. */
static json_t *run_of(json_t *owner, json_t *finding, json_t *evidence) {
    json_t *runs = get(owner, "runs");
    if (!runs)
        return owner;
    Str metric = str(get_text(evidence, "metric"));
    Side side = take_side(&metric);
    json_t *first = json_array_get(runs, 0);
    /* A figure that is computed from two runs names a line of one of them. */
    bool names_first = side == SIDE_SELF && get(get(first, "quotes"), str(get_text(evidence, "path")).at);
    if (side == SIDE_A || names_first)
        return first;
    size_t b = index_of_b(runs, finding);
    return json_array_get(runs, side == SIDE_PREVIOUS ? b - 1 : b);
}

static bool is_of_both_runs(json_t *owner, json_t *evidence) {
    Str metric = str(get_text(evidence, "metric"));
    return get(owner, "runs") && take_side(&metric) == SIDE_SELF;
}

Block *describe_finding(Document *document, json_t *owner, json_t *finding) {
    const char *standing = finding_standing(finding);
    const char *tag = document_word(document, "tag.", standing);
    if (text_is(finding, "status", "conflict"))
        tag = document_word(document, "tag.", "conflict");
    Block *item = document_item(document, tag, tone_of(standing), get_text(finding, "message"));
    item->id = get_text(finding, "id");
    item->title = text_is(finding, "title", item->id) ? NULL : get_text(finding, "title");
    /* A check's title says what it compares. Any other title is its message in short. */
    if (text_is(finding, "status", "fired"))
        item->gist = item->title;
    if (str_among_nocase(str(standing), "inactive skipped"))
        item->detail = DETAIL_FOLDED;
    if (same_text(standing, "skipped"))
        return item;
    JSON_EACH(evidence, get(finding, "evidence")) {
        Citation *citation = cite_evidence(document, run_of(owner, finding, evidence), evidence);
        if (citation && is_of_both_runs(owner, evidence))
            citation->run_label = NULL;
        block_cite(document, item, citation);
    }
    return item;
}
