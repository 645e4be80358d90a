/* The functions of libarchive that are used. It is loaded when a file first needs it. */
#ifndef PACKED_LIBARCHIVE_H
#define PACKED_LIBARCHIVE_H

#include "base/library.h"

#include <archive.h>
#include <archive_entry.h>

_Static_assert(ARCHIVE_VERSION_NUMBER / 1000000 == 3, "the file's name below is that of libarchive 3");
#define LIBARCHIVE_FILE "libarchive.so.13"

#define LIBARCHIVE_FUNCTIONS(EACH) \
    EACH(archive_entry_filetype) \
    EACH(archive_entry_hardlink) \
    EACH(archive_entry_is_encrypted) \
    EACH(archive_entry_pathname) \
    EACH(archive_entry_symlink) \
    EACH(archive_error_string) \
    EACH(archive_filter_bytes) \
    EACH(archive_format) \
    EACH(archive_read_append_filter) \
    EACH(archive_read_data) \
    EACH(archive_read_free) \
    EACH(archive_read_header_position) \
    EACH(archive_read_new) \
    EACH(archive_read_next_header) \
    EACH(archive_read_open1) \
    EACH(archive_read_set_callback_data) \
    EACH(archive_read_set_format_option) \
    EACH(archive_read_set_read_callback) \
    EACH(archive_read_set_seek_callback) \
    EACH(archive_read_support_format_empty) \
    EACH(archive_read_support_format_raw) \
    EACH(archive_read_support_format_tar) \
    EACH(archive_read_support_format_zip)

typedef LIBRARY_OF(LIBARCHIVE_FUNCTIONS) Libarchive;

#endif
