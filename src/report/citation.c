/* Ties a figure to its lines, but only where it is on its line or says how it was made. */
#include "report/sections.h"

const char *run_label(const Document *document, json_t *run) {
    json_t *runs = get(document->result, "runs");
    if (!runs)
        return NULL;
    if (text_is(document->result, "kind", "compare"))
        return run == json_array_get(runs, 0) ? "A" : "B";
    if (!text_is(document->result, "kind", "scale"))
        return NULL;
    double cores = get_number(run, "cores");
    return document_say(document, cores == 1 ? "report.one-core" : "report.cores",
                        ARGS(document_count(document, cores)));
}

static bool is_close(double printed, double value) {
    const double rounding = fmin(0.0051, 0.01 * fabs(value));
    return fabs(printed - fabs(value)) <= fmax(rounding, 1e-9 * fabs(value));
}

/* The digits of `value`, if `text` starts with them. A comma may end a field, mark decimals or part groups.
 */
static Str leading_digits(Str text, double value) {
    Str field = str_head(text, str_index(text, ','));
    Str rests[] = {field, text, text, text};
    Number numbers[COUNT_OF(rests)] = {0};
    bool is_read[] = {number_take(&rests[0], &numbers[0]), number_take(&rests[1], &numbers[1]),
                      number_take_grouped(&rests[2], '.', &numbers[2]),
                      number_take_grouped(&rests[3], ',', &numbers[3])};
    for (size_t i = 0; i < COUNT_OF(rests); i++)
        if (is_read[i] && is_close(numbers[i].value, value))
            return str_head(text, (size_t)(rests[i].at - text.at));
    return str(NULL);
}

static Str find_digits(Str line, double value) {
    enum { LONGEST_NUMBER = 64 };
    for (size_t i = 0; i < line.size; i++) {
        char before = str_at(line, i - 1);
        if (!is_digit(line.at[i]) || is_digit(before) || is_letter(before) || before == '.')
            continue;
        Str digits = leading_digits(str_head(str_from(line, i), LONGEST_NUMBER), value);
        if (digits.size)
            return digits;
    }
    return str(NULL);
}

/* Its text is NULL where the run does not quote it. */
static QuotedLine quoted_line(const Document *document, json_t *run, json_t *origin) {
    QuotedLine line = {
        .run = run, .path = get_text(origin, "path"), .number = round(get_number(origin, "line"))};
    if (line.path && line.number >= 1)
        line.text =
            get_text(get(get(run, "quotes"), line.path), str_format(document->arena, "%.0f", line.number));
    return line;
}

static void add_plain_line(Document *document, Citation *citation, const Figure *figure) {
    QuotedLine line = quoted_line(document, figure->run, figure->origin);
    citation->digits = find_digits(str(line.text), figure->value);
    if (citation->digits.size)
        *VEC_ADD(document->arena, citation->lines) = line;
}

/* Two runs may have the same paths, so a line says whose it is. One saved by an earlier release does not. */
static void add_derived_line(Document *document, Citation *citation, json_t *run, json_t *origin) {
    JSON_EACH(other, get(document->result, "runs"))
        if (get_number(origin, "run") == (double)other_index)
            run = other;
    QuotedLine line = quoted_line(document, run, origin);
    JSON_EACH(other, get(document->result, "runs"))
        if (!line.text)
            line = quoted_line(document, other, origin);
    if (line.text)
        *VEC_ADD(document->arena, citation->lines) = line;
}

/* A figure that is shown in several places is explained once. */
static void number_derived(Document *document, Citation *citation) {
    Buf identity = {0};
    buf_printf(&identity, "%s\n%s\n%s", str(citation->run_label).at, citation->text, citation->derivation);
    VEC_EACH(i, citation->lines)
        buf_printf(&identity, "\n%s:%.0f", citation->lines.at[i].path, citation->lines.at[i].number);
    Str key = str(buf_finish(&identity, document->arena));
    size_t index = map_get(&document->derived_index, key);
    if (index == NOT_FOUND) {
        index = document->derived.count;
        map_put(document->arena, &document->derived_index, key, index);
        *VEC_ADD(document->arena, document->derived) = citation;
    }
    citation->number = index + 1;
}

Citation *cite(Document *document, Figure figure) {
    Citation *citation = NEW(document->arena, Citation);
    *citation = (Citation){.name = str(figure.name).at,
                           .text = str(figure.text).at,
                           .run_label = run_label(document, figure.run)};
    const char *path = get_text(figure.origin, "path");
    Str file = str_basename(str(path));
    double line = get_number(figure.origin, "line");
    json_t *derivation = figure.derivation ? figure.derivation : get(figure.origin, "derivation");
    bool has_lines = !derivation || get_count(derivation, "lines");
    if (file.size && is_known(line) && has_lines) {
        citation->path = path;
        citation->place = str_format(document->arena, "%s:%lld", file.at, llround(line));
    }
    if (!document_shows(document, DETAIL_FULL) || !is_known(figure.value))
        return citation;
    citation->derivation = get_text(derivation, "text");
    if (!citation->derivation) {
        add_plain_line(document, citation, &figure);
        return citation;
    }
    citation->is_cut = get_flag(derivation, "cut");
    JSON_EACH(origin, get(derivation, "lines"))
        add_derived_line(document, citation, figure.run, origin);
    /* A constant has no lines and needs no link. Nor has a share of nothing, but that needs saying. */
    if (citation->lines.count || figure.value == 0)
        number_derived(document, citation);
    else
        citation->derivation = NULL;
    return citation;
}

Citation *cite_metric(Document *document, json_t *run, const char *metric) {
    json_t *origin = metric ? get(get(run, "metrics"), metric) : NULL;
    double value = get_number(origin, "value");
    return cite(document, (Figure){.run = run,
                                   .origin = origin,
                                   .name = document_metric_title(document, metric),
                                   .text = document_quantity(document, metric, value),
                                   .value = value});
}

Citation *cite_share(Document *document, json_t *run, json_t *object, const char *name) {
    double share = get_number(object, "share");
    return cite(document, (Figure){.run = run,
                                   .origin = object,
                                   .name = name,
                                   .text = document_percent(document, share),
                                   .value = share});
}

Citation *cite_evidence(Document *document, json_t *run, json_t *evidence) {
    Str metric = str(get_text(evidence, "metric"));
    take_side(&metric);
    Figure figure = {.run = run, .origin = evidence, .value = get_number(evidence, "value")};
    /* The other facts that rules read have no name for a reader, and the message states them. */
    if (!document_legend(document, metric.at) || !is_known(figure.value)) {
        figure.value = MISSING;
        return get(evidence, "path") ? cite(document, figure) : NULL;
    }
    figure.name = document_metric_title(document, metric.at);
    figure.text = document_quantity(document, metric.at, figure.value);
    /* The run's own copy of a metric says how it was made. */
    json_t *own = get(get(run, "metrics"), metric.at);
    if (!get(evidence, "derivation") && get_number(own, "value") == figure.value)
        figure.derivation = get(own, "derivation");
    return cite(document, figure);
}

json_t *workings_new(Document *document, const char *text) {
    json_t *derivation = document_keep(document, json_object());
    put_text(derivation, "text", text);
    put_array(derivation, "lines");
    return derivation;
}

void workings_add_line(json_t *derivation, json_t *origin) {
    json_array_append(get(derivation, "lines"), origin);
}

void describe_derivations(Document *document, json_t *result) {
    (void)result;
    VEC_EACH(i, document->derived)
        document_derivation(document, document->derived.at[i]);
}
