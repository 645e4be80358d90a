#include "measure/catalog.h"

#include "measure/activity/playbooks.h"
#include "measure/activity/table.h"
#include "measure/chips.h"
#include "measure/loop.h"
#include "measure/loop/cores.h"

/* The entries of rules/measure/rows.json. */
typedef struct {
    const char *id, *parent, *metric, *in_stat, *formula, *spelt;
    TextList names;
    double parts;
    bool of_parent, perf_of_parent, joins_parent, optional;
} RowEntry;

typedef struct {
    const char *metric;
    double factor, points;
    bool activity;
} FeatureEntry;

#include "rows.inc"

static const RowEntry ROWS[] = {TABLE_rows};
static const RowEntry FIGURES[] = {TABLE_figures};
static const FeatureEntry FEATURES[] = {TABLE_features};
_Static_assert(COUNT_OF(FEATURES) <= MOST_FEATURES, "rows.json has too many features");

Str squeeze_name(const char *name, char *buffer, size_t size) {
    size_t kept = 0;
    for (; *name && kept + 1 < size; name++)
        if (is_letter(*name) || is_digit(*name))
            buffer[kept++] = (char)(*name | ' '); /* lower case, which a digit is already */
    buffer[kept] = '\0';
    return (Str){buffer, kept};
}

typedef struct {
    Catalog *catalog;
    const Ruleset *ruleset;
    RuleError *error;
} Loader;

/* NULL for NULL. */
static const Symbol *resolve(const Loader *loader, const char *name) {
    return name ? ruleset_require(loader->ruleset, name, loader->error) : NULL;
}

static void load_feature(const Loader *loader, const FeatureEntry *entry) {
    bool is_relative = entry->factor > 0;
    loader->catalog->features[loader->catalog->feature_count++] = (Feature){
        .metric = resolve(loader, entry->metric),
        .change = is_relative ? entry->factor : entry->points,
        .relative = is_relative,
        .activity = entry->activity,
    };
}

static void load_row(const Loader *loader, const RowEntry *row, bool is_figure) {
    Catalog *catalog = loader->catalog;
    RowKind *kind = &catalog->kinds[catalog->kind_count];
    *kind = (RowKind){
        .id = row->id,
        .metric = row->metric,
        .level = is_figure ? 0 : 1,
        .of_parent = row->of_parent,
        .perf_of_parent = row->perf_of_parent,
        .parts = row->parts > 0 ? row->parts : MISSING,
        .joins_parent = row->joins_parent,
        .symbol = resolve(loader, row->metric),
        .in_stat = resolve(loader, row->in_stat),
        .formula = resolve(loader, row->formula),
        .is_optional = row->optional || row->parent,
    };
    for (size_t i = catalog->kind_count; row->parent && !kind->parent && i-- > 0;) {
        if (same_text(row->parent, catalog->kinds[i].id)) {
            kind->parent = &catalog->kinds[i];
            kind->level = kind->parent->level + 1;
        }
    }
    char buffer[128];
    TEXTS_EACH(name, row->names)
        map_put(catalog->arena, &catalog->row_index, squeeze_name(*name, buffer, sizeof buffer),
                catalog->kind_count);
    if (row->spelt)
        map_put(catalog->arena, &catalog->row_index, str(row->spelt), catalog->kind_count);
    catalog->kind_count++;
}

Catalog *catalog_load(const Ruleset *ruleset, RuleError *error) {
    Arena *arena = arena_new();
    Catalog *catalog = NEW(arena, Catalog);
    catalog->arena = arena;
    catalog->chips = chips_load(arena);
    catalog->kinds = NEW_ARRAY(arena, RowKind, COUNT_OF(ROWS) + COUNT_OF(FIGURES));
    map_reserve(arena, &catalog->row_index, 2 * (COUNT_OF(ROWS) + COUNT_OF(FIGURES)));
    Loader loader = {.catalog = catalog, .ruleset = ruleset, .error = error};
    for (size_t i = 0; i < COUNT_OF(FEATURES); i++)
        load_feature(&loader, &FEATURES[i]);
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        load_row(&loader, &ROWS[i], false);
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++)
        load_row(&loader, &FIGURES[i], true);
    TEXTS_EACH(name, KNOWN_NAMES.idle)
        map_put(arena, &catalog->idle, str(*name), 0);
    catalog->activities = activity_table_new(ruleset);
    catalog->cores = cores_new(ruleset);
    catalog->software = software_names_new(arena, ruleset);
    add_users_chips(arena, &catalog->chips, ruleset, error);
    if (!error->id)
        return catalog;
    catalog_free(catalog);
    return NULL;
}

void catalog_free(Catalog *catalog) {
    if (!catalog)
        return;
    activity_table_free(catalog->activities);
    cores_free(catalog->cores);
    arena_free(catalog->arena);
}

const RowKind *catalog_row(const Catalog *catalog, const char *name) {
    char buffer[128];
    Str key = squeeze_name(name, buffer, sizeof buffer);
    str_skip_nocase(&key, "tma");
    size_t index = map_get(&catalog->row_index, key);
    if (index == NOT_FOUND)
        index = map_get(&catalog->row_index, str(name));
    return index == NOT_FOUND ? NULL : &catalog->kinds[index];
}

const Chip *catalog_chip(const Catalog *catalog, const char *name) {
    const Chip *by_id = chip_by_id(&catalog->chips, name);
    return by_id ? by_id : chips_choose(&catalog->chips, chips_named(&catalog->chips, name));
}

bool catalog_has_function(const Map *set, const char *name) {
    return map_get(set, (Str){name, strcspn(name, ".@(")}) != NOT_FOUND;
}
