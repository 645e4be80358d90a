/* Chooses the hottest loop and a core for it, and sets the facts of its work and its bounds. */
#include "measure/loop.h"

#include "measure/loop/cores.h"

static double part_in_loop(const Annotated *function) {
    return function->total > 0 ? function->trip.weight / function->total : 0;
}

/* The function with the hottest loop, which may be one that we cannot follow; or NULL. */
static const Weighted *find_hottest(const Run *run) {
    const Weighted *hottest = NULL;
    double most = 0;
    VEC_EACH(i, run->annotated) {
        const Weighted *weighted = &run->annotated.at[i];
        double weight = weighted->weight * part_in_loop(weighted->function);
        if (weight > most) {
            most = weight;
            hottest = weighted;
        }
    }
    return hottest;
}

typedef bool StepTest(const HotLoop *loop, size_t step);

static bool is_any_step(const HotLoop *loop, size_t step) {
    return step < loop->body.count;
}

static bool has_flops(const HotLoop *loop, size_t step) {
    return loop->body.effects[step].flops > 0;
}

static bool moves_bytes(const HotLoop *loop, size_t step) {
    return loop->body.effects[step].bytes > 0;
}

static bool is_on_chain(const HotLoop *loop, size_t step) {
    return loop->chain.step_cycles[step] > 0;
}

static bool keeps_units_busy(const HotLoop *loop, size_t step) {
    return !loop->throughput.units || step_busy_cycles(&loop->body, &loop->throughput, step) > 0;
}

/* A figure that the steps which pass the test went into. Its derivation quotes their count, and the core. */
static Value derived(const Run *run, const HotLoop *loop, double number, const char *how, StepTest *went_in) {
    Value value = value_at(number, NULL);
    Derivation *derivation = value_derive(run->arena, &value, how, 0);
    derivation->text = loop->body.core->id;
    for (size_t step = 0; step < loop->body.count; step++) {
        const Origin *origin = loop->body.trip->steps[step].line.origin;
        if (!went_in(loop, step))
            continue;
        derivation->number++;
        if (value.origin)
            derivation_add_line(derivation, origin);
        else
            value.origin = origin;
    }
    if (!value.origin)
        value.origin = loop->body.trip->steps[0].line.origin;
    return value;
}

static void set_shares(Run *run, const HotLoop *loop, const Weighted *weighted) {
    const Trip *trip = loop->body.trip;
    double part = fmin(part_in_loop(loop->function), 1);
    facts_set(run->facts, NAME("loop.share"),
              derived(run, loop, weighted->share * part, "loop-share", is_any_step));
    facts_set(run->facts, NAME("loop.of_annotated"),
              derived(run, loop, 100 * weighted->weight * part, "loop-of-annotated", is_any_step));
    facts_set_number(run->facts, NAME("loop.of_function"), 100 * part, NULL);
    facts_set_number(run->facts, NAME("loop.inner"),
                     100 * trip->inner_weight / (trip->weight + trip->inner_weight), NULL);
    facts_set_text(run->facts, NAME("loop.function"), loop->function->name, loop->function->origin);
}

static void set_work(Run *run, const HotLoop *loop) {
    Facts *facts = run->facts;
    const Sums *sums = &loop->sums;
    double count = (double)loop->body.count;
    facts_set(facts, NAME("loop.instructions"), derived(run, loop, count, "loop-instructions", is_any_step));
    if (loop->body.is_length_unknown) {
        facts_set_number(facts, NAME("loop.shortest_flops"), sums->flops, NULL);
        facts_set_number(facts, NAME("loop.shortest_bytes"), sums->bytes, NULL);
    } else {
        facts_set(facts, NAME("loop.flops"), derived(run, loop, sums->flops, "loop-flops", has_flops));
        facts_set(facts, NAME("loop.bytes"), derived(run, loop, sums->bytes, "loop-bytes", moves_bytes));
        facts_set(facts, NAME("loop.vector_bits"),
                  derived(run, loop, sums->vector_bits, "loop-width", has_flops));
    }
    facts_set_number(facts, NAME("loop.full_bits"), sums->full_bits, NULL);
    facts_set_number(facts, NAME("loop.arithmetic"), 100 * (double)sums->arithmetic / count, NULL);
    facts_set_number(facts, NAME("loop.calls"), (double)sums->omitted[OMITTED_CALL], NULL);
    facts_set_number(facts, NAME("loop.undecoded"), (double)sums->omitted[OMITTED_UNDECODED], NULL);
    facts_set_number(facts, NAME("loop.opaque"), (double)sums->omitted[OMITTED_OPAQUE], NULL);
}

