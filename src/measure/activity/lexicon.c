/*
 * A key is a scope's letter, a form and a text. The forms are = for a whole name, > for a start, < for an
 * end, which is spelt backwards, and ~ for a middle.
 */
#include "lexicon.h"

#include <stdint.h>

typedef struct {
    uint32_t start; /* in KEY_TEXTS */
    uint32_t entry;
} LexiconKey;

/* KEY_STARTS has the first eight bytes of each key, as a number that sorts as they do. */
#include "lexicon.inc"

/* No key is as long, so a name that is cut here still finds its start or its end. */
enum { KEY_SIZE = 130, KEY_HEAD = 2 };

typedef struct {
    size_t entry;
    size_t size; /* of the key that fits; 0 for none */
} Match;

static const Match NO_MATCH = {.entry = NOT_FOUND};

size_t lexicon_count(void) {
    return COUNT_OF(ENTRIES);
}

const LexiconEntry *lexicon_entry(size_t index) {
    return &ENTRIES[index];
}

static const char *text_of(size_t key) {
    return KEY_TEXTS + KEYS[key].start;
}

static uint64_t start_of(const char *key) {
    uint64_t start = 0;
    for (size_t i = 0; i < sizeof start; i++) {
        start = start << 8 | (unsigned char)*key;
        if (*key)
            key++;
    }
    return start;
}

/* How many keys sort before this one or equal it. */
static size_t count_up_to(const char *key) {
    uint64_t start = start_of(key);
    size_t low = 0;
    size_t high = COUNT_OF(KEYS);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (KEY_STARTS[middle] < start || (KEY_STARTS[middle] == start && strcmp(text_of(middle), key) <= 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void spell_key(char key[KEY_SIZE], Scope scope, char form, Str name) {
    Str head = str_head(name, KEY_SIZE - KEY_HEAD - 1);
    key[0] = (char)scope;
    key[1] = form;
    key[KEY_HEAD + head.size] = '\0';
    if (form != '<') {
        str_put(key + KEY_HEAD, head);
        return;
    }
    for (size_t i = 0; i < head.size; i++)
        key[KEY_HEAD + i] = name.at[name.size - 1 - i];
}

size_t lexicon_find_whole(Scope scope, Str name) {
    char key[KEY_SIZE];
    spell_key(key, scope, '=', name);
    size_t count = count_up_to(key);
    if (count && strcmp(text_of(count - 1), key) == 0)
        return KEYS[count - 1].entry;
    return NOT_FOUND;
}

/* The key just before a name is its longest start, or else shares with it all that any start could. */
static Match longest_start(Scope scope, char form, Str name) {
    char key[KEY_SIZE] = {0};
    spell_key(key, scope, form, name);
    for (size_t count = count_up_to(key); count; count = count_up_to(key)) {
        const char *before = text_of(count - 1);
        size_t shared = 0;
        while (before[shared] && before[shared] == key[shared])
            shared++;
        if (!before[shared])
            return (Match){.entry = KEYS[count - 1].entry, .size = shared};
        if (shared <= KEY_HEAD)
            break;
        key[shared] = '\0';
    }
    return NO_MATCH;
}

static Match longest_middle(Scope scope, Str name) {
    const char head[] = {(char)scope, '~', '\0'};
    Match best = NO_MATCH;
    for (size_t i = count_up_to(head); i < COUNT_OF(KEYS) && strncmp(text_of(i), head, KEY_HEAD) == 0; i++) {
        size_t size = strlen(text_of(i));
        if (size > best.size && str_find(name, text_of(i) + KEY_HEAD) != NOT_FOUND)
            best = (Match){.entry = KEYS[i].entry, .size = size};
    }
    return best;
}

static Match longer(Match first, Match second) {
    return second.size > first.size ? second : first;
}

size_t lexicon_find_starred(Scope scope, Str name) {
    Match best = longest_start(scope, '>', name);
    best = longer(best, longest_start(scope, '<', name));
    best = longer(best, longest_middle(scope, name));
    return best.entry;
}

size_t lexicon_find(Scope scope, Str name) {
    size_t found = lexicon_find_whole(scope, name);
    return found == NOT_FOUND ? lexicon_find_starred(scope, name) : found;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* LWLockAttempt is LW, Lock and Attempt; crc32 is one word. */
static bool starts_word(Str name, size_t index) {
    if (!is_capital(name.at[index]))
        return false;
    char next = str_at(name, index + 1);
    return !is_capital(name.at[index - 1]) || (is_letter(next) && !is_capital(next));
}

static Str take_word(Str *rest) {
    while (rest->size && !is_letter(rest->at[0]))
        *rest = str_from(*rest, 1);
    size_t size = rest->size ? 1 : 0;
    while (size < rest->size && (is_letter(rest->at[size]) || is_digit(rest->at[size])) &&
           !starts_word(*rest, size))
        size++;
    Str word = str_head(*rest, size);
    *rest = str_from(*rest, size);
    return word;
}

static size_t earlier(size_t entry, size_t other) {
    return other < entry ? other : entry;
}

size_t lexicon_find_words(Scope scope, Str name) {
    enum { LONGEST_WORD = 24 };
    char pair[2 * (LONGEST_WORD + 1)]; /* the word before, an underscore, and this word */
    size_t start = 0;
    size_t found = NOT_FOUND;
    for (Str word = take_word(&name); word.size; word = take_word(&name)) {
        word = str_head(word, LONGEST_WORD);
        for (size_t i = 0; i < word.size; i++)
            pair[start + i] = to_lower(word.at[i]);
        found = earlier(found, lexicon_find_whole(scope, (Str){pair + start, word.size}));
        if (start)
            found = earlier(found, lexicon_find_whole(scope, (Str){pair, start + word.size}));
        memmove(pair, pair + start, word.size);
        pair[word.size] = '_';
        start = word.size + 1;
    }
    return found;
}
