/*
 * A flame graph in SVG, as flamegraph.pl, inferno and their kin draw it. Each frame is a title, such as
 * "parse (1,204 samples, 3.10%)", beside a rectangle. No entity is expanded and nothing is fetched.
 */
#include "base/library.h"
#include "boxes.h"

#include <expat.h>

#define EXPAT_FUNCTIONS(EACH) \
    EACH(XML_Parse) \
    EACH(XML_ParserCreate) \
    EACH(XML_ParserFree) \
    EACH(XML_SetCharacterDataHandler) \
    EACH(XML_SetElementHandler) \
    EACH(XML_SetParamEntityParsing) \
    EACH(XML_SetStartDoctypeDeclHandler) \
    EACH(XML_SetUserData) \
    EACH(XML_StopParser)
typedef LIBRARY_OF(EXPAT_FUNCTIONS) Expat;
LIBRARY_LOADER(Expat, expat_load, "libexpat.so.1", EXPAT_FUNCTIONS)

enum {
    MOST_NESTING = 64,
    LONGEST_TITLE = 8192,
    MOST_UNPARSED = 1 << 20, /* of one tag or comment, which expat would gather without end */
};

static const char TITLE[] = "^\\s*(?<name>.*?) ?\\((?<count>\\d[\\d,. ']*?) ?(?<unit>[a-z][\\w -]*)?,"
                            " [\\d.]+%(?:; [^()]*)?\\)\\s*$";

typedef struct {
    Scan *scan;
    const Expat *expat; /* this and `xml` are NULL outside a drawing */
    XML_Parser xml;
    size_t nesting, unparsed;
    bool is_foreign, has_ended, is_lost;
    uint64_t damaged_line;

    bool in_heading;
    Buf heading; /* the texts before the first box */
    bool in_title;
    Buf title;
    Box box; /* of the current group; its width is 0 until the rectangle comes */

    Profile *profile;
    Boxes boxes;
} Flame;

static bool counts_time(Str unit) {
    return !unit.size || str_among_nocase(unit, "samples sample cycles ns us ms s nanoseconds microseconds "
                                                "milliseconds seconds ticks counts");
}

static Str event_of(const Flame *flame, Str unit) {
    Str heading = buf_str(&flame->heading);
    if (!counts_time(unit))
        return unit;
    if (str_has_nocase(heading, "off-cpu") || str_has_nocase(heading, "off cpu") ||
        str_has_nocase(heading, "offcpu"))
        return str(EVENT_OFF_CPU);
    if (str_has_nocase(heading, "wall-clock") || str_has_nocase(heading, "wall clock") ||
        str_has_nocase(heading, "wall time"))
        return str(EVENT_WALL_CLOCK);
    return str("");
}

static void add_box(Flame *flame) {
    Scan *scan = flame->scan;
    Str title = buf_str(&flame->title);
    if (!(flame->box.width > 0) || !title.size)
        return;
    Str digits = matcher_find(scan->matcher, TITLE, title) ? scan_group(scan, "count") : str("");
    Number count;
    if (!number_take_grouped(&digits, '.', &count) || !is_known(flame->box.x + flame->box.y)) {
        flame->damaged_line = flame->damaged_line ? flame->damaged_line : scan->line;
        return;
    }
    if (!flame->profile) {
        Str unit = scan_group(scan, "unit");
        flame->profile = stacks_open(scan, "flame-graph", event_of(flame, unit));
        flame->profile->waits.dumps = MISSING;
        flame->profile->samples = str_starts_nocase(unit, "sample") ? 0 : MISSING;
    }
    Calls *calls = flame->profile->calls;
    Str percent = str_from(title, str_last_index(title, ',') + 1);
    if (!has_room_for(flame->boxes.count, number_of(str_field(&percent, '%')))) {
        calls->thinned = true;
        return;
    }
    Box box = flame->box;
    box.count = count.value;
    box.frame = labelled_frame(flame->profile, scan_group(scan, "name"));
    if (!calls->frames.at[box.frame].origin)
        calls->frames.at[box.frame].origin = origin_new(flame->profile->capture, scan->line, title);
    *VEC_ADD(scan->log->arena, flame->boxes) = box;
}

static double attribute(const XML_Char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (same_text(attributes[0], name))
            return number_of(str(attributes[1]));
    return MISSING;
}

static void start_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    Flame *flame = context;
    flame->unparsed = 0;
    flame->is_foreign = !flame->nesting && !same_text(name, "svg");
    if (flame->is_foreign || ++flame->nesting > MOST_NESTING) {
        flame->expat->XML_StopParser(flame->xml, XML_FALSE);
    } else if (same_text(name, "g") || same_text(name, "a")) {
        flame->title.size = 0;
        flame->box.width = 0;
    } else if (same_text(name, "title")) {
        flame->in_title = true;
        flame->title.size = 0;
    } else if (same_text(name, "text")) {
        flame->in_heading = !flame->profile && !flame->title.size;
    } else if (same_text(name, "rect")) {
        /* inferno also gives the place in samples, which is exact. */
        flame->box.x = known_or(attribute(attributes, "fg:x"), attribute(attributes, "x"));
        flame->box.width = known_or(attribute(attributes, "fg:w"), attribute(attributes, "width"));
        flame->box.y = attribute(attributes, "y");
    }
}

