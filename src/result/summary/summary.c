/* Counts the causes, verdicts, conflicts and mistakes of many runs, in all and by group. */
#include "parts.h"

#include <stdlib.h>

typedef struct {
    const char *id;
    size_t count;
    char *example; /* the first of its runs by name */
} Count;

typedef struct {
    VEC(Count) counts;
    Map index;
} Counts;

typedef enum { CAUSES, VERDICTS, CONFLICTS, MISTAKES, RANKING_COUNT } Ranking;
static const char *const SUBJECT_KEYS[RANKING_COUNT] = {"causes", "verdicts", "conflicts", "mistakes"};

typedef struct {
    const char *name; /* empty where the logs do not say */
    size_t count, ranked;
    uint64_t lost; /* in PARTS_OF_A_POINT */
    Counts subjects[RANKING_COUNT];
} Group;

struct Summary {
    Arena *arena;
    const Ruleset *ruleset;
    const Words *words;
    const char *by;
    Group all;
    VEC(Group) groups;
    Map group_index;
    size_t names;
    size_t unreadable_count;
    Shortlist listed, ranked, unreadable;
};

Summary *summary_new(const Ruleset *ruleset, const Words *words, const char *by, bool lists_runs) {
    Arena *arena = arena_new();
    Summary *summary = NEW(arena, Summary);
    summary->arena = arena;
    summary->ruleset = ruleset;
    summary->words = words;
    summary->by = by;
    summary->unreadable.most = SUMMARY_MOST_UNREADABLE;
    summary->listed.most = lists_runs ? SUMMARY_MOST_LISTED : 0;
    summary->ranked.most = SUMMARY_MOST_RANKED;
    return summary;
}

static void free_examples(Group *group) {
    for (size_t ranking = 0; ranking < RANKING_COUNT; ranking++)
        VEC_EACH(i, group->subjects[ranking].counts)
            free(group->subjects[ranking].counts.at[i].example);
}

void summary_free(Summary *summary) {
    shortlist_free(&summary->listed);
    shortlist_free(&summary->ranked);
    shortlist_free(&summary->unreadable);
    free_examples(&summary->all);
    VEC_EACH(i, summary->groups)
        free_examples(&summary->groups.at[i]);
    arena_free(summary->arena);
}

static void count_id(Summary *summary, Counts *counts, const char *id, const char *run) {
    size_t index = map_get(&counts->index, str(id));
    if (index == NOT_FOUND) {
        index = counts->counts.count;
        VEC_ADD(summary->arena, counts->counts)->id = map_put(summary->arena, &counts->index, str(id), index);
        summary->names++;
    }
    Count *count = &counts->counts.at[index];
    if (!count->count++ || strcmp(run, count->example) < 0)
        count->example = own_copy(count->example, run);
}

static void count_row(Summary *summary, Group *group, const json_t *row) {
    const char *run = get_text(row, "run");
    group->count++;
    if (get(row, "lost_slots")) {
        group->ranked++;
        group->lost += (uint64_t)round(get_number(row, "lost_slots") * PARTS_OF_A_POINT);
    }
    count_id(summary, &group->subjects[CAUSES], get_text(row, "cause"), run);
    count_id(summary, &group->subjects[VERDICTS], get_text(row, "verdict"), run);
    for (size_t ranking = CONFLICTS; ranking < RANKING_COUNT; ranking++)
        JSON_EACH(id, get(row, SUBJECT_KEYS[ranking]))
            count_id(summary, &group->subjects[ranking], json_string_value(id), run);
}

static Group *group_of(Summary *summary, const json_t *row) {
    Str name = same_text(summary->by, "month") ? str_head(str(get_text(row, "date")), strlen("2026-11"))
                                               : str(get_text(row, summary->by));
    size_t index = map_get(&summary->group_index, name);
    if (index == NOT_FOUND) {
        index = summary->groups.count;
        VEC_ADD(summary->arena, summary->groups)->name =
            map_put(summary->arena, &summary->group_index, name, index);
    }
    return &summary->groups.at[index];
}

static void list_unreadable(Summary *summary, const json_t *row) {
    JSON_EACH(file, get(row, "unreadable")) {
        json_t *item = json_copy(file);
        put_text(item, "run", get_text(row, "run"));
        shortlist_add(summary->arena, &summary->unreadable, item, 0);
        json_decref(item);
        summary->unreadable_count++;
    }
}

