/* `tdcheck capture`: joins the parts of the script in src/cli/capture, and fills in its blanks. */
#include "base/assets.h"
#include "base/shell.h"
#include "cli/session.h"
#include "records/secrets.h"

enum { USUAL_SECONDS = 10, MOST_SECONDS = 3600, MOST_REPEATS = 1000, LARGEST_PID = 1 << 22 };

/* What follows head.sh. The last runs the others. */
static const char *const PARTS[] = {
    "src/cli/capture/manifest.sh", "src/cli/capture/privacy.sh", "src/cli/capture/secrets.sh",
    "src/cli/capture/limits.sh",   "src/cli/capture/machine.sh", "src/cli/capture/processes.sh",
    "src/cli/capture/settings.sh", "src/cli/capture/names.sh",   "src/cli/capture/perf.sh",
    "src/cli/capture/devkit.sh",   "src/cli/capture/main.sh",
};

/* The id of the message that says what is wrong with the options, or NULL. */
static const char *find_mistake(const Options *options) {
    bool has_command = options->operands.count > 0;
    bool has_pid = options->pid > 0;
    if (!has_command && !has_pid && !options->all)
        return "capture-no-target";
    if ((has_command && has_pid) || (options->all && (has_command || has_pid)))
        return "capture-two-targets";
    if (options->seconds > MOST_SECONDS || options->repeat > MOST_REPEATS || options->pid > LARGEST_PID)
        return "capture-too-much";
    return NULL;
}

static void add_command(Buf *script, const Options *options) {
    buf_puts(script, "set --");
    if (options->seconds > 0)
        buf_printf(script, " timeout %.0f", options->seconds);
    /* A profiler would take a leading setting for the program's name. */
    Str first = str(options->operands.at[0]);
    if (str_index(first, '=') < str_index(first, '/'))
        buf_puts(script, " env");
    VEC_EACH(i, options->operands) {
        buf_putc(script, ' ');
        shell_quote(script, str(options->operands.at[i]));
    }
}

static void add_target(Buf *script, const Options *options) {
    if (options->pid > 0)
        buf_printf(script, "target=pid pid=%.0f", options->pid);
    else
        buf_printf(script, "target=%s pid=''", options->all ? "all" : "command");
    double seconds = options->seconds > 0 ? options->seconds : USUAL_SECONDS;
    buf_printf(script, " seconds=%.0f repeat=%.0f\n", seconds, fmax(options->repeat, 1));
    if (options->operands.count)
        add_command(script, options);
    else
        buf_puts(script, "set -- sleep \"$seconds\"");
}

/* The script asks for cycles and instructions itself, even where they cannot be counted. */
static void add_events(Buf *script, const Chip *chip) {
    const char *separator = "";
    for (Str rest = str(chip->events); rest.size;) {
        Str event = str_field(&rest, ',');
        if (str_among_nocase(event, "cycles instructions"))
            continue;
        buf_printf(script, "%s%.*s", separator, STR_ARGS(event));
        separator = " ";
    }
}

/* What follows the patterns of one branch of the script's `case`. */
static void add_choice(Buf *script, const Chip *chip) {
    buf_puts(script, ") tools='");
    TEXTS_EACH(tool, chip->tools)
        buf_printf(script, "%s%s", tool == chip->tools ? "" : " ", *tool);
    buf_puts(script, "' events='");
    add_events(script, chip);
    buf_puts(script, "' ;;");
}

/* A pattern that an earlier branch has would never be reached. */
static void add_branches(Buf *script, const Chip *chip, TextList patterns) {
    TEXTS_EACH(pattern, patterns) {
        Buf branch = {0};
        buf_printf(&branch, "    %s)", *pattern);
        if (!strstr(buf_text(script), buf_text(&branch))) {
            buf_printf(script, "    %s", *pattern);
            add_choice(script, chip);
            buf_putc(script, '\n');
        }
        buf_free(&branch);
    }
}

/* The script looks up the chip that it finds, unless --cpu names one. */
static void add_chips(Buf *script, const Method *method) {
    const Chips *chips = &method->catalog->chips;
    if (!method->chip) {
        VEC_EACH(i, *chips)
            add_branches(script, &chips->at[i], chips->at[i].cpuids);
        for (size_t i = 0; i < MAKER_COUNT; i++)
            add_branches(script, &MAKERS[i], MAKERS[i].vendor_ids);
        add_branches(script, chip_of_maker("x86"), ARGS("x86-*"));
    }
    buf_puts(script, "    *");
    add_choice(script, method->chip ? method->chip : chip_of_maker("any"));
}

static void add_secrets(Buf *script) {
    buf_printf(script, "secret_endings='%s'\n", SECRET_ENDINGS);
    buf_printf(script, "harmless_endings='%s'\n", HARMLESS_ENDINGS);
    buf_printf(script, "harmless_starts='%s'\n", HARMLESS_STARTS);
    buf_puts(script, "password_options='");
    for (size_t i = 0; i < PASSWORD_OPTION_COUNT; i++) {
        const PasswordOption *option = &PASSWORD_OPTIONS[i];
        buf_puts(script, "\n   ");
        for (Str programs = str(option->programs); programs.size;) {
            Str program = str_word(&programs);
            buf_printf(script, " %.*s,%s,%s", STR_ARGS(program), option->option, option->form);
        }
    }
    buf_putc(script, '\'');
}

/* Copies the script up to its next blank, which is `name`, and passes over that. */
static void copy_up_to(Buf *script, Str *rest, const char *name) {
    size_t start = str_find(*rest, name);
    buf_add(script, str_head(*rest, start));
    *rest = str_from(*rest, start + strlen(name));
}

void command_capture(Session *session) {
    const char *mistake = find_mistake(&session->options);
    if (mistake) {
        session_fail(session, "capture", 0, mistake, "");
        return;
    }
    Buf script = {0};
    Str rest = str(asset_text("src/cli/capture/head.sh"));
    copy_up_to(&script, &rest, "@TARGET@");
    add_target(&script, &session->options);
    copy_up_to(&script, &rest, "@CHIPS@");
    add_chips(&script, &session->method);
    copy_up_to(&script, &rest, "@SECRETS@");
    add_secrets(&script);
    buf_add(&script, rest);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        buf_printf(&script, "\n%s", asset_text(PARTS[i]));
    output_text(session, buf_str(&script));
    buf_free(&script);
}
