/* Which chip a run was captured on. */
#include "measure/steps.h"

/* DevKit's Retiring is instructions over slots, so with the IPC it gives the core's width. */
static double width_of(const Counted *counted) {
    const Event *cycles = counted_event(counted, "cycles");
    const Event *instructions = counted_event(counted, "instructions");
    if (!cycles || !instructions)
        return MISSING;
    double ipc = instructions->value.number / cycles->value.number;
    VEC_EACH(i, counted->tree) {
        const Row *row = &counted->tree.at[i];
        if (row->kind && same_text(row->kind->id, "retiring") && row->value.number >= 1)
            return 100 * ipc / row->value.number;
    }
    return MISSING;
}

static ChipSet chip_proved_by_devkit(const Chips *table, const Counted *counted) {
    static const double ROUNDING = 0.05;
    if (!same_text(counted->capture->kind, "devkit-topdown"))
        return 0;
    double width = width_of(counted);
    VEC_EACH(place, *table) {
        const Keyed *own = keyed_find(table->at[place].facts, "chip.width");
        if (table->at[place].rows && own && fabs(width / own->number - 1) < ROUNDING)
            return (ChipSet)1 << place;
    }
    VEC_EACH(place, *table)
        VEC_EACH(i, counted->tree)
            if (texts_have(table->at[place].rows, counted->tree.at[i].name))
                return (ChipSet)1 << place;
    return 0;
}

Identity identity_read(const Catalog *catalog, const Capture *capture) {
    const Chips *table = &catalog->chips;
    const Machine *machine = machine_of(capture);
    Identity identity = {
        .capture = capture,
        .chips = machine ? chips_of_machine(table, machine) : chips_named(table, capture->cpu_model),
        .maker = maker_of_capture(capture),
        .arch = capture->arch,
    };
    if (!identity.arch)
        identity.arch = chip_arch(identity.chips ? chips_choose(table, identity.chips) : identity.maker);
    return identity;
}

void identity_prove(Identity *identity, const Catalog *catalog, const Counted *counted) {
    ChipSet proved = chip_proved_by_devkit(&catalog->chips, counted);
    if (proved) {
        identity->chips = proved;
        identity->is_proved = true;
    }
}

Arch choose_arch(const Run *run) {
    Arch arch = ARCH_UNKNOWN;
    VEC_EACH(i, run->identities) {
        const Identity *identity = &run->identities.at[i];
        if (!arch || (identity->arch && identity->capture->record_kind == &TOPDOWN_RECORD))
            arch = identity->arch;
    }
    return arch ? arch : chip_arch(run->method->chip);
}

static const Chip *choose_maker(const Run *run) {
    for (const Chip *maker = MAKERS; maker < MAKERS + MAKER_COUNT; maker++)
        VEC_EACH(i, run->identities)
            if (run->identities.at[i].maker == maker && chip_arch(maker) == run->arch)
                return maker;
    return chip_of_maker(run->arch ? ARCH_NAMES[run->arch] : "any");
}

/* DevKit's tree proves the chip; a model name does not, so --cpu may correct that. */
const Chip *choose_chip(const Run *run) {
    const Chips *table = &run->method->catalog->chips;
    ChipSet proved = 0;
    ChipSet of_machine = 0;
    ChipSet named = 0;
    VEC_EACH(i, run->identities) {
        const Identity *identity = &run->identities.at[i];
        if (identity->arch != run->arch)
            continue;
        if (identity->is_proved)
            proved = chips_narrow(proved, identity->chips);
        else if (machine_of(identity->capture))
            of_machine = chips_narrow(of_machine, identity->chips);
        else
            named = chips_narrow(named, identity->chips);
    }
    if (proved)
        return chips_choose(table, proved);
    if (run->method->chip && chip_arch(run->method->chip) == run->arch)
        return run->method->chip;
    ChipSet chips = chips_narrow(of_machine, named);
    return chips ? chips_choose(table, chips) : choose_maker(run);
}
