#include "support/logs.h"

#include "records/tally.h"
#include "support/surroundings.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    Describing how;
    Buf out;
} Description;

Arena *test_arena(void) {
    static Arena *arena;
    return arena ? arena : (arena = arena_new());
}

static void add_line_number(Description *d, uint64_t line) {
    if (!d->how.without_lines && line)
        buf_printf(&d->out, " @%llu", (unsigned long long)line);
}

static void end_line(Description *d, const Origin *origin) {
    add_line_number(d, origin ? origin->line : 0);
    buf_putc(&d->out, '\n');
}

static void add_word(Description *d, const char *label, const char *text) {
    if (text && *text)
        buf_printf(&d->out, " %s=%s", label, text);
}

static void add_figure(Description *d, const char *label, double value) {
    if (is_known(value) && value != 0)
        buf_printf(&d->out, " %s=%.12g", label, value);
}

static void add_flag(Description *d, const char *label, bool is_set) {
    if (is_set)
        buf_printf(&d->out, " %s", label);
}

static void describe_reading(Description *d, const char *label, Reading reading) {
    if (!reading.origin)
        return;
    buf_printf(&d->out, "  %s %.6g", label, reading.value);
    add_figure(d, "spread", reading.spread);
    end_line(d, reading.origin);
}

static void add_row_path(Description *d, const Tally *tally, const Column *column) {
    const Column *path[64];
    size_t depth = 0;
    for (path[depth++] = column; column->parent != NOT_FOUND && depth < COUNT_OF(path); depth++)
        path[depth] = column = tally->columns.at[column->parent];
    while (depth--)
        buf_printf(&d->out, "%s%s", path[depth]->name, depth ? " > " : "");
}

static void describe_column(Description *d, const Tally *tally, const Column *column) {
    static const char *const BASES[] = {"%", "% of cycles", " bare", ""};
    buf_puts(&d->out, "  ");
    add_row_path(d, tally, column);
    add_word(d, "pmu", column->pmu);
    add_word(d, "modifiers", column->modifiers);
    if (column->state != STATE_COUNTED)
        buf_puts(&d->out, column->state == STATE_NOT_SUPPORTED ? " not supported" : " not counted");
    else if (column->is_share)
        buf_printf(&d->out, " %.6g%s", column_value(column, column->total), BASES[column->basis]);
    else
        buf_printf(&d->out, " %.15g", column_value(column, column->total));
    if (column->running.sum < 100 * column->running.weight)
        buf_printf(&d->out, " running=%.4g", column->running.sum / column->running.weight);
    if (column->deviation > 0)
        buf_printf(&d->out, " deviation=%.4g", column->deviation);
    add_flag(d, "maybe-cut", column->maybe_cut);
    end_line(d, column->origin);
}

static void describe_tally(Description *d, const Tally *tally) {
    if (tally->intervals)
        buf_printf(&d->out, "  intervals %llu\n", (unsigned long long)tally->intervals);
    if (tally->units.count > 1)
        buf_printf(&d->out, "  %s %zu, the last %s\n", tally->by_cpu ? "cpus" : "units",
                   tally->units.count - 1, VEC_LAST(tally->units).at);
    VEC_EACH(i, tally->columns)
        describe_column(d, tally, tally->columns.at[i]);
}

static void describe_functions(Description *d, const Profile *profile) {
    VEC_EACH(i, profile->functions) {
        const Function *function = &profile->functions.at[i];
        buf_printf(&d->out, "  %s %.6g", function->name, function->share);
        add_word(d, "object", function->object);
        add_word(d, "command", function->command);
        add_flag(d, "kernel", function->kernel);
        end_line(d, function->origin);
    }
}

