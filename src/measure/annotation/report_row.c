/* Finds an annotated function in a report, which may spell its name another way. */
#include "measure/mix.h"

#include <stdio.h>

enum { LOOSELY_SEARCHED = 200 };

/* A report's name for a function: "model::FindPT" for "model::FindPT(PT) const". */
static Str without_parameters(Str name) {
    size_t close = str_last_index(name, ')'), open = close;
    Str after = str_from(name, close + 1);
    if (close == NOT_FOUND || str_has_nocase(after, "::") || str_index(after, '>') != NOT_FOUND ||
        str_starts_nocase(after, "."))
        return name;
    for (int depth = 1; depth && open--;)
        depth += (name.at[open] == ')') - (name.at[open] == '(');
    return open && open != NOT_FOUND && !str_ends_nocase(str_head(name, open), "operator")
               ? str_head(name, open)
               : name;
}

/* `mangled` starts with _Z, and spells the last part of `plain` with its length. */
static bool is_mangling_of(const char *mangled, Str plain) {
    plain = str_head(plain, str_index(plain, '<'));
    plain = str_from(plain, str_last_index(plain, ':') + 1);
    char spelled[128];
    snprintf(spelled, sizeof spelled, "%zu%.*s", plain.size, STR_ARGS(plain));
    return strncmp(mangled, "_Z", 2) == 0 && plain.size && strstr(mangled, spelled);
}

/* For names that are not spelled alike: clipped, mangled, versioned, or with a return type. */
static bool is_loosely(const char *reported, const char *annotated) {
    enum { SHORTEST_CLIPPED = 24 };
    Str first = without_parameters(str(reported)), second = without_parameters(str(annotated));
    first = str_head(first, str_index(first, '@'));
    second = str_head(second, str_index(second, '@'));
    bool after_type = second.size > first.size && second.at[second.size - first.size - 1] == ' ';
    return str_equal(first, after_type ? str_from(second, second.size - first.size) : second) ||
           (first.size >= SHORTEST_CLIPPED && str_starts(second, first) && strpbrk(reported, "<(:")) ||
           is_mangling_of(annotated, first) || is_mangling_of(reported, second);
}

/*
 * The C library and the kernel give one function several names, and perf report and objdump each pick their
 * own: "malloc" and "__GI___libc_malloc", or "cfree@GLIBC_2.2.5" and "__libc_free".
 */
static Str plain_name(const char *symbol) {
    Str name = {symbol, strcspn(symbol, "@")};
    size_t size = 0;
    while (size != name.size) {
        size = name.size;
        TEXTS_EACH(prefix, KNOWN_NAMES.function_prefixes)
            str_skip_nocase(&name, *prefix);
    }
    KEYED_EACH(alias, KNOWN_NAMES.function_aliases)
        if (str_equal(name, str(alias->key)))
            return str(alias->text);
    return name;
}

static bool may_share_object(const Function *row, const Annotated *function) {
    if (row->kernel || function->kernel)
        return row->kernel == function->kernel;
    return !*row->object || !*function->object || same_text(row->object, function->object);
}

static size_t find_alias(const Profile *profile, const Annotated *function) {
    Str name = plain_name(function->name);
    for (size_t i = 0; i < profile->functions.count && i < LOOSELY_SEARCHED; i++) {
        const Function *row = &profile->functions.at[i];
        if (may_share_object(row, function) && str_equal(name, plain_name(row->name)))
            return i;
    }
    return NOT_FOUND;
}

size_t find_report_row(const Profile *profile, const Map *rows, const Annotated *function) {
    if (!function->name)
        return NOT_FOUND;
    size_t row = map_get(rows, str(function->name));
    if (row == NOT_FOUND)
        row = map_get(rows, without_parameters(str(function->name)));
    if (row == NOT_FOUND && function->alias)
        row = map_get(rows, str(function->alias));
    for (size_t i = 0; row == NOT_FOUND && i < profile->functions.count && i < LOOSELY_SEARCHED; i++)
        if (is_loosely(profile->functions.at[i].name, function->name))
            row = i;
    if (row == NOT_FOUND)
        row = find_alias(profile, function);
    /* Two libraries may have a function of one name. */
    for (size_t i = row; *function->object && i < profile->functions.count && i - row < LOOSELY_SEARCHED; i++)
        if (same_text(profile->functions.at[i].object, function->object) &&
            same_text(profile->functions.at[i].name, profile->functions.at[row].name))
            return i;
    return row;
}
