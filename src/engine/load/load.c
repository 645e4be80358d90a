/* Reads the built-in rule files and the user's, and takes them through the loader's passes. */
#include "base/assets.h"
#include "loader.h"

/* Findings and advice come in this order, and so do causes that cost the same. */
static const char *const BUILT_IN[] = {
    "rules/measure/metrics.json",         "rules/measure/formulas.json",
    "rules/diagnose/checks/quality.json", "rules/diagnose/checks/matrix.json",
    "rules/diagnose/checks/grades.json",  "rules/diagnose/checks/machine.json",
    "rules/compare/pairs.json",           "rules/diagnose/checks/memory.json",
    "rules/diagnose/checks/sharing.json", "rules/measure/settings.json",
    "rules/diagnose/checks/load.json",    "rules/measure/waits.json",
    "rules/diagnose/checks/system.json",  "rules/diagnose/checks/loops.json",
    "rules/measure/activities.json",      "rules/diagnose/estimates.json",
    "rules/diagnose/causes.json",         "rules/diagnose/causes/waits.json",
    "rules/diagnose/causes/work.json",    "rules/diagnose/causes/pipeline.json",
    "rules/diagnose/verdict.json",        "rules/diagnose/advice.json",
    "rules/diagnose/captures.json"};

bool loader_fail(const Loader *loader, const json_t *value, const char *problem, const char *detail) {
    rule_error(loader->error, problem, str(detail));
    ruleset_blame(loader->ruleset, value, loader->error);
    return false;
}

static bool compile_fields(const Loader *loader) {
    VEC_EACH(i, loader->fields) {
        const Field *field = &loader->fields.at[i];
        const char *source = json_string_value(field->source);
        *field->expr = expr_compile(loader->ruleset, source, field->is_users, loader->error);
        if (!*field->expr) {
            ruleset_blame(loader->ruleset, field->source, loader->error);
            return false;
        }
    }
    return true;
}

static bool check_fields(const Loader *loader, bool of_users) {
    VEC_EACH(i, loader->fields) {
        const Field *field = &loader->fields.at[i];
        if (field->is_users == of_users && !expr_check(loader->ruleset, *field->expr, loader->error)) {
            ruleset_blame(loader->ruleset, field->source, loader->error);
            return false;
        }
    }
    return true;
}

static bool build(Loader *loader) {
    Ruleset *ruleset = loader->ruleset;
    VEC_EACH(i, ruleset->documents)
        if (!rule_document_check(&ruleset->documents.at[i], loader->error))
            return false;
    VEC_EACH(i, ruleset->documents)
        if (!declare_document(loader, &ruleset->documents.at[i]))
            return false;
    if (!prepare_entries(loader) || !compile_fields(loader))
        return false;
    /* The users' own expressions go first, so that a mistake is not blamed on one that only reads theirs. */
    return check_fields(loader, true) && settle_rules(loader) && check_fields(loader, false) &&
           settle_rules(loader) && finish_entries(loader) && names_resolve(ruleset, loader->error);
}

static void add_document(Ruleset *ruleset, RuleDocument document) {
    json_array_append_new(ruleset->owned, document.json);
    *VEC_ADD(ruleset->arena, ruleset->documents) = document;
}

Ruleset *ruleset_open(void) {
    Arena *arena = arena_new();
    Ruleset *ruleset = NEW(arena, Ruleset);
    *ruleset = (Ruleset){.arena = arena,
                         .owned = json_array(),
                         .data = json_object(),
                         .activities = json_array(),
                         .cores = json_array()};
    json_array_append_new(ruleset->owned, ruleset->data);
    json_array_append_new(ruleset->owned, ruleset->activities);
    json_array_append_new(ruleset->owned, ruleset->cores);
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        add_document(ruleset, (RuleDocument){.file.path = BUILT_IN[i], .json = asset_json(BUILT_IN[i])});
    size_t place = 0;
    for (const char *path; (path = asset_next("rules/diagnose/playbooks", &place));)
        add_document(ruleset, (RuleDocument){.file.path = path, .json = asset_json(path)});
    return ruleset;
}

bool ruleset_build(Ruleset *ruleset, RuleError *error) {
    return build(&(Loader){.ruleset = ruleset, .error = error});
}

static bool add_users_file(Ruleset *ruleset, RuleFile file, RuleError *error) {
    json_error_t syntax;
    json_t *json = json_loadb(file.text.at, file.text.size, JSON_REJECT_DUPLICATES, &syntax);
    if (!json) {
        error->path = file.path;
        error->line = syntax.line > 0 ? (size_t)syntax.line : 1;
        rule_error(error, "not-json", str(syntax.text));
        return false;
    }
    add_document(ruleset, (RuleDocument){.file = file, .json = json, .is_users = true});
    return true;
}

Ruleset *ruleset_load(const RuleFile *files, size_t count, RuleError *error) {
    Ruleset *ruleset = ruleset_open();
    *error = (RuleError){0};
    size_t added = 0;
    while (added < count && add_users_file(ruleset, files[added], error))
        added++;
    if (added == count && ruleset_build(ruleset, error))
        return ruleset;
    ruleset_free(ruleset);
    return NULL;
}
