#include "base/json_line.h"

#include "base/bytes.h"
#include "base/unicode.h"

enum { DIGITS = 15 };

static int append(const char *bytes, size_t size, void *out) {
    buf_add(out, (Str){bytes, size});
    return 0;
}

/* For all that is rare: escapes and exponents. Takes over the value. */
static void leave_to_jansson(Buf *out, json_t *value) {
    json_dump_callback(value, append, out, JSON_REAL_PRECISION(DIGITS) | JSON_ENCODE_ANY);
    json_decref(value);
}

static bool is_special(char c) {
    return (unsigned char)c < ' ' || c == '"' || c == '\\';
}

/* Bytes are signed, so those beyond ASCII are less than a blank too. */
static inline Bytes unusual_bytes(Bytes bytes) {
    return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

/* Copies the text, and says whether it is all ASCII that needs no escape. The last bytes may be read twice.
 */
static inline bool copy_if_usual(char *into, Str text) {
    enum { HALF = sizeof(Bytes) / 2 };
    if (text.size < HALF) {
        bool is_usual = true;
        for (size_t i = 0; i < text.size; i++) {
            into[i] = text.at[i];
            is_usual &= (signed char)text.at[i] >= 0 && !is_special(text.at[i]);
        }
        return is_usual;
    }
    if (text.size < sizeof(Bytes)) {
        memcpy(into, text.at, HALF);
        memcpy(into + text.size - HALF, text.at + text.size - HALF, HALF);
        return !bytes_any(unusual_bytes(bytes_of_ends(text.at, text.size)));
    }
    size_t last = text.size - sizeof(Bytes);
    Bytes unusual = unusual_bytes(bytes_at(text.at + last));
    memcpy(into + last, text.at + last, sizeof(Bytes));
    for (size_t at = 0; at < last; at += sizeof(Bytes)) {
        unusual |= unusual_bytes(bytes_at(text.at + at));
        memcpy(into + at, text.at + at, sizeof(Bytes));
    }
    return !bytes_any(unusual);
}

static bool stands_as_it_is(Str text) {
    for (size_t i = 0; i < text.size; i++)
        if (is_special(text.at[i]))
            return false;
    return unicode_valid_size(text) == text.size;
}

/* False, with nothing added, for a text that needs escapes or is not valid UTF-8. */
static bool add_plain_string(Buf *out, Str text) {
    if (out->size + text.size + 2 >= out->capacity)
        buf_reserve(out, text.size + 2);
    char *at = out->at + out->size;
    if (!copy_if_usual(at + 1, text) && !stands_as_it_is(text))
        return false;
    at[0] = '"';
    at[text.size + 1] = '"';
    out->size += text.size + 2;
    return true;
}

/* The text is valid UTF-8. */
static void add_string(Buf *out, Str text) {
    if (!add_plain_string(out, text))
        leave_to_jansson(out, json_stringn_nocheck(text.at, text.size));
}

/* With zeros in front, up to `width` digits. */
static void add_digits(Buf *out, uint64_t number, int width) {
    enum { MOST_DIGITS = 24 };
    char digits[2 * MOST_DIGITS] = {0};
    char *end = digits + MOST_DIGITS;
    char *start = end;
    for (; number || end - start < width; number /= 10)
        *--start = (char)('0' + number % 10);
    if (!out->at || out->size + MOST_DIGITS >= out->capacity)
        buf_reserve(out, MOST_DIGITS);
    memcpy(out->at + out->size, start, MOST_DIGITS); /* a fixed size needs no call */
    out->size += (size_t)(end - start);
}

static void add_integer(Buf *out, json_int_t number) {
    if (number < 0)
        buf_putc(out, '-');
    add_digits(out, number < 0 ? 0 - (uint64_t)number : (uint64_t)number, 1);
}

/* The exact product, rounded as printf does: to the nearest, and a tie to the even. */
static uint64_t rounded_product(double size, double scale) {
    volatile double product = size * scale; /* rounded to a double, and not fused with what follows */
    double lost = fma(size, scale, -product);
    uint64_t whole = (uint64_t)product;
    double past_half = product - (double)whole - 0.5;
    bool is_tie = past_half == -lost;
    return past_half > -lost || (is_tie && whole % 2) ? whole + 1 : whole;
}

static void add_real(Buf *out, double number) {
    double size = fabs(number);
    if (size < 1e-3 || size >= 1e14) {
        leave_to_jansson(out, json_real(number));
        return;
    }
    /* What a log printed with two decimals comes back from them exactly. */
    int decimals = 2;
    uint64_t scale = 100;
    uint64_t digits = (uint64_t)(size * 100 + 0.5);
    if (size >= 1e12 || (double)digits / 100 != size) {
        decimals = 1;
        for (scale = 10; fma(size, (double)scale, -1e14) < 0; scale *= 10)
            decimals++;
        digits = rounded_product(size, (double)scale);
    }
    uint64_t fraction = digits % scale;
    for (; decimals > 1 && fraction % 10 == 0; decimals--)
        fraction /= 10;
    if (number < 0)
        buf_putc(out, '-');
    add_digits(out, digits / scale, 1);
    buf_putc(out, '.');
    add_digits(out, fraction, decimals);
}

static void add_key(Buf *out, Str key) {
    line_separate(out);
    add_string(out, key);
    buf_putc(out, ':');
}

void line_name(Buf *out, const char *key) {
    add_key(out, str(key));
}

void line_add_text(Buf *out, const char *text) {
    if (!add_plain_string(out, str(text)))
        leave_to_jansson(out, new_text(text));
}

void line_add_number(Buf *out, double number) {
    if (fabs(number) < 0x1p63 && number == (double)(json_int_t)number)
        add_integer(out, (json_int_t)number);
    else
        add_real(out, number);
}

/* NOLINTBEGIN(misc-no-recursion): jansson bounds the depth of what it reads */
void line_members(Buf *out, const json_t *object) {
    json_t *members = (json_t *)object;
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        line_name(out, json_object_iter_key(at));
        line_value(out, json_object_iter_value(at));
    }
}

