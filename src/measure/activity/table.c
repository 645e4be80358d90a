/* Links the built-in entries and the user's to their activities, services and facts. */
#include "base/assets.h"
#include "lexicon.h"
#include "measure/activity/names.h"
#include "table_parts.h"

#include <assert.h>

ActivityTable *activity_table_new(const Ruleset *ruleset) {
    Arena *arena = arena_new();
    ActivityTable *table = NEW(arena, ActivityTable);
    table->arena = arena;
    table->ruleset = ruleset;
    pthread_mutex_init(&table->lock, NULL);
    return table;
}

void activity_table_free(ActivityTable *table) {
    if (!table)
        return;
    pthread_mutex_destroy(&table->lock);
    arena_free(table->arena);
}

static bool is_waiting(const char *id) {
    return str_starts(str(id), str("waiting."));
}

/* NULL where the rules have no such name. */
static const Symbol *symbol_for(const ActivityTable *table, const char *prefix, const char *name) {
    Str head = str(prefix);
    Str tail = str(name);
    char *joined = arena_take(table->arena, head.size + tail.size);
    str_put(joined, head);
    str_put(joined + head.size, tail);
    return ruleset_symbol(table->ruleset, (Str){joined, head.size + tail.size});
}

static Activity *add_activity(ActivityTable *table, const char *id, const char *name) {
    ActivityEntry *plain = NEW(table->arena, ActivityEntry);
    Activity *activity = NEW(table->arena, Activity);
    *plain = (ActivityEntry){.activity = activity, .callees = plain};
    *activity = (Activity){.id = id, .index = table->activities.count, .plain = plain};
    if (is_waiting(id)) {
        activity->metric = symbol_for(table, "waits.", name);
        activity->owner = symbol_for(table, "owner.waits.", name);
    } else {
        activity->metric = symbol_for(table, "activity.", name);
        activity->owner = symbol_for(table, "owner.", name);
        activity->hottest = symbol_for(table, "hottest.", name);
        activity->work = symbol_for(table, "work.", name);
        activity->guessed = symbol_for(table, "guessed.", name);
        activity->mostly = symbol_for(table, "mostly.", name);
    }
    *VEC_ADD(table->arena, table->activities) = activity;
    return activity;
}

/* Added if new. NULL for "system". Ids with one last word share a metric, so they are one activity. */
static Activity *activity_named(ActivityTable *table, const char *id) {
    if (same_text(id, "system"))
        return NULL;
    /* Calls to a lock are told from a fight over it only later, by the rules. */
    if (same_text(id, "runtime.locking"))
        id = "contention";
    const char *name = activity_name(table->arena, id);
    Str key = str(is_waiting(id) ? id : name);
    size_t index = map_get(&table->by_name, key);
    if (index != NOT_FOUND)
        return table->activities.at[index];
    map_put(table->arena, &table->by_name, key, table->activities.count);
    return add_activity(table, id, name);
}

const Service *service_named(const ActivityTable *table, const char *id) {
    VEC_EACH(i, table->services)
        if (same_text(table->services.at[i].id, id))
            return &table->services.at[i];
    return NULL;
}

static void add_entry(ActivityTable *table, const LexiconEntry *given) {
    ActivityEntry *entry = NEW(table->arena, ActivityEntry);
    *entry = (ActivityEntry){
        .activity = activity_named(table, given->id),
        .service = given->service ? service_named(table, given->service) : NULL,
        .part = given->part ? symbol_for(table, "part.", given->part) : NULL,
        .is_slow = given->slow,
        .is_entry = given->entry,
        .is_weak = given->weak,
        .owns = given->owns,
        .encloses = given->encloses,
        .unmasks = given->unmasks,
    };
    assert(!given->part || entry->part);
    assert(!given->service || entry->service);
    if (!given->callees && entry->activity)
        entry->callees = entry;
    else if (given->callees && !same_text(given->callees, "none"))
        entry->callees = activity_named(table, given->callees)->plain;
    *VEC_ADD(table->arena, table->entries) = entry;
}

