#include "spell.h"

#include <ctype.h>
#include <string.h>

size_t spell_text(FILE *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (isprint(*at) && !strchr("\"\\?", *at))
            fputc(*at, out);
        else
            fprintf(out, "\\%03o", *at);
    }
    return strlen(text);
}

static void spell_string(FILE *out, const char *text) {
    fputc('s', out);
    spell_text(out, text);
    fprintf(out, "\\000");
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as our own files nest */
void spell_tokens(FILE *out, json_t *json) {
    const char *key = NULL;
    size_t index = 0;
    json_t *child = NULL;
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        fputc('{', out);
        json_object_foreach(json, key, child) {
            spell_string(out, key);
            spell_tokens(out, child);
        }
        fprintf(out, "}\"\n\"");
        break;
    case JSON_ARRAY:
        fputc('[', out);
        json_array_foreach(json, index, child)
            spell_tokens(out, child);
        fputc(']', out);
        break;
    case JSON_STRING:
        spell_string(out, json_string_value(json));
        break;
    case JSON_INTEGER:
        fprintf(out, "i%" JSON_INTEGER_FORMAT ";", json_integer_value(json));
        break;
    case JSON_REAL:
        fprintf(out, "r%a;", json_real_value(json));
        break;
    case JSON_TRUE:
        fputc('t', out);
        break;
    case JSON_FALSE:
        fputc('f', out);
        break;
    case JSON_NULL:
        fputc('n', out);
        break;
    }
}
