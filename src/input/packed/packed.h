/* Unpacking one file: compression and archives inside each other, layer by layer. Nothing goes to disk. */
#ifndef INPUT_PACKED_H
#define INPUT_PACKED_H

#include "input/reader.h"

enum { PEEK_SIZE = 1 << 15 };

/* What all the layers of one file share. */
typedef struct {
    Reader *reader;
    LogSink sink;
    const FileSource *file; /* NULL for a stream */
    dev_t device;
    ino_t inode;
    Str chosen;        /* only what lies at this path, or below it, is read */
    bool is_named;     /* a log at that very path was asked for by name */
    FileFilter filter; /* narrows that further; optional */

    size_t packed_size, decompressed, extracted, members, delivered;
    bool is_packed, is_stopped;
    bool has_told_of_end; /* an error has said that the bytes break off, so the outer layers need not */
    const char *limit;    /* the problem's id, once a limit is passed */
} Unpacking;

/* A file at some layer. */
typedef struct {
    Unpacking *unpacking;
    const char *path;
    int depth; /* the layers around it */
} Place;

/* layers.c */

/* Reads a log, or whatever is packed in the source. */
void read_any(Place place, Source *source);
/* Whether the path is to be read, or is that of an archive on the way to what is. */
bool is_on_the_way(const Unpacking *unpacking, const char *path);
bool goes_on(const Unpacking *unpacking);
/* Adds to one of the counts of bytes. True where a limit has been passed. */
bool expands_too_far(Unpacking *unpacking, size_t *count, size_t more);
/* Counts one more member. False once there are too many. */
bool count_member(Unpacking *unpacking);
/* Hands over a log, which the sink then owns. */
void deliver(Unpacking *unpacking, Log *log);
void deliver_error(Unpacking *unpacking, const char *path, const char *id, const char *detail);

/* compressed.c */

bool is_compressed(Str start);
/* `inner` must have been peeked at, and be compressed. */
Source *decompressor_new(Unpacking *unpacking, Source *inner);
/* Accepts NULL. */
void decompressor_free(Source *decompressor);

/* gzip.c */

Source *gzip_new(Source *inner);
/* Accepts NULL. */
void gzip_free(Source *source);

/* archive.c */

typedef enum { MEMBER_FILE, MEMBER_ENCRYPTED, MEMBER_HARD_LINK, MEMBER_SYMBOLIC_LINK } MemberKind;

typedef struct {
    MemberKind kind;
    size_t number; /* in the archive, from 1 */
    const char *path;
    const char *target; /* of a link, as the archive spells it */
    Source *source;
} Member;

typedef struct {
    void (*visit)(void *context, const Member *member);
    void *context;
} MemberVisitor;

/* libarchive at work on a source. It is itself the source of its current member. */
typedef struct Extractor Extractor;
/* `filter` is one of libarchive's, or 0 to read tar and zip. */
Extractor *extractor_new(Unpacking *unpacking, Source *inner, int filter);
/* Accepts NULL. */
void extractor_free(Extractor *extractor);
Source *extractor_source(Extractor *extractor);
/* Whether the bytes are no tar or zip file: the extractor's source then gives them all. */
bool extractor_is_raw(const Extractor *extractor);
/* Visits the files and links. Where the archive is damaged, the extractor's source holds the error. */
void extractor_visit(Extractor *extractor, const char *path, MemberVisitor visitor);

/* links.c */

/* The members of one archive, and where its links lead. */
typedef struct Links Links;
Links *links_new(Place archive);
void links_free(Links *links);
/* The visitor of a first pass, which lists the members. */
void links_note(void *links, const Member *member);
/* Follows the links, and reports those that lead nowhere. True where a second pass is needed. */
bool links_follow(Links *links);
/* The visitor of the second pass, which reads each target under the names of its links. */
void links_read(void *links, const Member *member);

/* replay.c */

/* Lets a source be read again: by seeking, or from a copy of up to LIMIT_REPLAY_BYTES. */
typedef struct {
    Source source;
    Source *inner;
    Buf copy;
    bool is_forgotten;
} Replay;

Replay replay_of(Source *inner);
/* The source to read first. */
Source *replay_source(Replay *replay);
/* A source of the same bytes from their start, or NULL where they were too many. */
Source *replay_again(Replay *replay);
/* Frees the copy, and makes no other. */
void replay_forget(Replay *replay);

#endif