/* Stands in for the real digest: each weighted instruction, up to a few dozen, becomes a spot. */
static void keep_instructions(void *context, Capture *capture, Annotated *function, Listing listing,
                              bool keep_spots) {
    enum { MOST_SPOTS = 48 };
    (void)context;
    Arena *arena = capture->log->arena;
    for (size_t i = 0; i < listing.count; i++) {
        const Instruction *instruction = &listing.at[i];
        function->total += instruction->weight;
        function->corrected[CLASS_OTHER]++; /* counts the instructions */
        if (!keep_spots || instruction->weight <= 0 || function->spot_count == MOST_SPOTS)
            continue;
        if (!function->spots)
            function->spots = NEW_ARRAY(arena, HotSpot, MOST_SPOTS);
        function->spots[function->spot_count++].lines[0] = (ContextLine){
            .code = str_copy(arena, (Str){listing.text + instruction->code, instruction->code_size}),
            .source = str_copy(arena, (Str){listing.text + instruction->source, instruction->source_size}),
            .address = instruction->address,
            .has_address = instruction->has_address,
            .raw = instruction->weight,
            .origin = origin_new(capture, instruction->line, str(""))};
    }
}

static void describe_annotated(Description *d, const Annotated *function) {
    buf_printf(&d->out, "  function %s", function->name ? function->name : "unnamed");
    add_word(d, "object", function->object);
    add_figure(d, function->samples_are_a_bound ? "samples<" : "samples", function->samples);
    add_figure(d, "period", function->period);
    add_figure(d, "instructions", function->is_rest ? 0 : function->corrected[CLASS_OTHER]);
    add_figure(d, function->is_percent ? "percent" : "total", function->total);
    add_flag(d, "global", function->is_global);
    add_flag(d, "kernel", function->kernel);
    add_flag(d, "inferred", function->name_inferred);
    add_flag(d, "rest", function->is_rest);
    end_line(d, function->origin);
    for (size_t i = 0; i < function->spot_count; i++) {
        const ContextLine *line = &function->spots[i].lines[0];
        buf_printf(&d->out, "    %.12g", line->raw);
        if (line->has_address)
            buf_printf(&d->out, " %llx:", (unsigned long long)line->address);
        for (Str code = str(line->code); code.size;) {
            Str word = str_word(&code);
            buf_printf(&d->out, " %.*s", STR_ARGS(word));
        }
        add_word(d, "source", line->source);
        end_line(d, line->origin);
    }
}

static void describe_spe(Description *d, const Spe *spe) {
    buf_printf(&d->out, "  operations %.6g\n", spe->operations);
    describe_reading(d, "llc-misses", spe->llc_misses);
    describe_reading(d, "tlb-misses", spe->tlb_misses);
    for (size_t i = 0; spe->latencies && i < SPE_LATENCIES; i++)
        if (spe->latencies[i] > 0)
            buf_printf(&d->out, "  latency %zu for %.6g\n", i, spe->latencies[i]);
    if (spe->l1d_misses)
        describe_functions(d, spe->l1d_misses);
}

static void describe_heading(Description *d, const Capture *capture) {
    static const char *const SCOPES[] = {"", "process", "cpus", "system", "cgroup"};
    static const char *const ARCHES[] = {"", "aarch64", "x86"};
    buf_puts(&d->out, capture->kind);
    if (profile_of(capture)) {
        add_word(d, "event", profile_of(capture)->event);
        add_figure(d, "samples", profile_of(capture)->samples);
        add_figure(d, "count", profile_of(capture)->count);
    }
    add_word(d, "event", annotation_of(capture) ? annotation_of(capture)->event : NULL);
    add_word(d, "event", spe_of(capture) ? spe_of(capture)->event : NULL);
    add_word(d, "scope", SCOPES[capture->scope]);
    add_word(d, "command", capture->command);
    add_word(d, "pid", capture->pid);
    add_word(d, "cpus", capture->cpus);
    add_figure(d, "cores", capture->cores);
    add_word(d, "arch", ARCHES[capture->arch]);
    add_word(d, "model", capture->cpu_model);
    add_word(d, "date", capture->date);
    add_flag(d, "window", capture->window);
    add_flag(d, "user-only", capture->user_only);
    add_flag(d, "doubtful", capture->doubtful);
    end_line(d, capture->origin);
}

static void describe_mark(Description *d, const char *label, const Origin *origin) {
    if (!origin)
        return;
    buf_printf(&d->out, "  %s", label);
    end_line(d, origin);
}

