/* Loads the rows of causes: the built-in ones, those of activities, and the users'. */
#include "loader.h"

static bool declare_cause(Loader *loader, json_t *entry, bool is_users) {
    Ruleset *ruleset = loader->ruleset;
    const char *id = get_text(entry, "id");
    CauseRule *cause = ruleset_cause(ruleset, id);
    if (cause && !is_users)
        return loader_fail(loader, entry, "rule-twice", id);
    if (!cause) {
        cause = VEC_ADD(ruleset->arena, ruleset->causes);
        *cause = (CauseRule){.id = id, .is_users = is_users};
    }
    cause->json = loader_merge(loader, cause->json, entry, is_users);
    cause->is_ranked = cause->is_users || loader_is_users(loader, get(cause->json, "rank"));
    return true;
}

static json_t *text_for_activity(const char *pattern, const char *name) {
    Buf text = {0};
    for (const char *dollar; (dollar = strchr(pattern, '$')); pattern = dollar + 1) {
        buf_add(&text, (Str){pattern, (size_t)(dollar - pattern)});
        buf_puts(&text, name);
    }
    buf_puts(&text, pattern);
    json_t *json = json_string_nocheck(buf_text(&text));
    buf_free(&text);
    return json;
}

/* NOLINTNEXTLINE(misc-no-recursion): the built-in pattern is three levels deep */
static json_t *copy_for_activity(json_t *pattern, const char *name) {
    if (json_is_string(pattern))
        return text_for_activity(json_string_value(pattern), name);
    if (json_is_array(pattern)) {
        json_t *list = json_array();
        JSON_EACH(item, pattern)
            json_array_append_new(list, copy_for_activity(item, name));
        return list;
    }
    if (!json_is_object(pattern))
        return json_incref(pattern);
    json_t *object = json_object();
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(pattern, key, member)
        put(object, key, copy_for_activity(member, name));
    return object;
}

/* A part of the built-in "each_activity", with the activity's name in place of each "$". */
static json_t *activity_part(const Loader *loader, const char *part, const char *name) {
    json_t *pattern = get(loader->each_activity, part);
    return loader_keep(loader, copy_for_activity(pattern, name));
}

const char *activity_name(Arena *arena, const char *id) {
    char *name = str_copy_lower(arena, str_from(str(id), str_last_index(str(id), '.') + 1));
    for (char *hyphen = name; (hyphen = strchr(hyphen, '-'));)
        *hyphen = '_';
    return name;
}

static CauseRule *cause_of_activity(Ruleset *ruleset, const char *name) {
    VEC_EACH(i, ruleset->causes)
        if (!ruleset->causes.at[i].ignored && text_is(ruleset->causes.at[i].json, "activity", name))
            return &ruleset->causes.at[i];
    return NULL;
}

static bool declare_activity_figures(Loader *loader, const char *name, json_t *title) {
    json_t *metrics = activity_part(loader, "metrics", name);
    put(json_array_get(metrics, 0), "title", json_incref(title));
    return declare_symbols(loader, metrics, SYMBOL_METRIC, false) &&
           declare_symbols(loader, activity_part(loader, "facts", name), SYMBOL_FACT, false);
}

/*
 * A user's activity with a built-in id only adds names. Any other gets a row, which takes the place of a
 * built-in one whose id ends in the same word.
 */
static bool declare_activity(Loader *loader, json_t *entry) {
    Ruleset *ruleset = loader->ruleset;
    const char *id = get_text(entry, "id");
    const char *name = activity_name(ruleset->arena, id);
    json_array_append(ruleset->activities, entry);
    if (ruleset_cause(ruleset, id))
        return true;
    CauseRule *namesake = cause_of_activity(ruleset, name);
    bool has_metric = ruleset_symbol(ruleset, str(str_format(ruleset->arena, "activity.%s", name))) != NULL;
    if (has_metric && (!namesake || list_find(ruleset->activities, "id", namesake->id)))
        return loader_fail(loader, get(entry, "id"), "rule-activity-taken", name);
    if (namesake)
        namesake->ignored = true;
    else if (!declare_activity_figures(loader, name, get(entry, "title")))
        return false;
    json_t *row = activity_part(loader, "row", name);
    for (const char *const *key = (const char *const[]){"id", "title", "message", "advice", NULL}; *key;
         key++)
        put(row, *key, json_incref(get(entry, *key)));
    return declare_cause(loader, row, false);
}

