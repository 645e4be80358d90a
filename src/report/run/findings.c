/* A run's findings, each in the section that the result names for it. */
#include "report/sections.h"

static void list_doubts(Document *document, json_t *run) {
    JSON_EACH(finding, worst_first(document, get(run, "findings")))
        if (text_is(finding, "section", "trust"))
            describe_finding(document, run, finding);
}

static bool has_grave_doubt(json_t *run) {
    JSON_EACH(finding, get(run, "findings"))
        if (text_is(finding, "section", "trust") && text_is(finding, "severity", "error"))
            return true;
    return !run_is_trusted(run);
}

/* Only what spoils the answer comes before the advice. */
void describe_grave_doubts(Document *document, json_t *run) {
    if (has_grave_doubt(run))
        list_doubts(document, run);
}

void describe_mild_doubts(Document *document, json_t *run) {
    if (!has_grave_doubt(run))
        list_doubts(document, run);
}

typedef struct {
    size_t of[STATUS_COUNT];
} StatusCounts;

static StatusCounts count_statuses(json_t *run) {
    StatusCounts counts = {0};
    JSON_EACH(finding, get(run, "findings")) {
        const char *own = get_text(finding, "status");
        for (Status status = STATUS_AGREE; status < STATUS_COUNT; status++)
            counts.of[status] += same_text(own, STATUS_NAMES[status]);
    }
    return counts;
}

static const char *checks_text(const Document *document, const StatusCounts *counts) {
    const char *texts[STATUS_COUNT - STATUS_AGREE + 1] = {0};
    size_t total = 0;
    for (Status status = STATUS_AGREE; status < STATUS_COUNT; status++) {
        size_t count = counts->of[status];
        bool is_shown = count || status == STATUS_AGREE || status == STATUS_CONFLICT;
        texts[status - STATUS_AGREE] = is_shown ? document_count(document, (double)count) : "";
        total += count;
    }
    return total ? document_say(document, "report.checks", texts) : NULL;
}

static void add_checks_card(Document *document, const StatusCounts *counts) {
    size_t conflicts = counts->of[STATUS_CONFLICT];
    const char *count = document_count(document, (double)(conflicts ? conflicts : counts->of[STATUS_AGREE]));
    const char *text =
        document_say(document, conflicts ? "page.card.conflicts" : "page.card.agree", ARGS(count));
    Block *card = document_card(document, document_word(document, "label.", "checks"), text,
                                document_word(document, "page.card.", "checks"));
    card->id = "checks";
    card->tone = conflicts ? TONE_BAD : TONE_PLAIN;
}

void describe_checks(Document *document, json_t *run) {
    StatusCounts counts = count_statuses(run);
    size_t decided = counts.of[STATUS_AGREE] + counts.of[STATUS_CONFLICT];
    if (decided && document_shows(document, DETAIL_PAGE))
        add_checks_card(document, &counts);
    Block *tally = document_text(document, checks_text(document, &counts), TONE_PLAIN);
    if (!decided && !counts.of[STATUS_UNCLEAR])
        tally->detail = DETAIL_FULL;
    JSON_EACH(finding, worst_first(document, get(run, "findings"))) {
        /* A conflict that spoils the logs is under Trust, but a reader of a page may come straight here. */
        bool is_repeated = text_is(finding, "status", "conflict") && document_shows(document, DETAIL_PAGE);
        if (!text_is(finding, "section", "check") && !is_repeated)
            continue;
        if (!finding_has_fired(finding) && !text_is(finding, "status", "unclear") &&
            !document_shows(document, DETAIL_FULL))
            continue;
        Block *item = describe_finding(document, run, finding);
        if (text_is(finding, "status", "unclear"))
            item->detail = DETAIL_SPARE;
    }
}

void describe_other_findings(Document *document, json_t *run) {
    bool verbose = document->style->verbose;
    JSON_EACH(finding, worst_first(document, get(run, "findings"))) {
        Str section = str(get_text(finding, "section"));
        bool is_in_table =
            str_among_nocase(section, "grade time cpus") && !text_is(finding, "severity", "error");
        if (str_among_nocase(section, "trust check") || (is_in_table && !verbose))
            continue;
        Block *item = describe_finding(document, run, finding);
        if (text_is(finding, "section", "aside"))
            item->detail = DETAIL_FULL;
    }
    if (verbose)
        document_item(document, document_word(document, "tag.", "quiet"), TONE_FAINT,
                      document_list(document, get(run, "quiet")));
}
