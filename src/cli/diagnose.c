/* The commands that diagnose: one run, two configurations, and several core counts. */
#include "cli/session.h"

#include <stdlib.h>
#include <unistd.h>

void command_run(Session *session) {
    session->method.skips_quotes = session->method.skips_derivations;
    json_t *result =
        load_result(session, session->options.operands.at, session->options.operands.count, NULL);
    /* Where nothing was understood, the errors say it all; a script still gets its JSON. */
    if (result &&
        (session->options.format == FORMAT_JSON || session->status != EXIT_ERROR || result_has_data(result)))
        output_result(session, result);
    json_decref(result);
}

/* A path, a saved result, or paths joined by commas. NULL where it gives nothing to compare. */
static json_t *load_operand(Session *session, const char *operand) {
    Texts paths = paths_of_operand(session, operand);
    json_t *run = load_result(session, paths.at, paths.count, "run");
    json_t *as_saved = NULL;
    /* Through its text, so that logs and their saved result give the very same numbers. */
    if (result_has_data(run)) {
        Buf text = {0};
        json_write(&text, run, true);
        as_saved = json_loadb(text.at, text.size, JSON_ALLOW_NUL, NULL);
        buf_free(&text);
    } else if (session->status != EXIT_ERROR) {
        session_fail(session, operand, 0, "no-logs", "");
    }
    json_decref(run);
    return as_saved;
}

static void finish(Session *session, json_t *result) {
    if (result)
        output_result(session, result);
    else
        session_fail(session, NULL, 0, "nothing-in-common", "");
    json_decref(result);
}

/* A saved run may come from another comparison, whose rate then goes. */
static void put_rate(json_t *run, double rate) {
    json_object_del(run, "rate");
    put_number(run, "rate", rate);
}

void command_compare(Session *session) {
    json_t *a = load_operand(session, session->options.operands.at[0]);
    json_t *b = load_operand(session, session->options.operands.at[1]);
    if (a && b) {
        put_rate(a, session->options.rates[0]);
        put_rate(b, session->options.rates[1]);
        finish(session, result_of_compare(&session->method, &session->words, a, b));
    }
    json_decref(a);
    json_decref(b);
}

/* Reads [CORES=]RUN into `runs`, fewest cores first. */
static void add_counted_run(Session *session, json_t *runs, const char *operand) {
    enum { MOST_CORES = 1000000 };
    Str path = str(operand), count = str_field(&path, '=');
    bool is_counted =
        path.size && str_all_digits(count) && (access(operand, F_OK) != 0 || access(path.at, F_OK) == 0);
    json_t *run = load_operand(session, is_counted ? path.at : operand);
    double cores =
        is_counted ? number_of(count) : known_or(result_metric(run, "cores"), get_number(run, "cores"));
    size_t place = 0;
    while (get_number(json_array_get(runs, place), "cores") < cores)
        place++;
    if (!run)
        return;
    if (!(cores >= 1 && cores <= MOST_CORES)) {
        session_fail(session, operand, 0, is_counted ? "bad-count" : "no-core-count",
                     is_counted ? str_copy(session->arena, count) : operand);
    } else if (get_number(json_array_get(runs, place), "cores") == cores) {
        session_fail(session, operand, 0, "same-core-count", str_format(session->arena, "%g", cores));
    } else {
        put_number(run, "cores", cores);
        json_array_insert(runs, place, run);
    }
    json_decref(run);
}

void command_scale(Session *session) {
    json_t *runs = json_array();
    VEC_EACH(i, session->options.operands)
        add_counted_run(session, runs, session->options.operands.at[i]);
    if (json_array_size(runs) > 1)
        finish(session, result_of_scale(&session->method, &session->words, runs));
    json_decref(runs);
}
