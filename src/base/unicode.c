#include "base/unicode.h"

#include "base/bytes.h"

#include <utf8proc.h>

/* The size of the character that `text` starts with, or 0 for a stray byte. */
static size_t decode(Str text, uint32_t *character) {
    utf8proc_int32_t code = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text.at, (utf8proc_ssize_t)text.size, &code);
    *character = size > 0 ? (uint32_t)code : REPLACEMENT_CHARACTER;
    return size > 0 ? (size_t)size : 0;
}

uint32_t unicode_take(Str *rest) {
    uint32_t character = (unsigned char)str_at(*rest, 0);
    size_t size = rest->size && character < 0x80 ? 1 : decode(*rest, &character);
    *rest = str_from(*rest, size ? size : 1);
    return character;
}

size_t unicode_ascii_size(Str text) {
    size_t size = 0;
    for (; size + sizeof(Bytes) <= text.size; size += sizeof(Bytes)) {
        Bytes bytes = bytes_at(text.at + size);
        if (bytes_any((bytes < 0) | (bytes == 0x7f)))
            break;
    }
    while (size < text.size && (unsigned char)text.at[size] < 0x7f)
        size++;
    return size;
}

size_t unicode_valid_size(Str text) {
    /* Every string of a result passes here, and nearly all are ASCII. */
    size_t valid = unicode_ascii_size(text);
    while (valid < text.size) {
        uint32_t character = (unsigned char)text.at[valid];
        size_t size = character < 0x80 ? 1 : decode(str_from(text, valid), &character);
        if (!size)
            break;
        valid += size;
    }
    return valid;
}

void unicode_add_valid(Buf *out, Str text) {
    while (text.size) {
        size_t valid = unicode_valid_size(text);
        buf_add(out, str_head(text, valid));
        if (valid < text.size)
            buf_puts(out, "\xef\xbf\xbd");
        text = str_from(text, valid + 1);
    }
}

bool unicode_is_control(uint32_t character) {
    enum { ARABIC_LETTER_MARK = 0x61c, LEFT_TO_RIGHT_MARK = 0x200e, RIGHT_TO_LEFT_MARK = 0x200f };
    if (character < 0x80)
        return character < ' ' || character == 0x7f;
    if (character == ARABIC_LETTER_MARK || character == LEFT_TO_RIGHT_MARK || character == RIGHT_TO_LEFT_MARK)
        return true;
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)character);
    switch (property->category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return true;
    default:
        break;
    }
    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return true;
    default:
        return false;
    }
}

bool unicode_is_format(uint32_t character) {
    return utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_CF;
}

bool unicode_is_space(uint32_t character) {
    return utf8proc_category((utf8proc_int32_t)character) == UTF8PROC_CATEGORY_ZS;
}

size_t unicode_character_width(uint32_t character) {
    /* A line end counts too, so ASCII is as wide as it is long. */
    if (character < 0x80)
        return 1;
    return (size_t)utf8proc_charwidth((utf8proc_int32_t)character);
}

size_t unicode_width(Str text) {
    size_t width = unicode_ascii_size(text);
    for (text = str_from(text, width); text.size;)
        width += unicode_character_width(unicode_take(&text));
    return width;
}
