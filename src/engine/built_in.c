/* Completes the ruleset that the build laid out, with the parts that cannot be C data. */
#include "base/assets.h"
#include "laid_out.h"

#include <pthread.h>

/* Like the ruleset, written once, under pthread_once. */
static RuleError failure;

static void complete(void) {
    Ruleset *ruleset = &laid_out_ruleset;
    ruleset->arena = arena_new();
    Arena *previous = json_allocate_in(ruleset->arena);
    ruleset->data = json_from_tokens(LAID_OUT_DATA);
    json_allocate_in(previous);
    names_resolve(ruleset, &failure);
}

const Ruleset *ruleset_built_in(RuleError *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, complete);
    *error = failure;
    return failure.id ? NULL : &laid_out_ruleset;
}
