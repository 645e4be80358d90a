/* Text on a terminal: what must be spelled out, colours, and where lines may break. */
#include "base/bytes.h"
#include "base/unicode.h"
#include "report/text.h"

static size_t printable_size(Str text) {
    size_t size = 0;
    for (; size + sizeof(Bytes) <= text.size; size += sizeof(Bytes)) {
        Bytes bytes = bytes_at(text.at + size);
        if (bytes_any((bytes < ' ') | (bytes > '~')))
            break;
    }
    while (size < text.size && text.at[size] >= ' ' && text.at[size] <= '~')
        size++;
    return size;
}

void add_visible(Buf *out, Str text) {
    while (text.size) {
        size_t plain = printable_size(text);
        buf_add(out, str_head(text, plain));
        text = str_from(text, plain);
        if (!text.size)
            break;
        Str before = text;
        uint32_t character = unicode_take(&text);
        if (character == '\t')
            buf_putc(out, ' ');
        else if (unicode_is_control(character))
            buf_printf(out, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
        else
            buf_add(out, character == REPLACEMENT_CHARACTER ? str("\xef\xbf\xbd")
                                                            : str_head(before, before.size - text.size));
    }
}

size_t visible_width(const char *text) {
    Str rest = str(text);
    size_t plain = printable_size(rest);
    Buf visible = {0};
    add_visible(&visible, str_from(rest, plain));
    size_t width = plain + unicode_width(buf_str(&visible));
    buf_free(&visible);
    return width;
}

void add_toned(Buf *out, Str text, Tone tone, const Style *style) {
    static const char *const CODES[] = {[TONE_STRONG] = "1",
                                        [TONE_FAINT] = "2",
                                        [TONE_GOOD] = "32",
                                        [TONE_WARNING] = "33",
                                        [TONE_BAD] = "1;31"};
    bool is_coloured = style->colour && tone && text.size;
    if (is_coloured)
        buf_printf(out, "\x1b[%sm", CODES[tone]);
    add_visible(out, text);
    buf_puts(out, is_coloured ? "\x1b[0m" : "");
}

/* Chinese may break between any two characters, but not before closing punctuation or after opening. */
static bool may_break(uint32_t before, uint32_t after) {
    static const uint32_t CLOSING[] = {U'，', U'。', U'、', U'；', U'：', U'）', U'！', U'？', U'”'};
    for (size_t i = 0; i < COUNT_OF(CLOSING); i++)
        if (after == CLOSING[i])
            return false;
    bool is_wide = unicode_character_width(before) == 2 || unicode_character_width(after) == 2;
    return after == ' ' || (is_wide && before != U'（' && before != U'“');
}

/* Takes as much as fits. A word that is longer than the room, such as a path, stays whole. */
static Str take_line(Str *rest, size_t room) {
    /* No line breaks before the last blank of the ASCII that fits. */
    size_t blank = str_last_index(str_head(*rest, unicode_ascii_size(str_head(*rest, room))), ' ');
    size_t width = blank == NOT_FOUND ? 0 : blank;
    size_t end = 0;
    uint32_t previous = 0;
    Str scan = str_from(*rest, width);
    while (scan.size && (width <= room || !end)) {
        size_t offset = rest->size - scan.size;
        uint32_t character = unicode_take(&scan);
        end = offset && may_break(previous, character) ? offset : end;
        width += unicode_character_width(character);
        previous = character;
    }
    Str line = width <= room || !end ? *rest : str_head(*rest, end);
    *rest = str_trim_left(str_from(*rest, line.size));
    return str_trim_right(line);
}

void add_wrapped(Buf *out, const char *text, Tone tone, size_t indent, const Style *style) {
    enum { LEAST_ROOM = 16 };
    Buf visible = {0};
    add_visible(&visible, str(text));
    for (Str rest = buf_str(&visible); rest.size;) {
        add_toned(out,
                  take_line(&rest, style->width > indent + LEAST_ROOM ? style->width - indent : LEAST_ROOM),
                  tone, style);
        buf_repeat(out, "\n", rest.size > 0);
        buf_repeat(out, " ", rest.size ? indent : 0);
    }
    buf_free(&visible);
}
