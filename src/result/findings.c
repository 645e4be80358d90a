/* A rule's outcome, in words and with its evidence. */
#include "base/json_line.h"
#include "result/line.h"

void print_evidence(Buf *out, const Writer *writer, const Evidence *evidence) {
    const char *const SIDES[SIDE_COUNT] = {"", "A ", "B ", SIDE_PREFIXES[SIDE_PREVIOUS]};
    double number = evidence->value.number;
    if (evidence->symbol) {
        buf_puts(out, SIDES[evidence->side]);
        buf_puts(out, figure_title(writer->words, writer->method->ruleset, evidence->symbol->name));
        buf_putc(out, ' ');
        quantity_print(out, number, symbol_unit(evidence->symbol));
    } else if (fabs(number) >= 1e6) {
        quantity_print(out, number, "count");
    } else if (number > 0 && number < 1000 && number == trunc(number)) {
        number_print(out, number, 0); /* as below, in a tenth of the time */
    } else {
        buf_printf(out, "%g", number);
    }
}

static const char *sign_of(const Step *step) {
    bool is_loose = step->relation[1] == '=' && strchr("<>", *step->relation);
    if (!is_loose)
        return step->relation;
    bool is_greater = *step->relation == '>';
    if (step->right.symbol && step->left.value.number != step->right.value.number)
        return is_greater ? ">" : "<";
    return is_greater ? "≥" : "≤";
}

void print_step(Buf *out, const Writer *writer, const Step *step) {
    print_evidence(out, writer, &step->left);
    buf_putc(out, ' ');
    buf_puts(out, sign_of(step));
    buf_putc(out, ' ');
    print_evidence(out, writer, &step->right);
}

bool can_capture(const Writer *writer, const Symbol *metric) {
    return metric->capture && !chip_lacks(writer->chip, metric);
}

bool can_settle(const Writer *writer, Env *env, const Rule *rule) {
    const Expr *parts[] = {rule->when, rule->agree};
    for (size_t i = 0; i < COUNT_OF(parts) && writer->chip && writer->chip->lacks; i++) {
        Trace trace = {0};
        trace_expr(env, parts[i], &trace);
        bool is_possible = !trace.missing.count;
        VEC_EACH(j, trace.missing)
            is_possible =
                is_possible || can_capture(writer, trace.missing.at[j]) || !trace.missing.at[j]->capture;
        if (!is_possible)
            return false;
    }
    return true;
}

static void add_sentence(Writer *writer, Env *env, const char *prefix, const char *id, const char *suffix,
                         const char *argument) {
    const char *text = words_find(writer->words, prefix, id, suffix);
    if (text)
        words_add_sentence(&writer->text, writer->words, text, env, ARGS(argument));
}

/* The comparisons that decided, or failing those the values that were read, or the expression itself. */
static const char *reasons(const Writer *writer, const Rule *rule, const Trace *trace) {
    Buf text = {0};
    for (size_t i = 0; i < (trace->steps.count ? trace->steps.count : trace->evidence.count); i++) {
        buf_puts(&text, i ? word(writer->words, "between.items") : "");
        if (trace->steps.count)
            print_step(&text, writer, &trace->steps.at[i]);
        else
            print_evidence(&text, writer, &trace->evidence.at[i]);
    }
    if (!text.size)
        buf_puts(&text, rule->condition);
    return buf_finish(&text, writer->arena);
}

static void word_skipped(Writer *writer, Env *env, const Rule *rule, const Trace *trace) {
    Buf names = {0};
    VEC_EACH(i, trace->missing)
        buf_join(&names, word(writer->words, "between.items"),
                 figure_title(writer->words, env->ruleset, trace->missing.at[i]->name));
    const char *why = names.size ? "needs" : "undefined";
    if (env->outcomes[rule->index].same_source)
        why = "same-source";
    add_sentence(writer, env, "status.", why, "", buf_text(&names));
    buf_free(&names);
    if (!can_settle(writer, env, rule))
        add_sentence(writer, env, "status.", "not-on-chip", "", "");
}

static void word_inactive(Writer *writer, Env *env, const Rule *rule, const Trace *trace) {
    bool has_figures = trace->steps.count || trace->evidence.count;
    if (!has_figures && words_find(writer->words, "finding.", rule->id, ".inactive"))
        add_sentence(writer, env, "finding.", rule->id, ".inactive", "");
    else
        add_sentence(writer, env, "status.", "no-premise", "", reasons(writer, rule, trace));
}

static const char *agreement_suffix(Status status) {
    if (status == STATUS_AGREE)
        return ".agree";
    return status == STATUS_CONFLICT ? ".conflict" : ".unclear";
}

static void word_outcome(Writer *writer, Env *env, const Rule *rule, const Trace *trace) {
    Status status = rule_status(env, rule);
    Env *judged = env->outcomes[rule->index].env;
    const char *own = rule_fired(env, rule) ? words_pick(writer->words, get(rule->json, "message")) : NULL;
    if (own) {
        words_add_sentence(&writer->text, writer->words, own, judged, NULL);
    } else if (words_find(writer->words, "finding.", rule->id, "")) {
        add_sentence(writer, judged, "finding.", rule->id, "", "");
        add_sentence(writer, judged, "finding.", rule->id, agreement_suffix(status), "");
    } else {
        add_sentence(writer, env, "status.", rule->graded ? "severe" : "holds", "",
                     reasons(writer, rule, trace));
    }
    VEC_EACH(i, rule->remarks)
        if (remark_applies(env, rule, rule->remarks.at[i]))
            add_sentence(writer, env, "remark.", rule->remarks.at[i]->id, "", "");
}

