/* Drives libarchive. */
#include "base/path.h"
#include "base/unicode.h"
#include "libarchive.h"
#include "packed.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

LIBRARY_LOADER(Libarchive, libarchive_load, LIBARCHIVE_FILE, LIBARCHIVE_FUNCTIONS)

enum { LONGEST_NAME = 4096 };

struct Extractor {
    Source source;
    Unpacking *unpacking;
    Source *inner;
    const Libarchive *library; /* NULL where it is not installed */
    struct archive *archive;
    struct archive_entry *entry; /* NULL after the last */
    bool decompresses;
    locale_t utf8; /* libarchive gives a name only if the thread's locale can spell it */
    char reason[200];
    char buffer[1 << 16];
};

static la_ssize_t pull(struct archive *archive, void *context, const void **bytes) {
    (void)archive;
    Extractor *extractor = context;
    *bytes = extractor->buffer;
    return source_read(extractor->inner, extractor->buffer, sizeof extractor->buffer);
}

/* A zip file's directory is at its end. */
static la_int64_t seek(struct archive *archive, void *context, la_int64_t offset, int whence) {
    (void)archive;
    Source *inner = ((Extractor *)context)->inner;
    return inner->seek(inner, offset, whence);
}

static bool is_zip(const Extractor *extractor) {
    return extractor->library->archive_format(extractor->archive) == ARCHIVE_FORMAT_ZIP;
}

/* libarchive has no code for bytes that only end early, which leaves those before them good. */
static bool only_ends_early(Str reason) {
    return str_has_nocase(reason, "truncated") || str_has_nocase(reason, "no progress");
}

static ssize_t fail(Extractor *extractor, bool is_in_header) {
    if (extractor->inner->error_id)
        return source_fail_like(&extractor->source, extractor->inner);
    const char *reason = extractor->library->archive_error_string(extractor->archive);
    snprintf(extractor->reason, sizeof extractor->reason, "%s", reason ? reason : "truncated input");
    bool spares_the_rest = is_in_header || only_ends_early(str(extractor->reason));
    return source_fail_damaged(&extractor->source, extractor->reason, !spares_the_rest);
}

static ssize_t read_member(Source *source, char *into, size_t size) {
    Extractor *extractor = (Extractor *)source;
    Unpacking *unpacking = extractor->unpacking;
    la_ssize_t got = extractor->library->archive_read_data(extractor->archive, into, size);
    if (got < 0)
        return fail(extractor, false);
    if (!extractor->decompresses && expands_too_far(unpacking, &unpacking->extracted, (size_t)got))
        return source_fail(source, unpacking->limit, "");
    return got;
}

/* For libarchive, a tar file may end after any member. */
static bool has_proper_end(Extractor *extractor) {
    const Libarchive *library = extractor->library;
    struct archive *archive = extractor->archive;
    bool is_tar = (library->archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    bool has_closing_block =
        library->archive_filter_bytes(archive, 0) > library->archive_read_header_position(archive);
    return !is_tar || has_closing_block;
}

static void next_entry(Extractor *extractor) {
    const Libarchive *library = extractor->library;
    extractor->source = (Source){.read = read_member};
    locale_t previous = uselocale(extractor->utf8);
    int status = library->archive_read_next_header(extractor->archive, &extractor->entry);
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        /* These convert on their first call. */
        library->archive_entry_pathname(extractor->entry);
        library->archive_entry_hardlink(extractor->entry);
        library->archive_entry_symlink(extractor->entry);
    } else {
        extractor->entry = NULL;
        extractor->source.ended = true;
        if (status != ARCHIVE_EOF || !has_proper_end(extractor))
            fail(extractor, true);
    }
    uselocale(previous);
}

static locale_t utf8_locale(void) {
#ifdef WITHOUT_LOCALE_FILES
    return (locale_t)0; /* src/packaging/static/iconv.c sees to the names */
#else
    return newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
#endif
}

/* Naming each format keeps the others, and their libraries, out of a static binary. */
static void support_archives(Extractor *extractor) {
    const Libarchive *library = extractor->library;
    struct archive *archive = extractor->archive;
    library->archive_read_support_format_tar(archive);
    library->archive_read_support_format_zip(archive);
    const char *encoding = extractor->unpacking->reader->encoding;
    if (encoding && !str_has_nocase(str(encoding), "16"))
        library->archive_read_set_format_option(archive, "zip", "hdrcharset", encoding);
    if (extractor->inner->seek)
        library->archive_read_set_seek_callback(archive, seek);
}

