/*
 * The built-in rules as C data. During the build, src/packaging/embed/lay_out.c loads them as a user's would
 * be loaded, and prints the file that defines all this. Only built_in.c reads it.
 */
#ifndef ENGINE_LAID_OUT_H
#define ENGINE_LAID_OUT_H

#include "engine/expr.h"

/* Whole, but for what exists only in a running process: its arena, its `data` and the resolved names. */
extern Ruleset laid_out_ruleset;
/* That data, in the tokens that json_from_tokens reads. */
extern const char LAID_OUT_DATA[];

#endif