static const char *name_of_evidence(const Writer *writer, const Evidence *evidence) {
    if (evidence->side == SIDE_SELF)
        return evidence->symbol->name;
    return str_format(writer->arena, "%s%s", SIDE_PREFIXES[evidence->side], evidence->symbol->name);
}

void put_evidence(Writer *writer, json_t *list, Env *env, const Trace *trace) {
    VEC_EACH(i, trace->evidence) {
        const Evidence *evidence = &trace->evidence.at[i];
        json_t *item = add_object(list);
        put_text(item, "metric", name_of_evidence(writer, evidence));
        put_figure(writer, item, env, evidence);
    }
}

/* Valid until the writer's text is next used. */
static const char *message_of(Writer *writer, Env *env, const Rule *rule, const Trace *trace) {
    Status status = rule_status(env, rule);
    writer->text.size = 0;
    if (status == STATUS_SKIPPED)
        word_skipped(writer, env, rule, trace);
    else if (status == STATUS_INACTIVE)
        word_inactive(writer, env, rule, trace);
    else
        word_outcome(writer, env, rule, trace);
    return buf_text(&writer->text);
}

json_t *add_finding(Writer *writer, json_t *findings, Env *env, const Rule *rule) {
    Status status = rule_status(env, rule);
    if (status == STATUS_QUIET)
        return NULL;
    json_t *finding = add_object(findings);
    put_text(finding, "id", rule->id);
    put_text(finding, "status", STATUS_NAMES[status]);
    put_text(finding, "severity", SEVERITY_NAMES[rule_severity(env, rule)]);
    if (status >= STATUS_INACTIVE && writer->method->skips_quotes)
        return finding;

    Trace trace = rule_trace(env, rule);
    put_text(finding, "message", message_of(writer, env, rule, &trace));
    if (status < STATUS_INACTIVE || !writer->brief)
        put_evidence(writer, put_array(finding, "evidence"), env->outcomes[rule->index].env, &trace);
    json_t *list = status == STATUS_SKIPPED && trace.missing.count ? put_array(finding, "missing") : NULL;
    for (size_t i = 0; list && i < trace.missing.count; i++)
        add_text(list, trace.missing.at[i]->name);
    return finding;
}

void put_findings(Writer *writer, json_t *result, Env *env, RuleUse use) {
    json_t *findings = put_array(result, "findings");
    json_t *quiet = writer->brief ? NULL : put_array(result, "quiet");
    VEC_EACH(i, env->ruleset->rules) {
        const Rule *rule = env->ruleset->rules.at[i];
        if (rule->ignored || !(rule->uses & use))
            continue;
        if (!add_finding(writer, findings, env, rule) && quiet)
            add_text(quiet, rule->id);
    }
}

static void line_evidence(const Writer *writer, Buf *out, const Trace *trace) {
    line_key(out, "evidence");
    buf_putc(out, '[');
    VEC_EACH(i, trace->evidence) {
        line_separate(out);
        buf_putc(out, '{');
        line_text(out, "metric", name_of_evidence(writer, &trace->evidence.at[i]));
        line_figure(out, &trace->evidence.at[i].value);
        buf_putc(out, '}');
    }
    buf_putc(out, ']');
}

static void line_missing(Buf *out, const Trace *trace) {
    line_key(out, "missing");
    buf_putc(out, '[');
    VEC_EACH(i, trace->missing) {
        line_separate(out);
        line_add_text(out, trace->missing.at[i]->name);
    }
    buf_putc(out, ']');
}

static void line_finding(Writer *writer, Buf *out, Env *env, const Rule *rule, Severity severity) {
    Status status = rule_status(env, rule);
    Trace trace = rule_trace(env, rule);
    line_separate(out);
    buf_putc(out, '{');
    line_text(out, "id", rule->id);
    line_text(out, "status", STATUS_NAMES[status]);
    line_text(out, "severity", SEVERITY_NAMES[severity]);
    line_text(out, "message", message_of(writer, env, rule, &trace));
    if (status < STATUS_INACTIVE)
        line_evidence(writer, out, &trace);
    if (status == STATUS_SKIPPED && trace.missing.count)
        line_missing(out, &trace);
    buf_putc(out, '}');
}

int line_findings(Writer *writer, Buf *out, Env *env) {
    int worst = -1;
    line_key(out, "findings");
    buf_putc(out, '[');
    VEC_EACH(i, env->ruleset->rules) {
        const Rule *rule = env->ruleset->rules.at[i];
        if (rule->ignored || !(rule->uses & FOR_RUN) || rule_status(env, rule) == STATUS_QUIET)
            continue;
        Severity severity = rule_severity(env, rule);
        line_finding(writer, out, env, rule, severity);
        if (rule_fired(env, rule) && (int)severity > worst)
            worst = (int)severity;
    }
    buf_putc(out, ']');
    return worst;
}
