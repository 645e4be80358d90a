/* What the capture script noted: the exact command, how each run of it ended, and what is missing. */
#include "records/manifest.h"

#include "base/shell.h"
#include "measure/steps.h"

enum { TIMED_OUT = 124 }; /* the status of timeout(1) */

static const char *quoted_command(Arena *arena, const Manifest *manifest) {
    if (!manifest->arguments.count)
        return NULL;
    Buf command = {0};
    VEC_EACH(i, manifest->arguments) {
        if (i)
            buf_putc(&command, ' ');
        shell_quote(&command, str(manifest->arguments.at[i]));
    }
    return buf_finish(&command, arena);
}

/* The first script noted no command, so the other logs are asked too. */
static bool runs_under_timeout(const Run *run, const char *command) {
    VEC_EACH(i, run->captures)
        if (is_window_command(run->captures.at[i]->command, MISSING))
            return true;
    return is_window_command(command, MISSING);
}

static void set_failure(Run *run, const Manifest *manifest, const char *command) {
    bool may_time_out = runs_under_timeout(run, command);
    VEC_EACH(i, manifest->executions) {
        const Execution *execution = &manifest->executions.at[i];
        if (execution->status == 0 || (execution->status == TIMED_OUT && may_time_out))
            continue;
        const char *line = str_copy(run->arena, str_trim(str(execution->origin->text)));
        facts_set_text(run->facts, NAME("run.failure"), line, execution->origin);
        return;
    }
}

/* A run has one manifest. A second one is left unused, and so is reported. */
void *measure_manifest(Run *run) {
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        Manifest *manifest = manifest_of(capture);
        if (!manifest)
            continue;
        run_use(run, capture);
        facts_set_number(run->facts, NAME("context.scripted"), 1, NULL);
        const char *command = quoted_command(run->arena, manifest);
        facts_set_text(run->facts, NAME("context.quoted_command"), command, NULL);
        facts_set_text(run->facts, NAME("context.program"), manifest->process, NULL);
        set_failure(run, manifest, command);
        return manifest;
    }
    return NULL;
}
