/*
 * Runs during the build, and prints JSON files as C, so that tdcheck parses none of them when it starts.
 * usage: embed tokens FILE...    for src/base/assets.c, which describes the tokens
 *        embed wording FILE...   for src/engine/words.c, from the files under rules/LANGUAGE/
 *        embed table FILE        for the C file that declares its structs
 */
#include "embed.h"

#include <stdlib.h>
#include <string.h>

json_t *load_json(const char *path) {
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
        json_t *json = load_json(*paths);
        printf("{\"%s\",\n\"", *paths);
        spell_tokens(stdout, json);
        printf("\"},\n");
        json_decref(json);
    }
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
