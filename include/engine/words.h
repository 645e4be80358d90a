/*
 * The wording of one language, from rules/LANGUAGE/. In a text, {0} is an argument and {ipc} a
 * metric; a part in [[double brackets]] is left out where something in it is unknown.
 */
#ifndef ENGINE_WORDS_H
#define ENGINE_WORDS_H

#include "engine/env.h"

/* The texts are compiled into a table, so there is nothing to load, and threads may share them. */
typedef struct {
    const char *language; /* "en" or "zh" */
} Words;

/* The text for the key `prefix` + `name` + `suffix`, or NULL. */
const char *words_find(const Words *words, const char *prefix, const char *name, const char *suffix);
/* The text for a key; the key itself where there is none. */
const char *word(const Words *words, const char *key);
/* The text for `prefix` + `name`; the name itself where there is none. */
const char *word_for(const Words *words, const char *prefix, const char *name);
/* A user's string, or their {"en": …, "zh": …}. NULL for NULL. */
const char *words_pick(const Words *words, const json_t *wording);
/* A metric's short name. */
const char *metric_title(const Words *words, const Ruleset *ruleset, const char *name);

/* A list of arguments that ends in NULL. */
#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* `env` and `arguments` may be NULL. */
void words_fill(Buf *out, const char *text, Env *env, const char *const *arguments);
/* The filled text for a key. */
const char *say(Arena *arena, const Words *words, const char *key, const char *const *arguments);
/* Appends a sentence, after whatever the language puts between two. */
void words_add_sentence(Buf *out, const Words *words, const char *text, Env *env,
                        const char *const *arguments);

/* Prints a number with the precision and sign of its unit. */
void quantity_print(Buf *out, double number, const char *unit);
const char *quantity(Arena *arena, double number, const char *unit);
/* "" for a name that is no metric's. */
const char *metric_unit(const Ruleset *ruleset, const char *name);

#endif
