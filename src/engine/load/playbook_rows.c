/* Loads the playbooks, and the software that they are for. */
#include "loader.h"

static size_t find_software(const Ruleset *ruleset, const char *id) {
    VEC_EACH(i, ruleset->software)
        if (same_text(ruleset->software.at[i].id, id))
            return i;
    return NOT_FOUND;
}

static Playbook *find_playbook(Ruleset *ruleset, const char *id) {
    VEC_EACH(i, ruleset->playbooks)
        if (same_text(ruleset->playbooks.at[i].id, id))
            return &ruleset->playbooks.at[i];
    return NULL;
}

void declare_playbooks(Loader *loader, const RuleDocument *document) {
    Ruleset *ruleset = loader->ruleset;
    JSON_EACH(entry, get(document->json, "software")) {
        size_t place = find_software(ruleset, get_text(entry, "id"));
        Software *software =
            place == NOT_FOUND ? VEC_ADD(ruleset->arena, ruleset->software) : &ruleset->software.at[place];
        software->id = get_text(entry, "id");
        software->json = loader_merge(loader, software->json, entry, document->is_users);
    }
    JSON_EACH(entry, get(document->json, "playbooks")) {
        const char *id = get_text(entry, "id");
        Playbook *playbook = document->is_users ? find_playbook(ruleset, id) : NULL;
        if (!playbook)
            playbook = VEC_ADD(ruleset->arena, ruleset->playbooks);
        playbook->id = id;
        playbook->json = loader_merge(loader, playbook->json, entry, document->is_users);
    }
}

static bool check_cause(const Loader *loader, const json_t *id) {
    const CauseRule *cause = ruleset_cause(loader->ruleset, json_string_value(id));
    bool can_be_listed = cause && !cause->no_cause;
    return can_be_listed || loader_fail(loader, id, "rule-unknown-cause", json_string_value(id));
}

/* A user's new playbook has no wording but its own. */
static bool check_keys(const Loader *loader, const json_t *json) {
    const json_t *id = get(json, "id");
    if (!get(json, "cause"))
        return loader_fail(loader, id, "rule-lacks", "cause");
    bool is_new = loader_is_users(loader, id) && loader_is_users(loader, get(json, "cause"));
    if (is_new && (!get(json, "title") || !get(json, "change")))
        return loader_fail(loader, id, "rule-lacks", get(json, "title") ? "change" : "title");
    JSON_EACH(also, get(json, "also"))
        if (!check_cause(loader, also))
            return false;
    return check_cause(loader, get(json, "cause"));
}

/* The samples in its functions or threads are a cost of the cause, unless that is a wait. */
static void prepare_cost(Loader *loader, Playbook *playbook, json_t *sampled) {
    json_t *json = playbook->json;
    bool has_samples = (playbook->functions || playbook->threads) && !rank_is_wait(playbook->cause->rank);
    playbook->cost = (CostRule){.basis = get(json, "share") ? "estimate" : "samples", .json = sampled};
    if (get(json, "share"))
        loader_add_deciding(loader, loader->ruleset->cause_decider, &playbook->cost.share, json, "share");
    else if (has_samples && !playbook->advice_only)
        loader_add_deciding(loader, loader->ruleset->cause_decider, &playbook->cost.share, sampled, "share");
}

/* NULL for NULL. */
static const char *joined(Arena *arena, json_t *texts) {
    if (!texts)
        return NULL;
    Buf all = {0};
    JSON_EACH(text, texts)
        buf_join(&all, " ", json_string_value(text));
    return buf_finish(&all, arena);
}

static void read_members(const Ruleset *ruleset, Playbook *playbook) {
    Arena *arena = ruleset->arena;
    const json_t *json = playbook->json;
    playbook->cause = ruleset_cause(ruleset, get_text(json, "cause"));
    JSON_EACH(id, get(json, "also"))
        *VEC_ADD(arena, playbook->also) = ruleset_cause(ruleset, json_string_value(id));
    playbook->functions = joined(arena, get(json, "functions"));
    playbook->threads = joined(arena, get(json, "threads"));
    playbook->waits = joined(arena, get(json, "waits"));
    playbook->arguments = joined(arena, get(json, "arguments"));
    playbook->unless_arguments = joined(arena, get(json, "unless_arguments"));
    playbook->least = get_number(json, "least");
    playbook->weight = get_number(json, "weight");
    playbook->advice_only = get_flag(json, "advice_only");
    playbook->keeps_gain = get_flag(json, "keeps_gain");
}

static bool prepare_playbook(Loader *loader, Playbook *playbook, json_t *sampled) {
    json_t *json = playbook->json;
    if (!check_keys(loader, json))
        return false;
    const char *software = get_text(json, "software");
    playbook->software = software ? find_software(loader->ruleset, software) : NOT_FOUND;
    if (software && playbook->software == NOT_FOUND)
        return loader_fail(loader, get(json, "software"), "rule-unknown-software", software);
    read_members(loader->ruleset, playbook);
    loader_add_deciding(loader, loader->ruleset->cause_decider, &playbook->when, json, "when");
    prepare_cost(loader, playbook, sampled);
    return true;
}

static void prepare_software(Arena *arena, Software *software) {
    const json_t *json = software->json;
    software->title = get(json, "title") ? get_text(json, "title") : software->id;
    software->programs = joined(arena, get(json, "programs"));
    software->objects = joined(arena, get(json, "objects"));
    software->functions = joined(arena, get(json, "functions"));
    software->is_server = get_flag(json, "is_server");
}

bool prepare_playbooks(Loader *loader) {
    VEC_EACH(i, loader->ruleset->software)
        prepare_software(loader->ruleset->arena, &loader->ruleset->software.at[i]);
    json_t *sampled = loader_keep(loader, json_pack("{ss}", "share", "playbook.share"));
    VEC_EACH(i, loader->ruleset->playbooks)
        if (!prepare_playbook(loader, &loader->ruleset->playbooks.at[i], sampled))
            return false;
    return true;
}
