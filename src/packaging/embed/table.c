/* Prints a JSON file as the initialisers of C structs. */
#include "embed.h"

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
void print_table(const char *path) {
    json_t *file = load_json(path);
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