static void describe_capture(Description *d, const Capture *capture) {
    describe_heading(d, capture);
    describe_mark(d, "failure", capture->failure);
    describe_mark(d, "cut", capture->cut);
    describe_reading(d, "elapsed", capture->elapsed);
    describe_reading(d, "user", capture->user);
    describe_reading(d, "system", capture->system);
    describe_reading(d, "busy", capture->busy);
    if (tally_of(capture))
        describe_tally(d, tally_of(capture));
    if (profile_of(capture))
        describe_functions(d, profile_of(capture));
    if (spe_of(capture))
        describe_spe(d, spe_of(capture));
    describe_surroundings(&d->out, capture);
    for (size_t i = 0; annotation_of(capture) && i < annotation_of(capture)->functions.count; i++)
        describe_annotated(d, &annotation_of(capture)->functions.at[i]);
}

static void describe_problem(Description *d, const char *label, Problem problem) {
    if (!problem.id)
        return;
    buf_printf(&d->out, "%s %s", label, problem.id);
    add_line_number(d, problem.line);
    buf_putc(&d->out, '\n');
}

static void describe_log(Description *d, const Log *log, Str root) {
    Str inner = str_from(str(log->path), root.size + 1);
    if (inner.size)
        buf_printf(&d->out, "== %.*s\n", STR_ARGS(inner));
    describe_problem(d, "error", log->error);
    describe_problem(d, "unknown", log->unknown);
    VEC_EACH(i, log->notes)
        describe_problem(d, "note", log->notes.at[i]);
    VEC_EACH(i, log->captures)
        describe_capture(d, log->captures.at[i]);
}

static bool collect(void *logs, Log *log) {
    logs_add(logs, log);
    return true;
}

/* Reads `source`, or without one the path. */
static const char *describe(const char *path, Source *source, Describing how) {
    static Matcher *matcher;
    if (!matcher)
        matcher = matcher_new();
    Reader reader = reader_open(how.encoding, matcher, keep_instructions, NULL);
    Logs logs = {0};
    if (source)
        read_stream(&reader, source, path, true, (LogSink){collect, &logs});
    else
        read_run(&reader, path, &logs);
    Description description = {.how = how};
    for (size_t i = 0; i < logs.count; i++)
        describe_log(&description, logs.at[i], str(path));
    logs_free(&logs);
    reader_close(&reader);
    return buf_finish(&description.out, test_arena());
}

const char *describe_bytes(Str bytes, Describing how) {
    Source source = memory_source(bytes);
    return describe("log", &source, how);
}

const char *describe_text(const char *text) {
    return describe_bytes(str(text), (Describing){0});
}

const char *describe_path(const char *path, Describing how) {
    return describe(path, NULL, how);
}

const char *describe_sample(const char *name) {
    return describe_path(str_format(test_arena(), "testdata/formats/%s", name), (Describing){0});
}

const char *missing_line(const char *description, const char *lines) {
    Str rest = str(description);
    for (Str wanted = str(lines); wanted.size;) {
        Str line = str_field(&wanted, '\n');
        bool found = false;
        while (rest.size && !found)
            found = str_equal(str_field(&rest, '\n'), line);
        if (!found)
            return str_copy(test_arena(), line);
    }
    return NULL;
}

Str read_whole_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        abort();
    }
    Buf bytes = {0};
    char block[4096];
    for (size_t got; (got = fread(block, 1, sizeof block, file));)
        buf_add(&bytes, (Str){block, got});
    fclose(file);
    size_t size = bytes.size;
    return (Str){buf_finish(&bytes, test_arena()), size};
}

size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % bound;
}

void cap_resources(size_t megabytes) {
    /* A sanitizer has already mapped terabytes, and qemu ignores the cap on memory. */
    enum { SECONDS = 60 };
    struct rlimit memory = {megabytes << 20, megabytes << 20}, applied = {0};
    Str pages = read_whole_file("/proc/self/statm");
    if (number_of(str_word(&pages)) * (double)sysconf(_SC_PAGESIZE) > (double)memory.rlim_cur)
        return;
    if (setrlimit(RLIMIT_AS, &memory) == 0 && getrlimit(RLIMIT_AS, &applied) == 0 &&
        applied.rlim_cur == memory.rlim_cur)
        setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS, SECONDS});
}