static void add_items(Buf *out, const json_t *array) {
    size_t count = json_array_size(array);
    for (size_t i = 0; i < count; i++) {
        if (i)
            buf_putc(out, ',');
        line_value(out, json_array_get(array, i));
    }
}

void line_value(Buf *out, const json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        buf_putc(out, '{');
        line_members(out, json);
        buf_putc(out, '}');
        break;
    case JSON_ARRAY:
        buf_putc(out, '[');
        add_items(out, json);
        buf_putc(out, ']');
        break;
    case JSON_STRING:
        add_string(out, (Str){json_string_value(json), json_string_length(json)});
        break;
    case JSON_INTEGER:
        add_integer(out, json_integer_value(json));
        break;
    case JSON_REAL:
        add_real(out, json_real_value(json));
        break;
    case JSON_NULL:
        buf_puts(out, "null");
        break;
    default:
        buf_puts(out, json_is_true(json) ? "true" : "false");
    }
}
/* NOLINTEND(misc-no-recursion) */

static size_t plain_size(Str text) {
    Str rest = text;
    while ((rest = str_from(rest, unicode_ascii_size(rest))).size) {
        size_t size = text.size - rest.size;
        if (unicode_is_control(unicode_take(&rest)))
            return size;
    }
    return text.size;
}

/* jansson leaves DEL, C1 controls and bidi marks as they are, and a terminal would act on them. */
static void escape_controls(Buf *out, size_t start) {
    start += plain_size(str_from(buf_str(out), start));
    Buf tail = {0};
    for (Str rest = str_from(buf_str(out), start); rest.size;) {
        buf_printf(&tail, "\\u%04X", unicode_take(&rest));
        Str plain = str_head(rest, plain_size(rest));
        buf_add(&tail, plain);
        rest = str_from(rest, plain.size);
    }
    out->size = start;
    buf_add(out, buf_str(&tail));
    buf_free(&tail);
}

void line_end(Buf *out, size_t start) {
    escape_controls(out, start);
    buf_putc(out, '\n');
}
