/* The named numbers, and what reads each. */
#include "explainer.h"

typedef struct {
    const Explainer *explainer;
    const Symbol *threshold;
    json_t *readers;
} Search;

/* Through terms too, since those are not what a user looks for. */
/* NOLINTNEXTLINE(misc-no-recursion): terms hold no circle */
static bool reads(const Search *search, const Expr *expr) {
    for (Str rest = str(expr_source(expr)); rest.size;) {
        Str token = take_token(&rest);
        const Symbol *symbol =
            is_letter(*token.at) ? ruleset_internal(search->explainer->ruleset, token) : NULL;
        bool is_call = str_at(rest, 0) == '(';
        if (is_call && str_among_nocase(token, "fired erred agrees verdict cause listed"))
            str_field(&rest, ')');
        else if (symbol == search->threshold ||
                 (!is_call && symbol && symbol->kind == SYMBOL_TERM && reads(search, symbol->value)))
            return true;
    }
    return false;
}

static void note_reader(const Search *search, const char *id, const Expr *const *exprs, size_t count) {
    for (size_t i = 0; id && i < count; i++)
        if (!list_has(search->readers, id) && reads(search, exprs[i]))
            add_text(search->readers, id);
}

static void note_cause(const Search *search, const CauseRule *cause) {
    const Expr *own[] = {cause->when, cause->share, cause->high, cause->low};
    note_reader(search, cause->id, own, COUNT_OF(own));
    VEC_EACH(i, cause->costs) {
        const CostRule *cost = &cause->costs.at[i];
        const Expr *exprs[] = {cost->when, cost->share, cost->cost, cost->gain, cost->bounded};
        note_reader(search, cause->id, exprs, COUNT_OF(exprs));
    }
    VEC_EACH(i, cause->signs) {
        const Expr *when = cause->signs.at[i].when;
        note_reader(search, cause->id, &when, 1);
    }
}

static const char *readers_of(const Explainer *explainer, const Symbol *threshold) {
    const Ruleset *ruleset = explainer->ruleset;
    Search search = {.explainer = explainer, .threshold = threshold, .readers = json_array()};
    VEC_EACH(i, ruleset->causes)
        note_cause(&search, &ruleset->causes.at[i]);
    VEC_EACH(i, ruleset->rules) {
        const Rule *rule = ruleset->rules.at[i];
        const Expr *exprs[] = {rule->when, rule->agree, rule->conflict, rule->healthy, rule->severe};
        note_reader(&search, rule->id, exprs, COUNT_OF(exprs));
    }
    VEC_EACH(i, ruleset->named) {
        const Symbol *symbol = ruleset->named.at[i];
        const Expr *exprs[] = {symbol->value};
        note_reader(&search, symbol->kind == SYMBOL_METRIC ? symbol->name : NULL, exprs, COUNT_OF(exprs));
    }
    Buf text = {0};
    JSON_EACH(id, search.readers)
        buf_join(&text, word(explainer->words, "between.items"), json_string_value(id));
    json_decref(search.readers);
    return buf_finish(&text, explainer->arena);
}

static const char *value_text(const Explainer *explainer, const Symbol *threshold) {
    const char *unit = same_text(threshold->unit, "count") ? "" : threshold->unit;
    const char *gap = *unit && !strchr("%x", *unit) ? " " : "";
    return str_format(explainer->arena, "%g%s%s", threshold->threshold, gap, unit);
}

void explain_thresholds(Explainer *explainer) {
    VEC_EACH(i, explainer->ruleset->named) {
        const Symbol *symbol = explainer->ruleset->named.at[i];
        if (symbol->kind != SYMBOL_THRESHOLD ||
            !entry_begin(explainer, "threshold", symbol->name, value_text(explainer, symbol),
                         get_text(symbol->json, "comment")))
            continue;
        entry_add(explainer, "readers", readers_of(explainer, symbol));
        if (symbol->is_users)
            entry_add(explainer, "source", word(explainer->words, "source.user"));
        else
            entry_add_source(explainer, symbol->json);
    }
}

void list_thresholds(Explainer *explainer) {
    VEC_EACH(i, explainer->ruleset->named) {
        const Symbol *symbol = explainer->ruleset->named.at[i];
        if (symbol->kind != SYMBOL_THRESHOLD)
            continue;
        const char *line = say(explainer->arena, explainer->words, "explain.threshold",
                               ARGS(value_text(explainer, symbol), str(get_text(symbol->json, "comment")).at,
                                    readers_of(explainer, symbol)));
        entry_begin(explainer, "threshold", symbol->name, line, NULL);
        put_number(json_array_get(explainer->entries, json_array_size(explainer->entries) - 1), "value",
                   symbol->threshold);
    }
}
