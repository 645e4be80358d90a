/* What a profiled command line says: its program, and the CPUs that it is pinned to. */
#include "measure/steps.h"

static Str next_word(Str *rest) {
    Str line = str_head(*rest, str_index(*rest, '\n')), after = line;
    Str word = str_word(&after);
    *rest = str_from(*rest, line.size - after.size + !after.size);
    return word;
}

static bool is_listed(TextList list, Str word) {
    TEXTS_EACH(name, list)
        if (**name == str_at(word, 0) && str_equal(word, str(*name)))
            return true;
    return false;
}

/* An option, a setting, a number, a CPU list or a mask. */
static bool is_wrappers_argument(Str word) {
    size_t hex = 0;
    while (is_hex(str_at(word, hex)))
        hex++;
    return *word.at == '-' || is_digit(*word.at) || (hex == word.size && str_index(word, 'f') != NOT_FOUND) ||
           str_is_nocase(word, "all");
}

/* Whether the word is a setting, or belongs to a wrapper. An option's value is taken from *rest. */
static bool is_before_program(Str word, bool wrapped, Str *rest) {
    if (wrapped && is_listed(KNOWN_NAMES.options_with_a_name, word))
        next_word(rest);
    if (!str_basename(word).size || str_index(word, '=') != NOT_FOUND)
        return true;
    return wrapped && is_wrappers_argument(word);
}

const char *program_of(Arena *arena, const char *command) {
    bool wrapped = false;
    for (Str rest = str(command); rest.size;) {
        Str word = next_word(&rest), name = str_basename(word);
        if (is_before_program(word, wrapped, &rest))
            continue;
        if (!is_listed(KNOWN_NAMES.wrappers, name))
            return is_listed(KNOWN_NAMES.launchers, name) || str_ends_nocase(name, ".sh")
                       ? NULL
                       : str_copy(arena, name);
        wrapped = true;
    }
    return NULL;
}

/* "10", "1.5m", "2h". MISSING for anything else. */
static double seconds_of(Str duration) {
    static const struct {
        char suffix;
        double seconds;
    } UNITS[] = {{'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86400}};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (str_last(duration) == UNITS[i].suffix)
            return UNITS[i].seconds * number_of(str_head(duration, duration.size - 1));
    return number_of(duration);
}

/* Takes the options of timeout(1), and gives its duration. */
static double take_time_limit(Str *rest) {
    Str word = next_word(rest);
    while (str_at(word, 0) == '-') {
        if (str_among_nocase(word, "-k -s --kill-after --signal"))
            next_word(rest);
        word = next_word(rest);
    }
    return seconds_of(word);
}

bool is_window_command(const char *command, double seconds) {
    static const double RAN_OUT = 0.98; /* of the limit: a profiler may start its clock late */
    bool wrapped = false;
    for (Str rest = str(command); rest.size;) {
        Str word = next_word(&rest), name = str_basename(word);
        if (is_before_program(word, wrapped, &rest))
            continue;
        if (!is_listed(KNOWN_NAMES.wrappers, name))
            return str_equal(name, str("sleep"));
        wrapped = true;
        double limit = str_equal(name, str("timeout")) ? take_time_limit(&rest) : MISSING;
        /* Without a time, nothing shows that the program ended by itself. */
        if (limit > 0 && (!is_known(seconds) || seconds >= RAN_OUT * limit))
            return true;
    }
    return false;
}

int pinned_cores(const char *command) {
    Str rest = str(command), tool = str("");
    while (rest.size) {
        Str value = next_word(&rest), word = str_field(&value, '=');
        if (str_among_nocase(str_basename(word), "taskset numactl"))
            tool = str_basename(word);
        else if (str_is_nocase(tool, "taskset") && str_among_nocase(word, "-c -ac --cpu-list"))
            return count_cpus(next_word(&rest));
        else if (str_is_nocase(tool, "numactl") &&
                 (str_equal(word, str("-C")) || str_is_nocase(word, "--physcpubind")))
            return count_cpus(value.size ? value : next_word(&rest));
        else if (!str_starts_nocase(word, "-") && !is_digit(str_at(word, 0)))
            tool = str("");
    }
    return 0;
}

bool may_be_same_program(const Run *run, const Capture *a, const Capture *b) {
    if (!a->command || !b->command || same_text(a->command, b->command))
        return true;
    const char *first = program_of(run->arena, a->command);
    const char *second = program_of(run->arena, b->command);
    /* "python" may be a link to "python3.11". */
    return !first || !second ||
           (strcspn(first, "0123456789.") == strcspn(second, "0123456789.") &&
            (str_starts(str(first), str(second)) || str_starts(str(second), str(first))));
}