bool declare_causes(Loader *loader, const RuleDocument *document) {
    JSON_EACH(entry, get(document->json, "activities"))
        if (!declare_activity(loader, entry))
            return false;
    JSON_EACH(entry, get(document->json, "causes"))
        if (!declare_cause(loader, entry, document->is_users))
            return false;
    return true;
}

/* A user's value on the row goes first, then the cost's own, then the row's. */
static json_t *entry_with(const Loader *loader, const CauseRule *cause, const CostRule *cost,
                          const char *key) {
    bool is_changed = loader_is_users(loader, get(cause->json, key));
    return is_changed || !get(cost->json, key) ? cause->json : cost->json;
}

void loader_add_deciding(Loader *loader, Expr *decider, Expr **expr, json_t *entry, const char *key) {
    loader_add_field(loader, expr, entry, key);
    *VEC_ADD(loader->ruleset->arena, *decider->parts) = expr;
}

/* Sets *named to the row that the entry names under `key`, if it names one. */
static bool link_cause(const Loader *loader, const json_t *entry, const char *key, CauseRule **named) {
    const char *id = get_text(entry, key);
    *named = id ? ruleset_cause(loader->ruleset, id) : NULL;
    return !id || *named || loader_fail(loader, get(entry, key), "rule-unknown-cause", id);
}

static const char *basis_of(const Loader *loader, const CauseRule *cause, const CostRule *cost) {
    const char *basis = get_text(entry_with(loader, cause, cost, "basis"), "basis");
    if (basis)
        return basis;
    return str_among_nocase(str(cause->rank), "loop top-down estimate") ? cause->rank : "samples";
}

static bool prepare_cost(Loader *loader, const CauseRule *cause, CostRule *cost) {
    Ruleset *ruleset = loader->ruleset;
    CauseRule *verdict = NULL;
    CauseRule *absorbed = NULL;
    if (!link_cause(loader, cost->json, "verdict", &verdict) ||
        !link_cause(loader, cost->json, "absorbs", &absorbed))
        return false;
    if (verdict)
        verdict->is_verdict = true;
    cost->verdict = verdict;
    cost->absorbs = absorbed;
    cost->weight = known_or(get_number(cost->json, "weight"), 0);
    cost->basis = basis_of(loader, cause, cost);
    cost->is_top_down = text_is(cost->json, "basis", "top-down");
    cost->overrides = get_flag(cost->json, "overrides");
    cost->is_rest = get_flag(cost->json, "rest");
    cost->say = get_text(cost->json, "say");

    Expr *decider = verdict ? ruleset->verdict_decider : ruleset->cause_decider;
    loader_add_deciding(loader, decider, &cost->when, cost->json, "when");
    loader_add_deciding(loader, decider, &cost->cost, cost->json, "cost");
    loader_add_deciding(loader, decider, &cost->share, cost->json, "share");
    loader_add_field(loader, &cost->gain, entry_with(loader, cause, cost, "gain"), "gain");
    loader_add_field(loader, &cost->bounded, cost->json, "bounded");
    loader_add_field(loader, &cost->owner, entry_with(loader, cause, cost, "owner"), "owner");
    return true;
}

/* An activity's samples come first. A user's own row has one cost, which says nothing itself. */
static bool prepare_costs(Loader *loader, CauseRule *cause) {
    Arena *arena = loader->ruleset->arena;
    if (cause->activity) {
        json_t *sampled = activity_part(loader, "cost", cause->activity);
        if (get(cause->json, "owner"))
            json_object_del(sampled, "owner");
        VEC_ADD(arena, cause->costs)->json = sampled;
    }
    JSON_EACH(entry, get(cause->json, "costs"))
        VEC_ADD(arena, cause->costs)->json = entry;
    if (!cause->costs.count)
        VEC_ADD(arena, cause->costs)->json = NULL;
    VEC_EACH(i, cause->costs)
        if (!prepare_cost(loader, cause, &cause->costs.at[i]))
            return false;
    return true;
}

