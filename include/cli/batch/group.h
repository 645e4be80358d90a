/* Which files make a run. Names decide what is read together; what was read may then split it further. */
#ifndef CLI_BATCH_GROUP_H
#define CLI_BATCH_GROUP_H

#include "cli/batch/label.h"
#include "input/reader.h"

typedef struct {
    const char *path;
    Label label;
    size_t index; /* among the paths that were given */
} Entry;

typedef enum {
    BUNDLE_DIRECTORY, /* all the files of a directory */
    BUNDLE_LABEL,     /* those with one label, or several that share a file, in a directory of several runs */
    BUNDLE_ALONE,     /* an archive, or a path that failed: it is named by its own path */
} BundleKind;

typedef struct {
    const Entry *entries;
    size_t count;
    BundleKind kind;
} Bundle;
typedef VEC(Bundle) Bundles;

/* In order of directory and label, whatever the order of the paths, which it borrows. */
Bundles bundles_of(Arena *arena, const Labeller *labeller, const char *const *paths, size_t count);

/* Borrows the sorted logs of one run. `name` is NULL where the files are no profiler's, and make no run. */
typedef void RunVisitor(void *context, const char *name, const Logs *logs);
/* Visits the runs among a bundle's sorted logs, in order of label. */
void each_run(const Labeller *labeller, Logs *logs, BundleKind kind, RunVisitor *visit, void *context);

/* Whether the log of a named path leaves room for a run of that name: nothing is there, or its program. */
bool may_name_label(const Log *log);
/* Adds the logs of the run that batch would call `name`, a directory and a label. False where there is none.
 */
bool read_labelled_run(Reader *reader, const char *name, Logs *logs);

#endif
