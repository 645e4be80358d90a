/* What to try: all that applies to the first cause, then the first step for each other large one. */
#include "result/writer.h"

enum { MOST_PLAYBOOKS = 2 };

static json_t *add_advice(json_t *list, const char *id, const char *text) {
    json_t *item = add_object(list);
    put_text(item, "id", id);
    put_text(item, "text", text);
    return item;
}

static bool is_for(const Clause *advice, const Cause *cause) {
    TEXTS_EACH(pattern, advice->causes)
        if (cause && id_matches(*pattern, cause->id))
            return true;
    return false;
}

/* The first cause's first playbook is in the headline. Any other has to say what it is about. */
static void add_playbooks(Writer *writer, json_t *list, Env *env, const Cause *cause, bool is_first) {
    size_t most = is_first ? MOST_PLAYBOOKS : 1;
    for (size_t i = 0; i < cause->playbooks.count && i < most; i++) {
        const Playbook *playbook = cause->playbooks.at[i]->playbook;
        if (list_find(list, "id", playbook->id))
            continue;
        playbook_focus(env, cause->playbooks.at[i]);
        const char *text = writer_fill(writer, env, playbook_wording(writer->words, playbook, "change"));
        if (i > 0 || !is_first) {
            text = str_copy(writer->arena, str(text));
            const char *title = writer_fill(writer, env, playbook_wording(writer->words, playbook, "title"));
            text = say(writer->arena, writer->words, "advice.other-playbook", ARGS(title, text));
        }
        put(add_advice(list, playbook->id, text), "playbook", json_true());
    }
}

/*
 * For the cause in focus, which may be NULL. Only the first also gets the entries that are for no cause.
 * General advice is for the reader who wrote the code, so a playbook leaves only what the machine adds.
 */
static void add_entries(Writer *writer, json_t *list, Env *env, const Cause *cause, bool is_first) {
    const Clauses *clauses = &env->ruleset->lists[LIST_ADVICE];
    size_t before = json_array_size(list);
    bool has_playbook = cause && cause->playbooks.count;
    if (has_playbook)
        add_playbooks(writer, list, env, cause, is_first);
    const char *own = cause ? words_pick(writer->words, get(cause->rule->json, "advice")) : NULL;
    if (own)
        add_advice(list, cause->id, writer_fill(writer, env, own));
    for (size_t i = 0; i < clauses->count && (is_first || json_array_size(list) == before); i++) {
        const Clause *advice = &clauses->at[i];
        bool fits = is_for(advice, cause) && (!has_playbook || advice->of_machine);
        bool is_for_run = is_first && !advice->causes;
        if ((fits || is_for_run) && env_holds(env, advice->when) && !list_find(list, "id", advice->id))
            add_advice(list, advice->id, writer_say(writer, env, "advice.", advice->id, ""));
    }
}

static bool is_large(Env *env, const Cause *cause) {
    bool is_doubtful = cause->support < 0 || rank_is_residual(cause->rule->rank);
    return !is_doubtful && cause->cost >= env_number(env, NAME("large_cause"));
}

void put_advice(Writer *writer, json_t *list, Env *env) {
    const Causes *causes = causes_of(env);
    add_entries(writer, list, env, causes->count ? &causes->at[0] : NULL, true);
    for (size_t i = 1; i < causes->count; i++) {
        if (!is_large(env, &causes->at[i]))
            continue;
        cause_focus(env, &causes->at[i]);
        add_entries(writer, list, env, &causes->at[i], false);
    }
    if (causes->count)
        cause_focus(env, &causes->at[0]);
}