bool summary_add(Summary *summary, const json_t *run) {
    Arena *arena = arena_new();
    json_t *row = row_of_run(arena, summary->words, run);
    count_row(summary, &summary->all, row);
    if (summary->by)
        count_row(summary, group_of(summary, row), row);
    shortlist_add(summary->arena, &summary->listed, row, 0);
    if (get(row, "lost_slots"))
        shortlist_add(summary->arena, &summary->ranked, row, get_number(row, "lost_slots"));
    list_unreadable(summary, row);
    json_decref(row);
    arena_free(arena);
    return summary->names <= SUMMARY_MOST_NAMES;
}

static int commonest_first(const void *left, const void *right) {
    const Count *a = left, *b = right;
    return a->count != b->count ? descending((double)a->count, (double)b->count) : strcmp(a->id, b->id);
}

/* Runs that give no cause come last, however many they are. */
static int commonest_cause_first(const void *left, const void *right) {
    const Count *a = left;
    const Count *b = right;
    int order = descending(is_diagnosis(a->id), is_diagnosis(b->id));
    return order ? order : commonest_first(a, b);
}

/* NULL where there is none. */
static const char *title_of(const Summary *summary, Ranking ranking, const char *id) {
    const char *title = NULL;
    if (ranking == CAUSES)
        title = cause_title(summary->words, summary->ruleset, id);
    else if (ranking == VERDICTS)
        title = words_find(summary->words, "verdict.", id, "");
    else
        title = rule_title(summary->arena, summary->words, summary->ruleset, id);
    return same_text(title, id) ? NULL : title;
}

static void put_counts(const Summary *summary, json_t *list, Counts *counts, Ranking ranking) {
    VEC_SORT(counts->counts, ranking == CAUSES ? commonest_cause_first : commonest_first);
    VEC_EACH(i, counts->counts) {
        const Count *count = &counts->counts.at[i];
        json_t *item = add_object(list);
        put_text(item, "id", count->id);
        put_text(item, "title", title_of(summary, ranking, count->id));
        put_number(item, "count", (double)count->count);
        put_text(item, "example", count->example);
        if (ranking == CAUSES && !is_diagnosis(count->id))
            put(item, "undiagnosed", json_true());
    }
}

static void put_group(const Summary *summary, json_t *json, Group *group) {
    put_number(json, "count", (double)group->count);
    put_number(json, "ranked", (double)group->ranked);
    if (group->ranked)
        put_number(json, "lost_slots", (double)group->lost / (double)group->ranked / PARTS_OF_A_POINT);
    for (Ranking ranking = CAUSES; ranking < RANKING_COUNT; ranking++)
        put_counts(summary, put_array(json, SUBJECT_KEYS[ranking]), &group->subjects[ranking], ranking);
}

/* The group without a name comes last. */
static int by_name(const void *left, const void *right) {
    const Group *a = left, *b = right;
    return !*a->name != !*b->name ? !*a->name - !*b->name : strcmp(a->name, b->name);
}

static int largest_first(const void *left, const void *right) {
    const Group *a = left, *b = right;
    return a->count != b->count && *a->name && *b->name ? descending((double)a->count, (double)b->count)
                                                        : by_name(a, b);
}

json_t *result_of_summary(Summary *summary) {
    json_t *result = result_new("summary", summary->words);
    put_group(summary, result, &summary->all);
    shortlist_put(put_array(result, "lose_most"), &summary->ranked);
    put_number(result, "unreadable_count", (double)summary->unreadable_count);
    shortlist_put(put_array(result, "unreadable"), &summary->unreadable);
    put_text(result, "by", summary->by);
    json_t *groups = summary->by ? put_array(result, "groups") : NULL;
    VEC_SORT(summary->groups, same_text(summary->by, "month") ? by_name : largest_first);
    VEC_EACH(i, summary->groups) {
        Group *group = &summary->groups.at[i];
        json_t *item = add_object(groups);
        put_text(item, "name", *group->name ? group->name : NULL);
        put_group(summary, item, group);
    }
    if (summary->listed.most)
        shortlist_put(put_array(result, "runs"), &summary->listed);
    return result;
}