static void end_element(void *context, const XML_Char *name) {
    Flame *flame = context;
    flame->in_title = flame->in_heading = false;
    flame->has_ended = flame->nesting <= 1;
    flame->nesting -= flame->nesting > 0;
    if (same_text(name, "g") || same_text(name, "a")) {
        add_box(flame);
        flame->title.size = 0;
    }
}

static void add_text(void *context, const XML_Char *text, int size) {
    Flame *flame = context;
    flame->unparsed = 0;
    if (flame->in_heading && flame->heading.size < LONGEST_TITLE)
        buf_add(&flame->heading, (Str){text, (size_t)size});
    if (flame->in_title && flame->title.size < LONGEST_TITLE)
        buf_add(&flame->title, (Str){text, (size_t)size});
}

/* Entities can only be declared in a document type's own subset. */
static void start_doctype(void *context, const XML_Char *name, const XML_Char *system, const XML_Char *public,
                          int has_subset) {
    (void)system;
    (void)public;
    Flame *flame = context;
    flame->is_foreign = !same_text(name, "svg");
    if (has_subset || flame->is_foreign)
        flame->expat->XML_StopParser(flame->xml, XML_FALSE);
}

static void restart(Flame *flame) {
    flame->expat->XML_ParserFree(flame->xml);
    flame->xml = flame->expat->XML_ParserCreate("UTF-8");
    if (!flame->xml)
        memory_exhausted();
    flame->expat->XML_SetUserData(flame->xml, flame);
    flame->expat->XML_SetParamEntityParsing(flame->xml, XML_PARAM_ENTITY_PARSING_NEVER);
    flame->expat->XML_SetStartDoctypeDeclHandler(flame->xml, start_doctype);
    flame->expat->XML_SetElementHandler(flame->xml, start_element, end_element);
    flame->expat->XML_SetCharacterDataHandler(flame->xml, add_text);
    flame->nesting = flame->unparsed = 0;
    flame->is_foreign = flame->has_ended = flame->is_lost = flame->in_title = false;
}

static void parse(Flame *flame, Str piece) {
    if (flame->is_lost || flame->has_ended)
        return;
    flame->unparsed += piece.size;
    bool is_read = flame->expat->XML_Parse(flame->xml, piece.at, (int)piece.size, XML_FALSE) == XML_STATUS_OK;
    flame->is_lost = !flame->has_ended && (!is_read || flame->unparsed > MOST_UNPARSED);
    if (flame->is_lost && !flame->damaged_line)
        flame->damaged_line = flame->scan->line;
}

/* XML allows no error. So that one costs only its own box, parsing starts afresh at the next group. */
static void parse_line(Flame *flame, Str line) {
    while (line.size && !flame->is_foreign) {
        size_t next = str_find(str_from(line, 1), "<g");
        Str piece = str_head(line, next == NOT_FOUND ? line.size : next + 1);
        if (flame->is_lost && str_starts_nocase(piece, "<g")) {
            restart(flame);
            parse(flame, str("<svg>"));
        }
        parse(flame, piece);
        line = str_from(line, piece.size);
    }
}

static void close_drawing(Scan *scan, Flame *flame) {
    Profile *profile = flame->profile;
    if (profile) {
        if (flame->damaged_line)
            log_fail(scan->log, flame->damaged_line, "bad-box", "");
        else if (!flame->has_ended)
            profile->capture->cut = origin_new(profile->capture, scan->line, str(""));
        boxes_nest(&flame->boxes, profile->calls, flame->damaged_line || !flame->has_ended);
        calls_sum(profile->calls);
        if (is_known(profile->samples))
            profile->samples = profile->calls->nodes.at[CALL_ROOT].total;
        finish_labelled(profile);
    } else if (flame->xml && !flame->is_foreign && !scan->log->unknown.id) {
        scan->log->unknown = (Problem){"no-boxes", "", 0};
    }
    if (flame->xml)
        flame->expat->XML_ParserFree(flame->xml);
    buf_free(&flame->title);
    buf_free(&flame->heading);
    *flame = (Flame){0};
}

static bool starts_drawing(Str line) {
    return str_starts_nocase(line, "<?xml") || str_starts_nocase(line, "<!doctype svg") ||
           str_starts_nocase(line, "<svg");
}

static bool open_drawing(Scan *scan, Flame *flame) {
    if (!starts_drawing(scan->text))
        return false;
    const char *reason = NULL;
    flame->expat = expat_load(&reason);
    if (!flame->expat) {
        log_fail(scan->log, scan->line, "no-library", reason);
        return false;
    }
    restart(flame);
    return true;
}

static bool take(Scan *scan, void *state) {
    Flame *flame = state;
    if (!flame->xml && !open_drawing(scan, flame))
        return false;
    if (flame->is_lost && *scan->text.at != '<')
        return false;
    flame->scan = scan;
    parse_line(flame, scan->text);
    parse(flame, str("\n"));
    bool is_ours = !flame->is_foreign;
    if (flame->has_ended || flame->is_foreign)
        close_drawing(scan, flame);
    return is_ours;
}

static void finish(Scan *scan, void *state) {
    close_drawing(scan, state);
}

const Parser FLAME_PARSER = {
    .name = "flame",
    .title = "flame graphs in SVG",
    .state_size = sizeof(Flame),
    .verbatim = true,
    .take = take,
    .finish = finish,
};
