#include "base/matcher.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <assert.h>
#include <pcre2.h>

/* Machine code pays for itself only on a pattern that is used often. */
enum { MOST_GROUPS = 32, USES_BEFORE_JIT = 200, MOST_STEPS = 200000 };

typedef struct {
    const char *source;
    pcre2_code *code;
    unsigned uses;
} Pattern;

struct Matcher {
    Arena *arena;
    VEC(Pattern) patterns;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    const pcre2_code *last;
    Str subject;
};

Matcher *matcher_new(void) {
    Arena *arena = arena_new();
    Matcher *matcher = NEW(arena, Matcher);
    matcher->arena = arena;
    return matcher;
}

/* Many logs need no pattern at all. */
static void prepare(Matcher *matcher) {
    matcher->match = pcre2_match_data_create(MOST_GROUPS, NULL);
    matcher->limits = pcre2_match_context_create(NULL);
    if (!matcher->match || !matcher->limits)
        memory_exhausted();
    pcre2_set_match_limit(matcher->limits, MOST_STEPS);
}

void matcher_free(Matcher *matcher) {
    if (!matcher)
        return;
    VEC_EACH(i, matcher->patterns)
        pcre2_code_free(matcher->patterns.at[i].code);
    if (matcher->match) {
        pcre2_match_data_free(matcher->match);
        pcre2_match_context_free(matcher->limits);
    }
    arena_free(matcher->arena);
}

static Pattern *compiled(Matcher *matcher, const char *source) {
    VEC_EACH(i, matcher->patterns)
        if (matcher->patterns.at[i].source == source)
            return &matcher->patterns.at[i];
    if (!matcher->match)
        prepare(matcher);
    int error = 0;
    PCRE2_SIZE offset = 0;
    Pattern *pattern = VEC_ADD(matcher->arena, matcher->patterns);
    pattern->source = source;
    pattern->code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_CASELESS, &error, &offset, NULL);
    if (error == PCRE2_ERROR_HEAP_FAILED)
        memory_exhausted();
    assert(pattern->code && "a built-in pattern does not compile");
    return pattern;
}

bool matcher_find(Matcher *matcher, const char *pattern, Str subject) {
    Pattern *found = compiled(matcher, pattern);
    if (++found->uses == USES_BEFORE_JIT)
        pcre2_jit_compile(found->code, PCRE2_JIT_COMPLETE);
    matcher->last = found->code;
    matcher->subject = subject.at ? subject : str("");
    return pcre2_match(found->code, (PCRE2_SPTR)matcher->subject.at, subject.size, 0, 0, matcher->match,
                       matcher->limits) >= 0;
}

Str matcher_group(const Matcher *matcher, const char *name) {
    int number = pcre2_substring_number_from_name(matcher->last, (PCRE2_SPTR)name);
    PCRE2_SIZE size = 0;
    if (number < 0 || pcre2_substring_length_bynumber(matcher->match, (uint32_t)number, &size) != 0)
        return str("");
    return (Str){matcher->subject.at + pcre2_get_ovector_pointer(matcher->match)[2 * (size_t)number], size};
}

Str matcher_rest(const Matcher *matcher) {
    return str_from(matcher->subject, pcre2_get_ovector_pointer(matcher->match)[1]);
}

const char *matcher_mark(const Matcher *matcher) {
    return (const char *)pcre2_get_mark(matcher->match);
}