static void set_core(Run *run, const HotLoop *loop) {
    const Core *core = loop->body.core;
    bool is_guess = loop->body.has_matrix && core->costs[WORK_MATRIX].is_assumed;
    facts_set_number(run->facts, NAME("loop.core_known"), !core->is_typical, NULL);
    facts_set_number(run->facts, NAME("loop.matrix_assumed"), is_guess, NULL);
    facts_set_number(run->facts, NAME("loop.cycles_at_peak"), loop->sums.flops / loop->sums.peak, NULL);
    if (!core->is_typical && !loop->body.is_length_unknown)
        facts_set(run->facts, NAME("loop.peak"), derived(run, loop, loop->sums.peak, "loop-peak", has_flops));
}

static void set_bounds(Run *run, const HotLoop *loop) {
    Facts *facts = run->facts;
    const Throughput *throughput = &loop->throughput;
    const char *how = throughput->work == WORK_NONE ? "loop-issue" : "loop-units";
    Value by_units = derived(run, loop, throughput->cycles, how, keeps_units_busy);
    Value by_chain = derived(run, loop, loop->chain.cycles, "loop-latency", is_on_chain);
    /* The metrics are withheld where a timing disproves them, and the facts are not. */
    facts_set(facts, NAME("loop.throughput"), by_units);
    facts_set(facts, NAME("loop.model_throughput"), by_units);
    facts_set(facts, NAME("loop.latency"), by_chain);
    facts_set(facts, NAME("loop.model_latency"), by_chain);
    double chained_divides = 0;
    double other_work = throughput->issue;
    for (Work work = 0; work < WORK_COUNT; work++) {
        if (work_is_divide(work))
            chained_divides += loop->chain.by_work[work];
        else
            other_work = fmax(other_work, throughput->by_work[work]);
    }
    facts_set_number(facts, NAME("loop.divider_is_busiest"), work_is_divide(throughput->work), NULL);
    facts_set_number(facts, NAME("loop.chain_divides"), chained_divides, NULL);
    facts_set_number(facts, NAME("loop.without_divides"),
                     fmax(other_work, loop->chain.cycles - chained_divides), NULL);
    facts_set_number(facts, NAME("loop.integer_divide"),
                     loop->sums.uses[WORK_DIVIDE_32] || loop->sums.uses[WORK_DIVIDE_64], NULL);
}

/* The first few different mnemonics on the chain. */
static const char *chain_mnemonics(Arena *arena, const HotLoop *loop) {
    enum { MOST_NAMED = 4 };
    Buf names = {0};
    Map seen = {0};
    for (size_t step = 0; step < loop->body.count && seen.count <= MOST_NAMED; step++) {
        Str code = str(loop->body.trip->steps[step].line.code);
        Str mnemonic = str_word(&code);
        if (!is_on_chain(loop, step) || map_get(&seen, mnemonic) != NOT_FOUND)
            continue;
        const char *name = map_put(arena, &seen, mnemonic, step);
        buf_join(&names, ", ", seen.count > MOST_NAMED ? "..." : name);
    }
    return buf_finish(&names, arena);
}

static void set_chain(Run *run, const HotLoop *loop) {
    Facts *facts = run->facts;
    const Chain *chain = &loop->chain;
    double length = 0;
    for (size_t step = 0; step < loop->body.count; step++)
        if (is_on_chain(loop, step))
            length++;
    facts_set_number(facts, NAME("loop.chain_length"), length, NULL);
    facts_set_text(facts, NAME("loop.chain_names"), chain_mnemonics(run->arena, loop), NULL);
    facts_set_number(facts, NAME("loop.chain_fma"), chain->by_work[WORK_FMA], NULL);
    facts_set_number(facts, NAME("loop.chain_adds"), chain->by_work[WORK_FLOAT_ADD], NULL);
    facts_set_number(facts, NAME("loop.chain_stored"),
                     chain->by_work[WORK_FORWARD] + chain->by_work[WORK_VECTOR_FORWARD], NULL);
    facts_set_number(facts, NAME("loop.follows_pointer"), chain->follows_pointer, NULL);
    double copies = (double)chain->copies;
    facts_set_number(facts, NAME("loop.chains"), copies, NULL);
    facts_set_number(facts, NAME("loop.chains_to_fill"),
                     ceil(copies * chain->cycles / loop->throughput.cycles), NULL);
}

HotLoop *measure_loop(Run *run) {
    const Weighted *hottest = find_hottest(run);
    if (!hottest || !hottest->function->trip.steps)
        return NULL;
    const Trip *trip = &hottest->function->trip;
    HotLoop *loop = NEW(run->arena, HotLoop);
    loop->function = hottest->function;
    const Core *core = cores_find(run->method->catalog->cores, run->chip->id, trip->arch);
    loop->body = body_read(run->arena, trip, core);
    loop->sums = body_sums(&loop->body);
    loop->throughput = body_throughput(&loop->body);
    loop->chain = body_chain(run->arena, &loop->body, loop->throughput.cycles);
    set_shares(run, loop, hottest);
    set_work(run, loop);
    set_core(run, loop);
    set_bounds(run, loop);
    set_chain(run, loop);
    measure_loop_samples(run, loop);
    return loop;
}
