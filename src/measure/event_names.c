#include "measure/event_names.h"

#include "measure/known_names.h"

#include <inttypes.h>
#include <stdio.h>

/* The number in "r0011", "r0x11", "event=0x11" or "armv8_pmuv3_0/event=17/". */
static bool take_event_number(Str name, uint64_t *number) {
    if (str_last(name) == '/') {
        str_field(&name, '/');
        name = str_field(&name, '/');
    }
    bool is_term = str_skip_nocase(&name, "event=") || str_skip_nocase(&name, "config=");
    if (!is_term && !str_skip_nocase(&name, "r"))
        return false;
    if (str_skip_nocase(&name, "0x") || !is_term)
        return number_take_hex(&name, number) && !name.size;
    Number decimal = {0};
    bool is_decimal = str_all_digits(name) && number_take(&name, &decimal);
    *number = decimal.whole;
    return is_decimal;
}

bool spell_raw_event(const char *name, char *buffer, size_t size) {
    uint64_t number = 0;
    if (!take_event_number(str(name), &number))
        return false;
    snprintf(buffer, size, "r%" PRIx64, number);
    return true;
}

static const char *renamed(const Keyed *names, const char *name, const char *otherwise) {
    const Keyed *other = keyed_find(names, name);
    return other ? other->text : otherwise;
}

const char *event_key(const char *name, Arch arch) {
    char raw[32];
    if (arch != ARCH_X86 && spell_raw_event(name, raw, sizeof raw))
        name = renamed(KNOWN_EVENTS.arm_numbers, raw, name);
    return renamed(KNOWN_EVENTS.aliases, name, name);
}

const char *event_name_in_rules(const Chip *chip, const char *key) {
    char raw[32];
    if (!spell_raw_event(key, raw, sizeof raw))
        return renamed(KNOWN_EVENTS.read_as, key, key);
    return chip ? renamed(chip->read_as, raw, key) : key;
}

static const char *sampled_event(const char *event, char *buffer, size_t size) {
    Str name = str(event);
    if (str_index(name, '/') < str_last_index(name, '/'))
        str_field(&name, '/');
    snprintf(buffer, size, "%.*s", (int)strcspn(name.at, "/:, "), name.at);
    for (char *c = buffer; *c; c++)
        *c = to_lower(*c);
    return event_key(buffer, ARCH_UNKNOWN);
}

const char *sampled_event_key(Arena *arena, const char *event) {
    char buffer[128];
    return str_copy(arena, str(sampled_event(event, buffer, sizeof buffer)));
}

bool is_time_event(const char *event) {
    char buffer[128];
    return !*event || texts_have(KNOWN_EVENTS.time, sampled_event(event, buffer, sizeof buffer));
}
