/* The result of one run. */
#include "base/json_line.h"
#include "result/line.h"
#include "result/writer.h"

static void put_context(json_t *context, const Run *run) {
    const Facts *facts = run->facts;
    const Capture *lead = run->lead ? run->lead : run->commanded;
    put_text(context, "command", run->commanded ? run->commanded->command : NULL);
    put_text(context, "program", facts_get(facts, NAME("context.program")).text);
    put_text(context, "cpu", facts_get(facts, NAME("context.cpu")).text);
    put_text(context, "arch", facts_get(facts, NAME("context.arch")).text);
    put_text(context, "scope", facts_get(facts, NAME("context.scope")).text);
    put_text(context, "core_type", facts_get(facts, NAME("stat.core_type")).text);
    const char *date = lead ? lead->date : NULL;
    if (lead) {
        put_text(context, "cpus", lead->cpus);
        put_text(context, "pid", lead->pid);
        put(context, "window",
            lead->scope || lead->window ? json_boolean(is_true(facts_get(facts, NAME("context.window"))))
                                        : NULL);
    }
    VEC_EACH(i, run->captures)
        date = date ? date : run->captures.at[i]->date;
    put_text(context, "date", date);
}

static void put_input_notes(Writer *writer, json_t *input, const Log *log) {
    json_t *notes = log->notes.count ? put_array(input, "notes") : NULL;
    VEC_EACH(i, log->notes) {
        json_t *note = add_object(notes);
        put_text(note, "id", log->notes.at[i].id);
        put_text(note, "message", problem_text(writer->arena, writer->words, &log->notes.at[i]));
    }
}

static void put_input(Writer *writer, json_t *input, const Log *log, const Run *run) {
    put_text(input, "path", log->path);
    json_t *kinds = put_array(input, "kinds");
    VEC_EACH(i, log->captures) {
        const Capture *capture = log->captures.at[i];
        if (!list_has(kinds, capture->kind))
            add_text(kinds, capture->kind);
        if (capture->cut)
            put_number(input, "cut_at", (double)capture->cut->line);
    }
    put_input_notes(writer, input, log);
    const Problem *problem = log_error(log);
    if (!problem && log->unknown.id)
        problem = &log->unknown;
    if (problem) {
        put_text(input, log_error(log) ? "error" : "passed_over",
                 problem_text(writer->arena, writer->words, problem));
        put_text(input, "problem", problem->id);
        put_text(input, "detail", str(problem->detail).size ? problem->detail : NULL);
        put_number(input, "line", problem->line ? (double)problem->line : MISSING);
    }
    VEC_EACH(i, log->captures) {
        const Capture *capture = log->captures.at[i];
        if (run_has_used(run, capture))
            continue;
        json_t *item = add_object(get(input, "unused") ? get(input, "unused") : put_array(input, "unused"));
        put_text(item, "kind", capture->kind);
        put_number(item, "line", (double)capture->origin->line);
    }
}

/* Missing for a metric that the result does not list. */
static Value listed_value(const Writer *writer, Env *env, const Symbol *metric) {
    if (writer->brief && metric->is_detail)
        return value_at(MISSING, NULL);
    return env_value(env, metric);
}

static void put_metrics(Writer *writer, json_t *metrics, Env *env) {
    VEC_EACH(i, env->ruleset->run_metrics) {
        const Symbol *symbol = env->ruleset->run_metrics.at[i];
        Value value = listed_value(writer, env, symbol);
        if (!is_known(value.number))
            continue;
        json_t *metric = put_object(metrics, symbol->name);
        put_figure(writer, metric, env, &(Evidence){.symbol = symbol, .value = value});
        put_text(metric, "grade", metric_grade(env, symbol));
    }
}

/* The text of what put_metrics gives a brief result. */
static void write_metrics(const Writer *writer, Buf *out, Env *env) {
    line_key(out, "metrics");
    buf_putc(out, '{');
    VEC_EACH(i, env->ruleset->run_metrics) {
        const Symbol *symbol = env->ruleset->run_metrics.at[i];
        Value value = listed_value(writer, env, symbol);
        if (!is_known(value.number))
            continue;
        line_name(out, symbol->name);
        buf_putc(out, '{');
        line_figure(out, &value);
        line_text(out, "grade", metric_grade(env, symbol));
        buf_putc(out, '}');
    }
    buf_putc(out, '}');
}

static Writer writer_open(const Method *method, const Words *words, const Logs *logs, bool brief) {
    Writer writer = {.arena = arena_new(),
                     .method = method,
                     .words = words,
                     .brief = brief,
                     .quotes = brief || method->skips_quotes ? NULL : json_object()};
    writer.diagnosis = diagnose_logs(writer.arena, method, logs);
    writer.chip = writer.diagnosis->run->chip;
    return writer;
}

static void writer_close(Writer *writer) {
    buf_free(&writer->text);
    arena_free(writer->arena);
}

/* All that stands before the findings. */
static json_t *new_result(Writer *writer, const Logs *logs, const char *name, bool with_metrics) {
    const Run *run = writer->diagnosis->run;
    Env *env = writer->diagnosis->env;
    json_t *result = result_new("run", writer->words);
    put_text(result, "run", name);
    put_context(put_object(result, "context"), run);
    json_t *inputs = put_array(result, "inputs");
    for (size_t i = 0; i < logs->count; i++)
        put_input(writer, add_object(inputs), logs->at[i], run);
    put_verdict(writer, result, run);
    put_causes(writer, result);
    if (with_metrics)
        put_metrics(writer, put_object(result, "metrics"), env);
    const RecordTable *records = &writer->method->records;
    for (size_t i = 0; i < records->count; i++)
        if (records->at[i].write)
            records->at[i].write(writer, result, run);
    return result;
}

/* All that stands after them. */
static void put_rest(Writer *writer, json_t *result) {
    const Run *run = writer->diagnosis->run;
    if (!writer->brief)
        put_next(writer, result, run);
    put_time_and_place(writer, result);
    put_timings(writer, result, run);
    put(result, "quotes", writer->quotes);
}

json_t *result_of_run(const Method *method, const Words *words, const Logs *logs, const char *name,
                      bool brief) {
    Writer writer = writer_open(method, words, logs, brief);
    json_t *result = new_result(&writer, logs, name, true);
    put_findings(&writer, result, writer.diagnosis->env, FOR_RUN);
    put_rest(&writer, result);
    if (!brief)
        result_complete(method->ruleset, words, result);
    writer_close(&writer);
    return result;
}

int line_of_run(Buf *out, const Method *method, const Words *words, const Logs *logs, const char *name,
                const json_t *more) {
    Writer writer = writer_open(method, words, logs, true);
    Arena *previous = json_allocate_in(writer.arena);
    json_t *result = json_leave_to_arena(new_result(&writer, logs, name, false));
    size_t start = out->size;
    buf_putc(out, '{');
    line_members(out, result);
    int worst = line_findings(&writer, out, writer.diagnosis->env);
    json_t *rest = json_leave_to_arena(json_object());
    put_rest(&writer, rest);
    line_members(out, rest);
    write_metrics(&writer, out, writer.diagnosis->env);
    line_members(out, more);
    buf_putc(out, '}');
    line_end(out, start);
    json_decref(rest);
    json_decref(result);
    json_allocate_in(previous);
    writer_close(&writer);
    return worst;
}
