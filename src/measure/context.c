/* Which machine and program a run's captures name, and whether they name the same. */
#include "measure/steps.h"

static bool set_mismatch(Run *run, const Capture *a, const char *first, const Capture *b,
                         const char *second) {
    if (!first || !second || same_text(first, second))
        return false;
    facts_set_text(run->facts, NAME("mismatch.first"), first, a->origin);
    facts_set_text(run->facts, NAME("mismatch.second"), second, b->origin);
    return true;
}

/* A report names its program only where the hottest function lies in the executable itself. */
static const char *other_program_of_profile(const Profile *profile, const char *program) {
    enum { LONGEST_COMMAND = 15 }; /* the kernel clips a task's name */
    VEC_EACH(i, profile->functions) {
        const Function *function = &profile->functions.at[i];
        size_t size = strlen(function->command);
        if (strstr(function->object, program) ||
            (size &&
             strncmp(function->command, program, size < LONGEST_COMMAND ? size : LONGEST_COMMAND) == 0))
            return NULL;
    }
    const Function *hottest = &profile->functions.at[0];
    return *hottest->command && strncmp(hottest->object, hottest->command, LONGEST_COMMAND) == 0
               ? hottest->object
               : NULL;
}

static bool find_other_machine(Run *run) {
    const Chips *table = &run->method->catalog->chips;
    const Identity *with_arch = NULL;
    const Identity *with_chip = NULL; /* the most exact so far */
    VEC_EACH(i, run->identities) {
        const Identity *next = &run->identities.at[i];
        if (with_arch && set_mismatch(run, with_arch->capture, ARCH_NAMES[with_arch->arch], next->capture,
                                      ARCH_NAMES[next->arch]))
            return true;
        if (!with_arch && next->arch)
            with_arch = next;
        if (!next->chips)
            continue;
        if (with_chip && !(with_chip->chips & next->chips))
            return set_mismatch(run, with_chip->capture, chips_choose(table, with_chip->chips)->id,
                                next->capture, chips_choose(table, next->chips)->id);
        if (!with_chip || (with_chip->chips & ~next->chips))
            with_chip = next;
    }
    return false;
}

static void find_other_program(Run *run, const char *program) {
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (may_be_same_program(run, run->commanded, capture))
            continue;
        const char *other = program_of(run->arena, capture->command);
        if (set_mismatch(run, run->commanded, program, capture, other))
            return;
    }
    if (run->profile && !str_ends_nocase(str(program), ".py"))
        set_mismatch(run, run->commanded, program, run->profile->capture,
                     other_program_of_profile(run->profile, program));
}

static void choose_command(Run *run) {
    run->commanded = run->lead && run->lead->command ? run->lead : NULL;
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (!run->commanded && program_of(run->arena, capture->command))
            run->commanded = capture;
    }
}

void measure_context(Run *run) {
    Facts *facts = run->facts;
    choose_command(run);
    const Capture *lead = run->lead ? run->lead : run->commanded;
    const char *program = run->commanded ? program_of(run->arena, run->commanded->command) : NULL;
    const char *cpu = run->chip->id;
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        cpu = cpu ? cpu : capture->cpu_model;
        if (capture->cut)
            facts_set_text(facts, NAME("run.cut"), capture->cut->path, capture->cut);
    }
    facts_set_text(facts, NAME("context.program"), program, NULL);
    facts_set_text(facts, NAME("context.cpu"), cpu, NULL);
    facts_set_text(facts, NAME("context.arch"), ARCH_NAMES[run->arch], NULL);
    facts_set_number(facts, NAME("ddr.peak"), run->method->peak_bandwidth, NULL);
    if (lead) {
        int cores = lead->cores ? lead->cores : pinned_cores(lead->command);
        Value count = value_at(cores ? cores : MISSING, lead->origin);
        /* The capture's first line may only stand for the command line, or for the rows of its CPUs. */
        bool names_them = lead->cpus && strstr(str(lead->origin->text).at, lead->cpus);
        value_derive(run->arena, &count, "cpus-in-scope", MISSING)->is_cut = !names_them;
        facts_set(facts, NAME("cores"), count);
        facts_set_text(facts, NAME("context.scope"), SCOPE_NAMES[lead->scope], NULL);
        bool is_machine = lead->scope == SCOPE_SYSTEM || lead->scope == SCOPE_CPUS;
        facts_set_number(facts, NAME("context.is_process"), !is_machine, NULL);
        double seconds = value_of_reading(lead->elapsed).number;
        bool is_window = lead->window || is_window_command(lead->command, seconds);
        facts_set_number(facts, NAME("context.window"), is_window, NULL);
    }
    if (run->captures.count > 1 && !find_other_machine(run) && program)
        find_other_program(run, program);
}
