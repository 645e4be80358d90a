#include "cli/batch/label.h"

#include "base/assets.h"
#include "base/json.h"

typedef enum { LEADING, COUNTS, TOOL, MACHINE, MANIFEST, TOPIC, ENDING, ARCHIVE, ROLE_COUNT } Role;
static const char *const ROLE_KEYS[ROLE_COUNT] = {"leading",  "counts", "tools",   "machine",
                                                  "manifest", "topics", "endings", "archives"};

typedef struct {
    const char *text;
    size_t size;
    Role role;
} Word;

enum { LETTERS = 26 };
struct Labeller {
    VEC(Word) words[LETTERS], archives; /* by first letter */
};

const Labeller *labeller_new(Arena *arena) {
    Labeller *labeller = NEW(arena, Labeller);
    json_t *lists = asset_json("rules/cli/labels.json");
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        JSON_EACH(item, get(lists, ROLE_KEYS[role])) {
            Str text = str(json_string_value(item));
            Word word = {str_copy(arena, text), text.size, (Role)role};
            if (role == ARCHIVE)
                *VEC_ADD(arena, labeller->archives) = word;
            else if (is_letter(*text.at))
                *VEC_ADD(arena, labeller->words[to_lower(*text.at) - 'a']) = word;
        }
    }
    json_decref(lists);
    return labeller;
}

static bool is_separator(char c) {
    return c == '.' || c == '_' || c == '-' || c == ' ' || c == '(' || c == ')';
}

/* Words end at a separator, between letters and anything else, and before the capital of camelCase. */
static bool word_ends_at(Str name, size_t at) {
    if (at >= name.size || is_separator(name.at[at]))
        return true;
    char before = name.at[at - 1], after = name.at[at];
    return is_letter(before) != is_letter(after) || (to_lower(before) == before && to_lower(after) != after);
}

/* The longest known word that `name` starts with, or NULL. */
static const Word *known_word(const Labeller *labeller, Str name) {
    const Word *longest = NULL;
    size_t letter = (size_t)(to_lower(*name.at) - 'a');
    for (size_t i = 0; letter < LETTERS && i < labeller->words[letter].count; i++) {
        const Word *word = &labeller->words[letter].at[i];
        if (word->size > name.size || to_lower(name.at[word->size - 1]) != word->text[word->size - 1])
            continue;
        if (str_starts_nocase(name, word->text) && word_ends_at(name, word->size) &&
            (!longest || word->size > longest->size))
            longest = word;
    }
    return longest;
}

Label label_of(Arena *arena, const Labeller *labeller, const char *path, bool keeps_topics) {
    Str name = str_basename(str(path));
    Label label = {.is_archive = same_text(path, "-")};
    VEC_EACH(i, labeller->archives)
        label.is_archive |= str_ends_nocase(name, labeller->archives.at[i].text);
    Buf text = {0};
    bool has_role[ROLE_COUNT] = {0}, has_ending = false;
    size_t before_endings = 0;
    for (size_t start = 0, at = 0; at < name.size;) {
        if (is_separator(name.at[at])) {
            at++;
            continue;
        }
        const Word *word = known_word(labeller, str_from(name, at));
        size_t end = at + (word ? word->size : 1);
        while (!word_ends_at(name, end))
            end++;
        if (word)
            has_role[word->role] = true;
        has_ending = word && word->role == ENDING;
        /* A word that stays brings the separator before it, so that 1.5 and 15 differ. */
        if (!word || (word->role >= TOPIC && keeps_topics))
            buf_add(&text, str_from(str_head(name, end), text.size ? start : at));
        before_endings = has_ending ? before_endings : text.size;
        start = at = end;
    }
    bool leads = has_role[LEADING] || has_role[COUNTS];
    label.is_log = (leads || has_role[TOOL]) && has_ending && *name.at != '.';
    label.is_leading = label.is_log && leads;
    label.is_counts = label.is_leading && !has_role[LEADING];
    label.text = before_endings ? str_copy(arena, str_head(buf_str(&text), before_endings)) : "";
    label.is_shared = has_role[MACHINE] && !*label.text;
    label.is_manifest = has_role[MANIFEST] && !*label.text;
    buf_free(&text);
    return label;
}
