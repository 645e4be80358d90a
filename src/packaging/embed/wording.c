/* Prints the wording as one table, which src/engine/words.c describes. */
#include "base/index.h"
#include "embed.h"

/* Adds a file's texts under "LANGUAGE/KEY". */
static void add_texts(json_t *texts, const char *path) {
    const char *language = strchr(path, '/') + 1;
    int language_size = (int)strcspn(language, "/");
    json_t *file = load_json(path);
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

void print_wording(char **paths) {
    json_t *texts = json_object();
    for (; *paths; paths++)
        add_texts(texts, *paths);
    Arena *arena = arena_new();
    print_texts(arena, texts);
    arena_free(arena);
    json_decref(texts);
}
