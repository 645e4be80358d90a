/* The quick writer of JSON lines gives jansson's bytes. */
#include "support/batch.h"
#include "support/logs.h"
#include "support/test.h"

#include <stdlib.h>

static void assert_as_jansson(json_t *value) {
    json_t *document = json_pack("{s[o]}", "key", value);
    char *expected = str_format(test_arena(), "%200s", "");
    size_t size = json_dumpb(document, expected, 200, JSON_COMPACT | JSON_REAL_PRECISION(15));
    Buf text = {0};
    json_write(&text, document, true);
    if (!str_equal(str_head(buf_str(&text), text.size - 1), (Str){expected, size}))
        ck_abort_msg("%s is not %.*s", buf_text(&text), (int)size, expected);
    buf_free(&text);
    json_decref(document);
}

TEST(numbers_are_written_as_jansson_does) {
    static const double EDGES[] = {
        0, 1e-3, 0.1, 0.37, 1, 100, 1e13, 1e14, 1e15, 1e300, 99999999999999.95, 1e13 + 0.25};
    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        assert_as_jansson(json_real(EDGES[i]));
        assert_as_jansson(json_real(-nextafter(EDGES[i], 0)));
    }
    assert_as_jansson(json_integer(INT64_MIN));
    assert_as_jansson(json_integer(0));
    uint64_t seed = 1;
    for (int i = 0; i < 30000; i++) {
        double digits = (double)random_below(&seed, 1 << 30) + 1;
        assert_as_jansson(json_real(digits / pow(10, (double)random_below(&seed, 14))));
        assert_as_jansson(json_real(1e9 * digits / pow(7, (double)random_below(&seed, 26))));
        assert_as_jansson(json_real(ldexp(digits, (int)random_below(&seed, 50) - 40)));
    }
}

TEST(a_character_is_escaped_wherever_it_stands) {
    enum { LONGEST = 40 };
    for (char c = 0; c < 0x7f; c++) {
        for (size_t size = 1; size <= LONGEST; size++) {
            char text[LONGEST + sizeof "≤"];
            memset(text, 'a', size);
            memcpy(text + size, "≤", sizeof "≤");
            text[(size_t)c * 7 % size] = c;
            assert_as_jansson(json_stringn(text, size));
            assert_as_jansson(json_stringn(text, size + strlen("≤")));
        }
    }
    for (size_t size = 1; size <= LONGEST; size++) {
        for (size_t at = 0; at < size; at++) {
            char text[LONGEST];
            memset(text, 'a', size);
            text[at] = '"';
            assert_as_jansson(json_stringn(text, size));
        }
    }
}

TEST(a_batch_line_has_the_metrics_of_the_whole_result) {
    const char *folder = "testdata/examples/dram";
    json_t *brief = get(json_array_get(lines_of(RUN("batch", folder).out), 0), "metrics");
    json_t *whole = get(json_of(RUN("-f", "json", folder)), "metrics");
    ck_assert_uint_gt(json_object_size(brief), 20);
    const char *name = NULL;
    json_t *metric = NULL;
    json_object_foreach(brief, name, metric) {
        json_object_del(get(whole, name), "derivation");
        json_object_del(get(whole, name), "second");
        ck_assert_msg(json_equal(metric, get(whole, name)), "%s differs", name);
    }
}

TEST_EACH(a_batch_line_has_the_findings_of_the_whole_result, 2) {
    const char *folder = row ? "testdata/examples/dram" : "testdata/examples/dram/perf.stat.txt";
    json_t *brief = get(json_array_get(lines_of(RUN("batch", folder).out), 0), "findings");
    json_t *whole = get(json_of(RUN("-f", "json", folder)), "findings");
    ck_assert_uint_gt(json_array_size(brief), 5);
    ck_assert_uint_eq(json_array_size(brief), json_array_size(whole));
    JSON_EACH(finding, brief) {
        json_t *full = list_find(whole, "id", get_text(finding, "id"));
        JSON_EACH(figure, get(full, "evidence")) {
            json_object_del(figure, "derivation");
            json_object_del(figure, "second");
        }
        bool was_judged = !text_is(full, "status", "inactive") && !text_is(full, "status", "skipped");
        ck_assert(was_judged == (get(finding, "evidence") != NULL));
        ck_assert_uint_eq(get_count(finding, "missing"), get_count(full, "missing"));
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach(finding, key, member)
            ck_assert_msg(json_equal(member, get(full, key)), "%s of %s differs", key,
                          get_text(finding, "id"));
    }
}
