/*
 * Runs during the build, and prints JSON files as C, so that tdcheck parses none of them when it starts.
 * usage: embed tokens FILE...    for src/base/assets.c, which describes the tokens
 *        embed wording FILE...   for src/engine/words.c, from the files under rules/LANGUAGE/
 *        embed table FILE        for the C file that declares its structs
 */
#include "base/index.h"
#include "spell.h"

#include <stdlib.h>
#include <string.h>

static json_t *load(const char *path) {
    json_error_t error;
    json_t *json = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!json) {
        fprintf(stderr, "%s:%d: %s\n", path, error.line, error.text);
        exit(EXIT_FAILURE);
    }
    return json;
}

static void print_tokens(char **paths) {
    for (; *paths; paths++) {
        json_t *json = load(*paths);
        printf("{\"%s\",\n\"", *paths);
        spell_tokens(stdout, json);
        printf("\"},\n");
        json_decref(json);
    }
}

/* Adds a file's texts under "LANGUAGE/KEY". */
static void add_texts(json_t *texts, const char *path) {
    const char *language = strchr(path, '/') + 1;
    int language_size = (int)strcspn(language, "/");
    json_t *file = load(path);
    const char *key = NULL;
    json_t *text = NULL;
    json_object_foreach(file, key, text) {
        json_t *full_key = json_sprintf("%.*s/%s", language_size, language, key);
        json_object_set(texts, json_string_value(full_key), text);
        json_decref(full_key);
    }
    json_decref(file);
}

/* A text is a string, or a list of lines. Returns its size in bytes. */
static size_t print_text(json_t *text) {
    if (json_is_string(text))
        return spell_text(stdout, json_string_value(text));
    size_t size = 0;
    size_t index = 0;
    json_t *line = NULL;
    json_array_foreach(text, index, line) {
        size += spell_text(stdout, json_string_value(line));
        size += spell_text(stdout, "\n");
    }
    return size;
}

static const char *key_at(const void *keys, size_t place) {
    return ((const char *const *)keys)[place];
}

static void print_index(const Index *index) {
    printf("static const uint32_t WORDING_SLOTS[] = {\n");
    for (size_t i = 0; i < index->capacity; i++)
        printf("%u,\n", index->slots[i]);
    printf("};\n");
}

/* Offsets, not pointers, which the loader would have to relocate at every start. */
static void print_texts(Arena *arena, json_t *texts) {
    size_t count = json_object_size(texts);
    const char **keys = NEW_ARRAY(arena, const char *, count);
    size_t *starts = NEW_ARRAY(arena, size_t, count + 1);
    Index index = {0};
    void *place = json_object_iter(texts);
    printf("static const char WORDING[] =\n");
    for (size_t i = 0; i < count; i++) {
        keys[i] = json_object_iter_key(place);
        index_add(arena, &index, (Indexed){(const void *)keys, key_at}, i);
        putchar('"');
        size_t key_size = spell_text(stdout, keys[i]) + 1;
        printf("\\000");
        size_t text_size = print_text(json_object_iter_value(place)) + 1;
        printf("\\000\"\n");
        starts[i + 1] = starts[i] + key_size + text_size;
        place = json_object_iter_next(texts, place);
    }
    printf(";\nstatic const unsigned WORDING_STARTS[] = {\n");
    for (size_t i = 0; i < count; i++)
        printf("%zu,\n", starts[i]);
    printf("};\n");
    print_index(&index);
}

static void print_wording(char **paths) {
    json_t *texts = json_object();
    for (; *paths; paths++)
        add_texts(texts, *paths);
    Arena *arena = arena_new();
    print_texts(arena, texts);
    arena_free(arena);
    json_decref(texts);
}

static void print_string(const char *text) {
    putchar('"');
    spell_text(stdout, text);
    putchar('"');
}

static void print_scalar(json_t *value) {
    if (json_is_string(value))
        print_string(json_string_value(value));
    else if (json_is_number(value))
        printf("%a", json_number_value(value));
    else
        printf("%d", json_is_true(value));
}

/* A list becomes a TextList, and an object a list of Keyed. */
static void print_member(json_t *value) {
    const char *key = NULL;
    size_t index = 0;
    json_t *item = NULL;
    if (json_is_array(value)) {
        printf("(const char *const[]){");
        json_array_foreach(value, index, item) {
            print_scalar(item);
            printf(", ");
        }
        printf("NULL}");
    } else if (json_is_object(value)) {
        printf("(const Keyed[]){");
        json_object_foreach(value, key, item) {
            printf("{");
            print_string(key);
            printf(", .%s = ", json_is_string(item) ? "text" : "number");
            print_scalar(item);
            printf("}, ");
        }
        printf("{0}}");
    } else {
        print_scalar(value);
    }
}

/* Each key names a member of a struct, so the compiler finds a misspelt one. */
static void print_entry(json_t *entry) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_del(entry, "comment");
    printf(" \\\n{");
    json_object_foreach(entry, key, value) {
        printf(".%s = ", key);
        print_member(value);
        printf(", ");
    }
    printf("},");
}

/* Each key of the file becomes a macro, TABLE_key: a value, or for a list of objects, an array's rows. */
static void print_table(const char *path) {
    json_t *file = load(path);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_del(file, "comment");
    json_object_foreach(file, key, value) {
        size_t index = 0;
        json_t *entry = NULL;
        printf("#define TABLE_%s ", key);
        if (json_is_object(json_array_get(value, 0))) {
            json_array_foreach(value, index, entry)
                print_entry(entry);
        } else {
            print_member(value);
        }
        printf("\n");
    }
    json_decref(file);
}

int main(int count, char **arguments) {
    if (count < 3)
        return EXIT_FAILURE;
    if (strcmp(arguments[1], "tokens") == 0)
        print_tokens(arguments + 2);
    else if (strcmp(arguments[1], "table") == 0)
        print_table(arguments[2]);
    else
        print_wording(arguments + 2);
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
