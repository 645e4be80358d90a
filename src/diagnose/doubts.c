/* Reasons for doubt that show only once the formulas are applied. */
#include "diagnose.h"

static bool is_multiplexed(const Run *run) {
    VEC_EACH(i, run->counted) {
        const Tally *tally = tally_of(run->counted.at[i]->capture);
        VEC_EACH(j, tally->columns) {
            Sum running = tally->columns.at[j]->running;
            if (running.sum < 100 * running.weight)
                return true;
        }
    }
    return false;
}

void note_least_counted(Run *run, Env *draft) {
    if (!is_multiplexed(run))
        return;
    const Symbol *least = NULL;
    Value running = value_at(100, NULL);
    VEC_EACH(i, draft->ruleset->run_metrics) {
        const Symbol *symbol = draft->ruleset->run_metrics.at[i];
        if (symbol->is_users || symbol->unless)
            continue;
        Value value = env_value(draft, symbol);
        if (is_known(value.number) && value.running < running.number) {
            least = symbol;
            running = value_at(value.running, value.origin);
        }
    }
    if (!least)
        return;
    facts_set(run->facts, NAME("stat.running"), running);
    facts_set_text(run->facts, NAME("stat.least_counted"), least->name, NULL);
}

static void keep_larger(Run *run, Name name, double gap, const Origin *origin) {
    Value value = value_at(gap, origin);
    if (!(gap > known_or(facts_get(run->facts, name).number, -1)))
        return;
    value_derive(run->arena, &value, "gap", MISSING);
    facts_set(run->facts, name, value);
}

static void note_gaps(Run *run, Env *used, Counted *counted) {
    Env *other = env_of_counted(run->arena, run, counted);
    Name ipc_name = counted->capture->record_kind == &TOPDOWN_RECORD ? NAME("ipc.topdown") : NAME("ipc.stat");
    Value ipc = env_get(other, ipc_name);
    double used_ipc = env_number(used, ipc_name);
    double ipc_gap = 100 * fabs(ipc.number - used_ipc) / fmax(ipc.number, used_ipc);
    keep_larger(run, NAME("repeat.ipc_gap"), ipc_gap, ipc.origin);

    Name shares[] = {NAME("topdown.retiring"), NAME("topdown.frontend"), NAME("topdown.backend")};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        Value share = env_get(other, shares[i]);
        keep_larger(run, NAME("repeat.share_gap"), fabs(share.number - env_number(used, shares[i])),
                    share.origin);
    }
}

/* How far the captures that were passed over lie from the one of their kind that was used. */
void note_repeats(Run *run, Env *draft) {
    enum { MOST_COMPARED = 100 };
    for (size_t i = 0; i < run->counted.count && i < MOST_COMPARED; i++) {
        Counted *counted = run->counted.at[i];
        if (counted->sound && !run_has_used(run, counted->capture))
            note_gaps(run, draft, counted);
    }
}

void note_first_unused(Run *run) {
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (!run_has_used(run, capture)) {
            facts_set_text(run->facts, NAME("run.unused"), capture->log->path, capture->origin);
            return;
        }
    }
}
