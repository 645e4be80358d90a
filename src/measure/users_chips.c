/* Lets --cpu name a core that a user's rule file adds. */
#include "measure/loop.h"
#include "measure/loop/core.h"

/* Of the chip that it is like, it keeps only what goes with the architecture: its counters may be others. */
static Chip chip_for(Arena *arena, const Chips *table, const json_t *model) {
    const Chip *like = chip_by_id(table, get_text(model, "like"));
    Chip chip = *chip_of_maker(like ? like->arch : "any");
    chip.id = get_text(model, "id");
    chip.title = get_text(model, "title") ? get_text(model, "title") : chip.id;
    char name[LONGEST_CHIP_NAME];
    const char **names = NEW_ARRAY(arena, const char *, 2);
    names[0] = str_copy(arena, squeeze_name(chip.id, name, sizeof name));
    chip.names = names;
    return chip;
}

void add_users_chips(Arena *arena, Chips *table, const Ruleset *ruleset, RuleError *error) {
    if (error->id || !json_array_size(ruleset->cores) || !cores_check(ruleset, error))
        return;
    JSON_EACH(model, ruleset->cores) {
        if (chip_by_id(table, get_text(model, "id")))
            continue;
        Chip chip = chip_for(arena, table, model);
        *VEC_ADD(arena, *table) = chip;
    }
}