static void prepare_signs(Loader *loader, CauseRule *cause) {
    Ruleset *ruleset = loader->ruleset;
    const char *activity = cause->activity;
    json_t *entries = activity ? activity_part(loader, "signs", activity) : loader_keep(loader, json_array());
    json_array_extend(entries, get(cause->json, "signs"));
    JSON_EACH(entry, entries)
        VEC_ADD(ruleset->arena, cause->signs)->weight = get_number(entry, "weight");
    VEC_EACH(i, cause->signs)
        loader_add_deciding(loader, ruleset->cause_decider, &cause->signs.at[i].when,
                            json_array_get(entries, i), "when");
}

/* Unless a built-in row says otherwise, memory.dram narrows memory. */
static bool link_family(const Loader *loader, CauseRule *cause) {
    CauseRule *family = NULL;
    if (!link_cause(loader, cause->json, "within", &family))
        return false;
    size_t dot = str_last_index(str(cause->id), '.');
    if (!family && dot != NOT_FOUND && !cause->is_users)
        family =
            ruleset_cause(loader->ruleset, str_copy(loader->ruleset->arena, str_head(str(cause->id), dot)));
    cause->family = family;
    return true;
}

static void read_members(const Loader *loader, CauseRule *cause) {
    const json_t *json = cause->json;
    cause->rank = get_text(json, "rank");
    cause->activity = get_text(json, "activity");
    cause->captures = loader_texts(loader, json, "capture");
    cause->wants = loader_texts(loader, json, "wants");
    cause->is_stall = get_flag(json, "stall");
    cause->queues = get_flag(json, "queues");
    cause->untrusted = get_flag(json, "untrusted");
    cause->alone = get_flag(json, "alone");
    cause->no_cause = get_flag(json, "no_cause");
    cause->no_answer = get_flag(json, "no_answer");
    cause->has_gain = get(json, "gain") != NULL;
    cause->no_gain = get_flag(json, "no_gain");
}

static bool prepare_cause(Loader *loader, CauseRule *cause) {
    Ruleset *ruleset = loader->ruleset;
    json_t *json = cause->json;
    if (cause->is_users && !get(json, "when"))
        return loader_fail(loader, get(json, "id"), "rule-lacks", "when");
    read_members(loader, cause);
    const char *row = get_text(json, "row");
    cause->row = row ? ruleset_internal(ruleset, str(row)) : NULL;
    if (row && !cause->row)
        return loader_fail(loader, get(json, "row"), "rule-unknown-metric", row);
    loader_add_deciding(loader, ruleset->cause_decider, &cause->when, json, "when");
    loader_add_deciding(loader, ruleset->cause_decider, &cause->share, json, "share");
    loader_add_field(loader, &cause->high, json, "high");
    loader_add_field(loader, &cause->low, json, "low");
    prepare_signs(loader, cause);
    return prepare_costs(loader, cause) && link_family(loader, cause) && loader_check_wants(loader, json);
}

/* Gives the figure the formula max(...), with the pattern once for each activity, so that no file lists them.
 */
static void define_largest(Loader *loader, const char *name, const char *pattern) {
    Ruleset *ruleset = loader->ruleset;
    Symbol *largest = ruleset_internal(ruleset, str(name));
    if (get(largest->json, "value"))
        return;
    Buf operands = {0};
    VEC_EACH(i, ruleset->causes) {
        const char *activity = get_text(ruleset->causes.at[i].json, "activity");
        if (activity)
            buf_join(&operands, ", ",
                     json_string_value(loader_keep(loader, text_for_activity(pattern, activity))));
    }
    largest->json = loader_keep(loader, json_copy(largest->json));
    put(largest->json, "value", json_sprintf("max(%s)", buf_text(&operands)));
    buf_free(&operands);
}

static Expr *decider_new(Arena *arena) {
    Expr *decider = NEW(arena, Expr);
    decider->parts = NEW(arena, ExprParts);
    return decider;
}

bool prepare_causes(Loader *loader) {
    Ruleset *ruleset = loader->ruleset;
    ruleset->verdict_decider = decider_new(ruleset->arena);
    ruleset->cause_decider = decider_new(ruleset->arena);
    *VEC_ADD(ruleset->arena, *ruleset->cause_decider->parts) = &ruleset->verdict_decider;
    const char *name = NULL;
    json_t *pattern = NULL;
    json_object_foreach(get(loader->each_activity, "largest"), name, pattern)
        define_largest(loader, name, json_string_value(pattern));
    VEC_EACH(i, ruleset->causes)
        if (!prepare_cause(loader, &ruleset->causes.at[i]))
            return false;
    return true;
}
