/*
 * Runs during the build, and prints the names under rules/measure/activities/ as one sorted table.
 * usage: lexicon FILE...    for src/measure/activity/lexicon.c, which describes the keys
 */
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_SIZE = 128, MOST_KEYS = 100000 };

typedef struct {
    char text[KEY_SIZE];
    size_t entry;
} Key;

typedef struct {
    Key *at;
    size_t count, entries;
} Keys;

_Noreturn static void fail(const char *subject, const char *problem) {
    fprintf(stderr, "rules/measure/activities: %s: %s\n", subject, problem);
    exit(EXIT_FAILURE);
}

static bool text_starts(json_t *entry, const char *field, const char *start) {
    const char *text = json_string_value(json_object_get(entry, field));
    return text && strncmp(text, start, strlen(start)) == 0;
}

/* The letters are those of Scope, in src/measure/activity/lexicon.h. */
static char scope_of(json_t *entry, const char *list) {
    bool in_kernel = text_starts(entry, "in", "kernel");
    if (strcmp(list, "objects") == 0)
        return 'o';
    if (strcmp(list, "threads") == 0)
        return 't';
    if (strcmp(list, "sources") == 0)
        return 's';
    if (strcmp(list, "words") == 0)
        return in_kernel ? 'y' : 'x';
    if (strcmp(list, "functions") != 0)
        fail(list, "no such list");
    if (text_starts(entry, "id", "waiting."))
        return 'w';
    return in_kernel ? 'k' : 'p';
}

static void add_key(Keys *keys, char scope, const char *pattern, size_t size) {
    bool open_start = pattern[0] == '*';
    bool open_end = pattern[size - 1] == '*';
    if (size + 3 > KEY_SIZE || size < 2 || keys->count == MOST_KEYS)
        fail(pattern, "does not fit the table");
    const char *text = open_start ? pattern + 1 : pattern;
    const char *end = open_end ? pattern + size - 1 : pattern + size;
    char form = open_end ? '>' : '=';
    if (open_start)
        form = open_end ? '~' : '<';

    Key *key = &keys->at[keys->count++];
    *key = (Key){.text = {scope, form}, .entry = keys->entries};
    char *into = key->text + 2;
    while (text < end) {
        if (form == '<')
            *into++ = *--end;
        else
            *into++ = *text++;
    }
}

/* A string holds many patterns, parted by blanks. */
static void add_list(Keys *keys, char scope, json_t *list) {
    size_t index = 0;
    json_t *line = NULL;
    json_array_foreach(list, index, line) {
        const char *rest = json_string_value(line);
        while (*rest) {
            size_t size = strcspn(rest, " ");
            add_key(keys, scope, rest, size);
            rest += size + strspn(rest + size, " ");
        }
    }
}

/* src/measure/waits reads "wait" from the file itself. */
static bool is_field(const char *key) {
    return strcmp(key, "comment") != 0 && strcmp(key, "in") != 0 && strcmp(key, "wait") != 0;
}

/* Each other key names a field of LexiconEntry, so the compiler finds a misspelt one. */
static void print_entry(Keys *keys, json_t *entry) {
    const char *field = NULL;
    json_t *value = NULL;
    putchar('{');
    json_object_foreach(entry, field, value) {
        if (json_is_array(value))
            add_list(keys, scope_of(entry, field), value);
        else if (json_is_true(value))
            printf(".%s = true, ", field);
        else if (json_is_string(value) && is_field(field))
            printf(".%s = \"%s\", ", field, json_string_value(value));
    }
    printf("},\n");
    keys->entries++;
}

static void print_entries(Keys *keys, char **paths) {
    printf("static const LexiconEntry ENTRIES[] = {\n");
    for (; *paths; paths++) {
        json_error_t error;
        json_t *file = json_load_file(*paths, JSON_REJECT_DUPLICATES, &error);
        if (!file) {
            fprintf(stderr, "%s:%d: %s\n", *paths, error.line, error.text);
            exit(EXIT_FAILURE);
        }
        size_t index = 0;
        json_t *entry = NULL;
        json_array_foreach(json_object_get(file, "activities"), index, entry)
            print_entry(keys, entry);
        json_decref(file);
    }
    printf("};\n");
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const Key *)a)->text, ((const Key *)b)->text);
}

/* Offsets, not pointers, which the loader would have to relocate at every start. */
static void print_keys(const Keys *keys) {
    printf("static const char KEY_TEXTS[] =\n");
    for (size_t i = 0; i < keys->count; i++)
        printf("\"%s\\000\"\n", keys->at[i].text);
    printf(";\nstatic const LexiconKey KEYS[] = {\n");
    size_t start = 0;
    for (size_t i = 0; i < keys->count; i++) {
        printf("{%zu, %zu},\n", start, keys->at[i].entry);
        start += strlen(keys->at[i].text) + 1;
    }
    printf("};\nstatic const uint64_t KEY_STARTS[] = {\n");
    for (size_t i = 0; i < keys->count; i++) {
        printf("0x");
        for (size_t j = 0; j < sizeof(uint64_t); j++)
            printf("%02x", (unsigned char)keys->at[i].text[j]);
        printf(",\n");
    }
    printf("};\n");
}

static bool has_repeats(const Keys *keys) {
    bool found = false;
    for (size_t i = 1; i < keys->count; i++) {
        if (by_text(&keys->at[i - 1], &keys->at[i]) == 0) {
            fprintf(stderr, "rules/measure/activities: listed twice: %s\n", keys->at[i].text);
            found = true;
        }
    }
    return found;
}

int main(int count, char **arguments) {
    if (count < 2)
        return EXIT_FAILURE;
    Keys keys = {.at = calloc(MOST_KEYS, sizeof(Key))};
    if (!keys.at)
        abort();
    print_entries(&keys, arguments + 1);
    qsort(keys.at, keys.count, sizeof(Key), by_text);
    print_keys(&keys);
    bool is_sound = !has_repeats(&keys);
    free(keys.at);
    return is_sound && fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
