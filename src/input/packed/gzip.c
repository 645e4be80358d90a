/* gzip through zlib itself, because libarchive does not check its checksum. */
#include "base/library.h"
#include "packed.h"

#include <stdlib.h>
#include <zlib.h>

#define ZLIB_FUNCTIONS(EACH) EACH(inflate) EACH(inflateEnd) EACH(inflateInit2_) EACH(inflateReset)
typedef LIBRARY_OF(ZLIB_FUNCTIONS) Zlib;
LIBRARY_LOADER(Zlib, zlib_load, "libz.so.1", ZLIB_FUNCTIONS)

enum { GZIP_WINDOW = 16 + MAX_WBITS, GZIP_FIRST_BYTE = 0x1f };

typedef struct {
    Source source;
    Source *inner;
    const Zlib *zlib; /* NULL where it cannot be loaded */
    z_stream stream;
    bool is_between_parts; /* gzip files may be joined end to end */
    unsigned char input[PEEK_SIZE];
} Gzip;

/* False at the end of the input, and at an error. */
static bool has_input(Gzip *gzip) {
    if (gzip->stream.avail_in)
        return true;
    ssize_t got = source_read(gzip->inner, (char *)gzip->input, sizeof gzip->input);
    gzip->stream.next_in = gzip->input;
    gzip->stream.avail_in = got > 0 ? (uInt)got : 0;
    return got > 0;
}

/* Tapes pad a file with NULs, and mail adds a line end. */
static void find_next_part(Gzip *gzip) {
    z_stream *stream = &gzip->stream;
    while (stream->avail_in && strchr("\r\n ", *stream->next_in)) {
        stream->next_in++;
        stream->avail_in--;
    }
    if (!stream->avail_in)
        return;
    if (*stream->next_in != GZIP_FIRST_BYTE)
        source_fail_damaged(&gzip->source, "other bytes follow the gzip data", false);
    gzip->zlib->inflateReset(stream);
    gzip->is_between_parts = false;
}

static void inflate_some(Gzip *gzip) {
    int status = gzip->zlib->inflate(&gzip->stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR)
        memory_exhausted();
    if (status == Z_STREAM_END)
        gzip->is_between_parts = true;
    else if (status != Z_OK && status != Z_BUF_ERROR)
        source_fail_damaged(&gzip->source, gzip->stream.msg, true);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): zlib writes through it */
static ssize_t read_gzip(Source *source, char *into, size_t size) {
    Gzip *gzip = (Gzip *)source;
    z_stream *stream = &gzip->stream;
    stream->next_out = (unsigned char *)into;
    stream->avail_out = (uInt)size;
    bool is_at_end = false;
    while (stream->avail_out == size && !source->error_id && !is_at_end) {
        is_at_end = !has_input(gzip);
        if (gzip->is_between_parts)
            find_next_part(gzip);
        else
            inflate_some(gzip);
    }
    if (source->error_id)
        return -1;
    if (stream->avail_out < size)
        return (ssize_t)(size - stream->avail_out);
    if (gzip->inner->error_id)
        return source_fail_like(source, gzip->inner);
    return gzip->is_between_parts ? 0 : source_fail_damaged(source, "truncated gzip input", false);
}

Source *gzip_new(Source *inner) {
    Gzip *gzip = checked_realloc(NULL, sizeof *gzip);
    gzip->source = (Source){.read = read_gzip};
    gzip->inner = inner;
    gzip->stream = (z_stream){0};
    gzip->is_between_parts = false;
    const char *reason = NULL;
    gzip->zlib = zlib_load(&reason);
    if (!gzip->zlib)
        source_fail(&gzip->source, "no-library", reason);
    else if (gzip->zlib->inflateInit2_(&gzip->stream, GZIP_WINDOW, ZLIB_VERSION, sizeof(z_stream)) != Z_OK)
        memory_exhausted();
    return &gzip->source;
}

void gzip_free(Source *source) {
    Gzip *gzip = (Gzip *)source;
    if (gzip && gzip->zlib)
        gzip->zlib->inflateEnd(&gzip->stream);
    free(gzip);
}