/* A user may paste a name as perf printed it, with its parameters or its version. */
static void add_users(ActivityTable *table, json_t *json) {
    UsersNames *names = &table->users;
    const char *id = get_text(json, "id");
    size_t index = table->entries.count;
    JSON_EACH(function, get(json, "functions")) {
        char buffer[PLAIN_NAME_SIZE];
        Str name = name_plain(json_string_value(function), buffer);
        if (is_waiting(id)) {
            patterns_add(table->arena, &names->waits, name, index);
            continue;
        }
        if (!text_is(json, "in", "kernel"))
            patterns_add(table->arena, &names->program, name, index);
        if (!get(json, "in") || text_is(json, "in", "kernel"))
            patterns_add(table->arena, &names->kernel, name, index);
    }
    JSON_EACH(object, get(json, "objects"))
        patterns_add(table->arena, &names->objects, object_stem(json_string_value(object)), index);
    add_entry(table, &(LexiconEntry){.id = id, .service = get_flag(json, "helper") ? "helper" : NULL});
}

/* A number, or the name of a threshold. */
static double figure_of(const ActivityTable *table, json_t *service, const char *key) {
    const char *threshold = get_text(service, key);
    if (threshold)
        return ruleset_symbol(table->ruleset, str(threshold))->threshold;
    return get_number(service, key);
}

static void add_services(ActivityTable *table, json_t *services) {
    JSON_EACH(json, services) {
        size_t index = table->services.count;
        *VEC_ADD(table->arena, table->services) = (Service){
            .id = str_copy(table->arena, str(get_text(json, "id"))),
            .index = index,
            .by_anyone = figure_of(table, json, "by_anyone"),
            .stands_out = figure_of(table, json, "stands_out"),
            .is_beside = get_flag(json, "beside"),
            .crosses = get_flag(json, "crosses"),
        };
    }
}

/* An activity that the entries have brought in. */
static Activity *known_activity(ActivityTable *table, const char *id) {
    size_t index = map_get(&table->by_name, str(activity_name(table->arena, id)));
    assert(index != NOT_FOUND);
    return table->activities.at[index];
}

static void link_service(ActivityTable *table, Service *service, json_t *json) {
    service->then = service_named(table, get_text(json, "then"));
    service->asked_by = NEW_ARRAY(table->arena, double, table->activities.count);
    VEC_EACH(i, table->activities)
        service->asked_by[i] = MISSING;
    const char *id = NULL;
    json_t *ratio = NULL;
    json_object_foreach(get(json, "asked_by"), id, ratio) {
        service->asked_by[known_activity(table, id)->index] = json_number_value(ratio);
    }
}

static void link_reasons(ActivityTable *table, json_t *reasons) {
    VEC_EACH(i, table->services)
        link_service(table, &table->services.at[i], json_array_get(get(reasons, "services"), i));
    VEC_EACH(i, table->activities)
        table->activities.at[i]->absorbs = NEW_ARRAY(table->arena, bool, table->activities.count);
    const char *id = NULL;
    json_t *absorbed = NULL;
    json_object_foreach(get(reasons, "absorbs"), id, absorbed) {
        bool *absorbs = known_activity(table, id)->absorbs;
        JSON_EACH(inner, absorbed)
            absorbs[known_activity(table, json_string_value(inner))->index] = true;
    }
    JSON_EACH(passive, get(reasons, "passive"))
        known_activity(table, json_string_value(passive))->is_passive = true;
}

static void read_table(ActivityTable *table) {
    json_t *reasons = asset_json("rules/measure/reasons.json");
    add_services(table, get(reasons, "services"));
    /* The user's come first, so that user.logging gives its id to the built-in activity of that name. */
    JSON_EACH(json, table->ruleset->activities)
        activity_named(table, get_text(json, "id"));
    for (size_t i = 0; i < lexicon_count(); i++)
        add_entry(table, lexicon_entry(i));
    JSON_EACH(json, table->ruleset->activities)
        add_users(table, json);
    link_reasons(table, reasons);
    json_decref(reasons);
}

const ActivityTable *activity_table_ready(ActivityTable *table) {
    if (table->is_ready)
        return table;
    pthread_mutex_lock(&table->lock);
    if (!table->is_ready)
        read_table(table);
    table->is_ready = true;
    pthread_mutex_unlock(&table->lock);
    return table;
}

size_t activity_count(const ActivityTable *table) {
    return table->activities.count;
}

const Activity *activity_at(const ActivityTable *table, size_t index) {
    return table->activities.at[index];
}

size_t service_count(const ActivityTable *table) {
    return table->services.count;
}

const Service *service_at(const ActivityTable *table, size_t index) {
    return &table->services.at[index];
}
