#include "engine/words.h"

#include "base/short_name.h"

#include <stdio.h>
#include <stdlib.h>

/*
 * WORDING holds each "LANGUAGE/KEY" and then its text. WORDING_STARTS has the keys' offsets, and
 * WORDING_SLOTS is the Index of those.
 */
#include "wording.inc"

static const char *key_at(const void *starts, size_t place) {
    return WORDING + ((const unsigned *)starts)[place];
}

const char *words_find(const Words *words, const char *prefix, const char *name, const char *suffix) {
    static const Index INDEX = {.slots = (uint32_t *)WORDING_SLOTS, .capacity = COUNT_OF(WORDING_SLOTS)};
    const char *parts[] = {words->language, "/", prefix, name, suffix};
    char key[256];
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!parts[i])
            return NULL;
        for (const char *at = parts[i]; *at && size < sizeof key; at++)
            key[size++] = *at;
    }
    size_t place = index_find(&INDEX, (Indexed){WORDING_STARTS, key_at}, (Str){key, size});
    return place == NOT_FOUND ? NULL : key_at(WORDING_STARTS, place) + size + 1;
}

const char *word_for(const Words *words, const char *prefix, const char *name) {
    const char *text = words_find(words, prefix, name, "");
    return text ? text : str(name).at;
}

const char *word(const Words *words, const char *key) {
    return word_for(words, "", key);
}

const char *words_pick(const Words *words, const json_t *wording) {
    if (!json_is_object(wording))
        return json_string_value(wording);
    const char *languages[] = {words->language, "en", "zh"};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (get_text(wording, languages[i]))
            return get_text(wording, languages[i]);
    return NULL;
}

const char *metric_title(const Words *words, const Ruleset *ruleset, const char *name) {
    const Symbol *symbol = ruleset_symbol(ruleset, str(name));
    const char *own = symbol && symbol->is_users ? words_pick(words, get(symbol->json, "title")) : NULL;
    return own ? own : word_for(words, "metric.", name);
}

const char *metric_unit(const Ruleset *ruleset, const char *name) {
    Str bare = str(name);
    take_side(&bare);
    const Symbol *symbol = ruleset_symbol(ruleset, bare);
    return symbol ? symbol_unit(symbol) : "";
}

static void print_short_time(Buf *out, double seconds) {
    static const char *const UNITS[] = {" ms", " µs", " ns"};
    size_t unit = 0;
    double scaled = 1000 * seconds;
    while (scaled != 0 && fabs(scaled) < 0.9995 && unit + 1 < COUNT_OF(UNITS)) {
        scaled *= 1000;
        unit++;
    }
    number_print(out, scaled, fabs(scaled) < 100 ? 1 : 0);
    buf_puts(out, UNITS[unit]);
}

static void print_count(Buf *out, double count) {
    static const struct {
        double size;
        const char *suffix;
    } SCALES[] = {{1e12, " T"}, {1e9, " G"}, {1e6, " M"}};
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        if (fabs(count) >= SCALES[i].size) {
            number_print(out, count / SCALES[i].size, 2);
            buf_puts(out, SCALES[i].suffix);
            return;
        }
    }
    number_print(out, count, 0);
}

static int decimals_for(double size, const char *unit) {
    if (size >= 1000)
        return 0;
    bool is_fine = !*unit || same_text(unit, "s") || same_text(unit, "x");
    return is_fine && size < 100 ? 2 : 1;
}

void quantity_print(Buf *out, double number, const char *unit) {
    double size = fabs(number);
    if (!is_known(number)) {
        buf_putc(out, '-');
    } else if (same_text(unit, "count")) {
        print_count(out, number);
    } else if (same_text(unit, "cycles")) {
        number_print(out, number, 0);
    } else if (same_text(unit, "s") && size < 0.9995) {
        print_short_time(out, number);
    } else {
        number_print(out, number, decimals_for(size, unit));
        if (*unit && !strchr("%x", *unit))
            buf_putc(out, ' ');
        buf_puts(out, unit);
    }
}

const char *quantity(Arena *arena, double number, const char *unit) {
    Buf text = {0};
    quantity_print(&text, number, unit);
    return buf_finish(&text, arena);
}

/* Whether the value is known. */
static bool fill_one(Buf *out, Str name, Env *env, const char *const *arguments) {
    if (name.size == 1 && is_digit(*name.at)) {
        for (char skipped = '0'; arguments && *arguments && skipped < *name.at; skipped++)
            arguments++;
        const char *argument = arguments && *arguments ? *arguments : "";
        buf_puts(out, argument);
        return *argument;
    }
    Env *side = env ? env->sides[take_side(&name)] : NULL;
    const Symbol *symbol = side ? ruleset_symbol(side->ruleset, name) : NULL;
    Value value = symbol ? env_value(side, symbol) : value_at(MISSING, NULL);
    if (value.text)
        buf_puts(out, strstr(value.text, "::") ? short_name(side->arena, value.text) : value.text);
    else
        quantity_print(out, value.number, symbol ? symbol_unit(symbol) : "");
    return is_known(value.number);
}

void words_fill(Buf *out, const char *text, Env *env, const char *const *arguments) {
    size_t optional = NOT_FOUND;
    bool known = true;
    while (*text) {
        size_t plain = strcspn(text, "{[]");
        buf_add(out, (Str){text, plain});
        text += plain;
        const char *close = *text == '{' ? strchr(text, '}') : NULL;
        if (close) {
            known &= fill_one(out, (Str){text + 1, (size_t)(close - text - 1)}, env, arguments);
            text = close + 1;
        } else if (text[0] == '[' && text[1] == '[') {
            optional = out->size;
            known = true;
            text += 2;
        } else if (text[0] == ']' && text[1] == ']' && optional != NOT_FOUND) {
            out->size = known ? out->size : optional;
            optional = NOT_FOUND;
            text += 2;
        } else if (*text) {
            buf_putc(out, *text++);
        }
    }
}

const char *say(Arena *arena, const Words *words, const char *key, const char *const *arguments) {
    Buf text = {0};
    words_fill(&text, word(words, key), NULL, arguments);
    return buf_finish(&text, arena);
}

void words_add_sentence(Buf *out, const Words *words, const char *text, Env *env,
                        const char *const *arguments) {
    size_t start = out->size;
    buf_puts(out, start ? word(words, "between.sentences") : "");
    size_t spaced = out->size;
    words_fill(out, text, env, arguments);
    if (out->size == spaced)
        out->size = start;
}
