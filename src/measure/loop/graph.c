#include "graph.h"

/* A core forwards an accumulator late only from the unit that makes it. */
static bool is_forwarded_late(Work producer, Work consumer) {
    return producer == consumer || (producer == WORK_FLOAT_MULTIPLY && consumer == WORK_FMA);
}

static double cycles_from(const Body *body, const Op *producer, const Node *node, int place) {
    const Core *core = body->core;
    const Op *op = node->op;
    const Cost *cost = &core->costs[op->work];
    bool is_late = !places_have(op->reads, place) && is_forwarded_late(producer->work, op->work);
    unsigned lane_bits = op->element ? op->element : op->bits;
    double cycles = lane_bits == 64 ? cost->double_latency : cost->latency;
    if (is_late)
        cycles = known_or(cost->accumulate, cycles);
    if (work_is_load(op->work) && body->effects[node->step].address.scale > 1)
        cycles += core_number(core, CORE_INDEX_CYCLES);
    return op->depth ? op->depth * cycles : cycles;
}

static void note_writes(size_t *writers, const Op *op, size_t node) {
    PlaceSet written = op->writes;
    for (int place; (place = places_take(&written)) < PLACE_COUNT;)
        writers[place] = node;
}

static void link_places(Arena *arena, const Body *body, Graph *graph) {
    size_t writers[PLACE_COUNT];
    for (size_t place = 0; place < PLACE_COUNT; place++)
        writers[place] = NOT_FOUND;
    /* A trip starts with what the one before left behind. */
    VEC_EACH(i, *graph)
        note_writes(writers, graph->at[i].op, i);
    VEC_EACH(i, *graph) {
        Node *node = &graph->at[i];
        PlaceSet read = places_union(node->op->reads, node->op->accumulator);
        for (int place; (place = places_take(&read)) < PLACE_COUNT;) {
            size_t from = writers[place];
            if (from == NOT_FOUND)
                continue;
            *VEC_ADD(arena, node->edges) = (Edge){
                .from = from,
                .is_carried = from >= i,
                .work = node->op->work,
                .cycles = cycles_from(body, graph->at[from].op, node, place),
            };
        }
        note_writes(writers, node->op, i);
    }
}

Graph graph_of(Arena *arena, const Body *body) {
    Graph graph = {0};
    for (size_t step = 0; step < body->count; step++)
        for (size_t i = 0; i < body->effects[step].op_count; i++)
            *VEC_ADD(arena, graph) = (Node){.op = &body->effects[step].ops[i], .step = step};
    link_places(arena, body, &graph);
    graph_link_memory(arena, body, &graph);
    return graph;
}
