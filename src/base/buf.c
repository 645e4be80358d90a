#include "base/buf.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void buf_free(Buf *buf) {
    free(buf->at);
    *buf = (Buf){0};
}

void buf_reserve(Buf *buf, size_t more) {
    if (buf->at && buf->size + more < buf->capacity)
        return;
    buf->capacity = buf->size + buf->size / 2 + more + 256;
    buf->at = checked_realloc(buf->at, buf->capacity);
}

void buf_printf(Buf *buf, const char *format, ...) {
    size_t needed = 64;
    do {
        buf_reserve(buf, needed);
        va_list arguments;
        va_start(arguments, format);
        int printed = vsnprintf(buf->at + buf->size, buf->capacity - buf->size, format, arguments);
        va_end(arguments);
        needed = printed > 0 ? (size_t)printed : 0;
    } while (buf->size + needed >= buf->capacity);
    buf->size += needed;
}

void buf_repeat(Buf *buf, const char *text, size_t times) {
    Str part = str(text);
    if (part.size == 1) {
        buf_reserve(buf, times);
        memset(buf->at + buf->size, *text, times);
        buf->size += times;
        return;
    }
    while (times--)
        buf_add(buf, part);
}

const char *buf_text(Buf *buf) {
    buf_reserve(buf, 0);
    buf->at[buf->size] = '\0';
    return buf->at;
}

char *buf_finish(Buf *buf, Arena *arena) {
    char *text = str_copy(arena, buf_str(buf));
    buf_free(buf);
    return text;
}