static bool open_archive(Extractor *extractor, int filter) {
    const Libarchive *library = extractor->library;
    struct archive *archive = extractor->archive;
    if (!extractor->decompresses)
        support_archives(extractor);
    else if (library->archive_read_append_filter(archive, filter) != ARCHIVE_OK)
        return false; /* with a warning, it would run another program */
    library->archive_read_support_format_raw(archive);
    library->archive_read_support_format_empty(archive);
    library->archive_read_set_read_callback(archive, pull);
    library->archive_read_set_callback_data(archive, extractor);
    if (library->archive_read_open1(archive) != ARCHIVE_OK)
        return false;
    /* It takes an error before the first byte for an empty file. */
    return !extractor->decompresses || !library->archive_error_string(archive);
}

Extractor *extractor_new(Unpacking *unpacking, Source *inner, int filter) {
    Extractor *extractor = checked_realloc(NULL, sizeof *extractor);
    const char *reason = NULL;
    const Libarchive *library = libarchive_load(&reason);
    *extractor = (Extractor){.unpacking = unpacking,
                             .inner = inner,
                             .library = library,
                             .decompresses = filter != ARCHIVE_FILTER_NONE};
    if (!library) {
        extractor->source = (Source){.read = read_member, .ended = true};
        source_fail(&extractor->source, "no-libarchive", reason);
        return extractor;
    }
    extractor->archive = library->archive_read_new();
    if (!extractor->archive)
        memory_exhausted();
    if (!extractor->decompresses)
        extractor->utf8 = utf8_locale();
    locale_t previous = uselocale(extractor->utf8);
    bool is_open = open_archive(extractor, filter);
    uselocale(previous);
    if (is_open)
        next_entry(extractor);
    else
        fail(extractor, true);
    return extractor;
}

void extractor_free(Extractor *extractor) {
    if (!extractor)
        return;
    if (extractor->archive)
        extractor->library->archive_read_free(extractor->archive);
    if (extractor->utf8)
        freelocale(extractor->utf8);
    free(extractor);
}

Source *extractor_source(Extractor *extractor) {
    return &extractor->source;
}

bool extractor_is_raw(const Extractor *extractor) {
    return extractor->archive && extractor->library->archive_format(extractor->archive) == ARCHIVE_FORMAT_RAW;
}

/* False for a directory, a device and the like. */
static bool describe(const Libarchive *library, struct archive_entry *entry, Member *member) {
    member->target = library->archive_entry_hardlink(entry);
    if (member->target) {
        member->kind = MEMBER_HARD_LINK;
        return true;
    }
    if (library->archive_entry_filetype(entry) == AE_IFLNK) {
        member->kind = MEMBER_SYMBOLIC_LINK;
        member->target = str(library->archive_entry_symlink(entry)).at;
        return true;
    }
    member->kind = library->archive_entry_is_encrypted(entry) ? MEMBER_ENCRYPTED : MEMBER_FILE;
    return library->archive_entry_filetype(entry) == AE_IFREG;
}

static const char *name_member(Buf *name, const char *path, Extractor *extractor, size_t number) {
    char own[LONGEST_NAME];
    Str spelled = str_head(str(extractor->library->archive_entry_pathname(extractor->entry)), sizeof own);
    str_put(own, spelled);
    /* Windows parts a zip's names with backslashes. Without locale files, libarchive leaves some of them. */
    bool may_be_from_windows = is_zip(extractor) && unicode_valid_size(spelled) == spelled.size;
    for (size_t i = 0; may_be_from_windows && i < spelled.size; i++)
        if (own[i] == '\\')
            own[i] = '/';
    name->size = 0;
    buf_puts(name, path);
    size_t root = name->size;
    path_append(name, root, (Str){own, spelled.size});
    if (name->size == root)
        buf_printf(name, "/member-%zu", number);
    return buf_text(name);
}

/* Only a zip file can go on after a damaged member. */
static bool leave_member(Extractor *extractor) {
    /* What is skipped counts against the limit too, unless a seek skips it. */
    if (!extractor->inner->seek)
        source_drain(&extractor->source);
    return !extractor->source.error_id || is_zip(extractor);
}

void extractor_visit(Extractor *extractor, const char *path, MemberVisitor visitor) {
    Unpacking *unpacking = extractor->unpacking;
    Member member = {.source = &extractor->source};
    Buf name = {0};
    while (extractor->entry && count_member(unpacking)) {
        unpacking->has_told_of_end = false;
        if (describe(extractor->library, extractor->entry, &member)) {
            member.path = name_member(&name, path, extractor, ++member.number);
            visitor.visit(visitor.context, &member);
        }
        if (!goes_on(unpacking) || !leave_member(extractor))
            break;
        next_entry(extractor);
    }
    buf_free(&name);
}
