/* The wording is complete, in every language. */
#include "base/assets.h"
#include "engine/words.h"
#include "support/command.h"
#include "support/logs.h"
#include "support/test.h"

#include <glob.h>
#include <stdlib.h>

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The {names} and [[optional parts]] of a text, sorted. */
static const char *blanks_of(const char *text) {
    VEC(const char *) names = {0};
    for (const char *at = text; (at = strpbrk(at, "{[")); at++)
        if (*at == '{' || at[1] == '[')
            *VEC_ADD(test_arena(), names) =
                *at == '[' ? "[[" : str_copy(test_arena(), (Str){at + 1, strcspn(at, "}") - 1});
    VEC_SORT(names, by_text);
    Buf joined = {0};
    VEC_EACH(i, names)
        buf_join(&joined, " ", names.at[i]);
    return buf_finish(&joined, test_arena());
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (Str rest = str(text); rest.size;)
        count += is_letter(str_at(str_word(&rest), 0));
    return count;
}

TEST(every_message_has_a_translation_with_the_same_blanks) {
    glob_t files;
    ck_assert(glob("rules/en/*/*.json", 0, NULL, &files) == 0);
    ck_assert(glob("rules/en/*/*/*.json", GLOB_APPEND, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        json_t *english = json_load_file(files.gl_pathv[i], 0, NULL), *text = NULL;
        json_t *chinese = json_load_file(
            str_format(test_arena(), "rules/zh/%s", files.gl_pathv[i] + strlen("rules/en/")), 0, NULL);
        const char *key = NULL;
        json_object_foreach(english, key, text) {
            ck_assert_msg(get(chinese, key), "%s has no translation", key);
            if (!json_is_string(text))
                continue;
            ck_assert_msg(same_text(blanks_of(get_text(chinese, key)), blanks_of(json_string_value(text))),
                          "%s has other blanks", key);
            ck_assert_msg(count_words(json_string_value(text)) < 4 || !json_equal(text, get(chinese, key)),
                          "%s is still English", key);
        }
        json_object_foreach(chinese, key, text)
            ck_assert_msg(get(english, key), "%s is only in Chinese", key);
        json_decref(english);
        json_decref(chinese);
    }
    globfree(&files);
}

static void assert_worded(const Words *words, const char *prefix, const char *id, const char *suffix) {
    ck_assert_msg(words_find(words, prefix, id, suffix), "no wording for %s%s%s", prefix, id, suffix);
}

static void assert_cause_worded(const Words *words, const CauseRule *rule) {
    if (rule->is_verdict) {
        assert_worded(words, "verdict.", rule->id, "");
        assert_worded(words, "verdict.", rule->id, ".summary");
        assert_worded(words, "about.verdict.", rule->id, "");
    } else {
        assert_worded(words, "cause.", rule->id, ".title");
        assert_worded(words, "cause.", rule->id, ".help");
    }
    VEC_EACH(i, rule->costs) {
        const char *variant = get_text(rule->costs.at[i].json, "say");
        if (variant || !rule->is_verdict)
            assert_worded(words, "cause.", rule->id, variant ? str_format(test_arena(), ".%s", variant) : "");
    }
}

/* The texts of the files that match. Fails where two of them have one key. */
static json_t *texts_in(const char *language, const char *folders) {
    json_t *texts = json_object();
    glob_t files = {0};
    for (Str rest = str(folders); rest.size;) {
        Str folder = str_word(&rest);
        const char *pattern = str_format(test_arena(), "rules/%s/%.*s*.json", language, STR_ARGS(folder));
        ck_assert(glob(pattern, files.gl_pathc ? GLOB_APPEND : 0, NULL, &files) == 0);
    }
    for (size_t i = 0; i < files.gl_pathc; i++) {
        json_t *file = json_load_file(files.gl_pathv[i], 0, NULL);
        const char *key = NULL;
        json_t *text = NULL;
        json_object_foreach(file, key, text) {
            ck_assert_msg(!get(texts, key), "%s stands in %s and in another file", key, files.gl_pathv[i]);
            json_object_set(texts, key, text);
        }
        json_decref(file);
    }
    globfree(&files);
    return texts;
}

static void assert_blanks_are_known(const Ruleset *ruleset, json_t *texts) {
    const char *key = NULL;
    json_t *text = NULL;
    json_object_foreach(texts, key, text) {
        for (Str rest = str(blanks_of(str(json_string_value(text)).at)); rest.size;) {
            Str name = str_word(&rest);
            take_side(&name);
            ck_assert_msg(str_all_digits(name) || str_is_nocase(name, "[[") || ruleset_symbol(ruleset, name),
                          "%s quotes %.*s", key, STR_ARGS(name));
        }
    }
}

TEST(all_that_the_rules_name_has_its_wording) {
    static const char *const PREFIXES[LIST_COUNT] = {
        [LIST_REMARKS] = "remark.",    [LIST_CONFIDENCE] = "confidence.",
        [LIST_LIMITS] = "confidence.", [LIST_NOTES] = "note.",
        [LIST_ADVICE] = "advice.",     [LIST_CAPTURES] = "next.",
        [LIST_OUTCOMES] = "compare.",  [LIST_CAUSE_CONFIDENCE] = "confidence."};
    Ruleset *ruleset = ruleset_load(NULL, 0, &(RuleError){0});
    Words words = {.language = "en"};
    VEC_EACH(i, ruleset->causes)
        assert_cause_worded(&words, &ruleset->causes.at[i]);
    VEC_EACH(i, ruleset->playbooks)
        for (const char *const *part = ARGS(".title", ".change", ".confirm"); *part; part++)
            assert_worded(&words, "playbook.", ruleset->playbooks.at[i].id, *part);
    VEC_EACH(i, ruleset->rules) {
        if (ruleset->rules.at[i]->graded)
            continue;
        assert_worded(&words, "finding.", ruleset->rules.at[i]->id, "");
        assert_worded(&words, "title.", ruleset->rules.at[i]->id, "");
    }
    VEC_EACH(i, ruleset->metrics)
        assert_worded(&words, "metric.", ruleset->metrics.at[i]->name, "");
    for (ListName list = 0; list < LIST_COUNT; list++)
        VEC_EACH(i, ruleset->lists[list]) {
            const Clause *clause = &ruleset->lists[list].at[i];
            if (list != LIST_CAPTURES || clause->command)
                assert_worded(&words, PREFIXES[list], clause->id, "");
        }
    json_t *texts = texts_in("en", "*/ cli/help/ diagnose/playbooks/");
    assert_blanks_are_known(ruleset, texts);
    json_decref(texts);
    ruleset_free(ruleset);
}

TEST(the_language_changes_no_id_key_or_number) {
    json_t *english = json_of(RUN("-f", "json", "testdata/examples/conflict"));
    json_t *chinese = json_of(RUN("-f", "json", "--lang", "zh", "testdata/examples/conflict"));
    const char *name = NULL;
    json_t *metric = NULL;
    json_object_foreach(get(english, "metrics"), name, metric) {
        json_object_del(get(metric, "derivation"), "text");
        json_object_del(get(get(get(chinese, "metrics"), name), "derivation"), "text");
    }
    ck_assert(json_equal(get(english, "metrics"), get(chinese, "metrics")));
    JSON_EACH(finding, get(english, "findings")) {
        json_t *twin = json_array_get(get(chinese, "findings"), finding_index);
        ck_assert(text_is(twin, "id", get_text(finding, "id")) &&
                  text_is(twin, "status", get_text(finding, "status")));
        ck_assert(!text_is(twin, "message", get_text(finding, "message")));
    }
}

TEST(explain_says_which_numbers_are_published) {
    assert_contains(RUN("explain", "topdown.memory").out, "The published method");
    assert_contains(RUN("explain", "cross.ipc").out, "A default of tdcheck's");
    const char *rules = scratch_file(
        "rules.json", "{\"format\": 1, \"rules\": [{\"id\": \"cross.load\", \"when\": \"mix.load > 50\"}]}");
    Ran ran = RUN("explain", "--rules", rules, "cross.load");
    assert_contains(ran.out, "mix.load > 50");
    assert_contains(ran.out, "Your rule file");
}

TEST_EACH(each_text_stands_once_and_is_compiled_as_its_file_has_it, 2) {
    Words words = {.language = row ? "zh" : "en"};
    json_t *texts = texts_in(words.language, "*/ */*/");
    const char *key = NULL;
    json_t *text = NULL;
    json_object_foreach(texts, key, text)
        if (json_is_string(text))
            ck_assert_pstr_eq(words_find(&words, "", key, ""), json_string_value(text));
    ck_assert_ptr_null(words_find(&words, "no.", "such", ".key"));
    json_decref(texts);
}

TEST(each_rule_file_is_compiled_as_it_is_written) {
    glob_t files;
    ck_assert(glob("rules/{measure,diagnose,diagnose/*,compare,cli}/*.json", GLOB_BRACE, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        if (str_among_nocase(str_basename(str(files.gl_pathv[i])),
                             "chips.json events.json names.json rows.json"))
            continue; /* these become C tables */
        json_t *compiled = asset_json(files.gl_pathv[i]);
        json_t *written = json_load_file(files.gl_pathv[i], 0, NULL);
        ck_assert_msg(json_equal(compiled, written), "%s differs", files.gl_pathv[i]);
        json_decref(compiled);
        json_decref(written);
    }
    globfree(&files);
}
