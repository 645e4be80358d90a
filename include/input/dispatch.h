/* Offers the lines of one file to the parsers. */
#ifndef INPUT_DISPATCH_H
#define INPUT_DISPATCH_H

#include "input/clean.h"
#include "input/reader.h"

typedef struct Dispatch Dispatch;

/* What is undone in every line of a file. A line that still does not read is repaired by itself. */
typedef struct {
    unsigned kinds;
    CommonMargin margin;
    bool is_trial; /* it is not: that would hide what the kinds are worth */
} Repairs;

/* Judges by the first bytes of a file. */
Repairs repairs_choose(const Reader *reader, Str start);

Dispatch *dispatch_new(Reader *reader, Log *log);
/* Call before the first line. */
void dispatch_set_repairs(Dispatch *dispatch, const Repairs *repairs);
/* `dirty` says that the line may hold what needs_cleaning looks for. The bytes are changed. */
void dispatch_line(Dispatch *dispatch, char *bytes, size_t size, uint64_t number, bool dirty,
                   bool unterminated);
/* Reads the usual rows that `lines` start with, and counts them in *number. Gives their size. */
size_t dispatch_usual_lines(Dispatch *dispatch, Str lines, uint64_t *number);
/* Whether a line that starts so is markup, which may be offered in pieces that each start at a tag. */
bool dispatch_takes_pieces(const Dispatch *dispatch, Str start);
/* In a trial, how well the lines have read: those that were taken count for it, and errors against it. */
int64_t dispatch_lines_read(const Dispatch *dispatch);
/* Ends the parsers, frees the dispatch, and leaves only the captures that hold something. */
void dispatch_finish(Dispatch *dispatch);

#endif
