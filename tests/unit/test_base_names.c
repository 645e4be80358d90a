/* Finding a name: in a list of words, a Map and an Index. */
#include "base/bytes.h"
#include "base/index.h"
#include "base/map.h"
#include "support/logs.h"
#include "support/test.h"

/* Of few letters, so that names often repeat or start alike. */
static const char *random_name(uint64_t *seed, size_t longest) {
    size_t size = 1 + random_below(seed, longest);
    char *name = arena_alloc(test_arena(), size + 1);
    for (size_t i = 0; i < size; i++)
        name[i] = "ab-"[random_below(seed, 3)];
    return name;
}

TEST(only_a_whole_word_is_among_a_list) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        const char *words[] = {random_name(&seed, 3), random_name(&seed, 3), random_name(&seed, 3), NULL};
        const char *list = str_format(test_arena(), "%s %s %s", words[0], words[1], words[2]);
        const char *name = random_name(&seed, 3);
        ck_assert_msg(str_among_nocase(str(name), list) == texts_have(words, name), "%s in %s", name, list);
    }
    ck_assert(str_among_nocase(str("MSec"), "ms msec"));
    ck_assert(!str_among_nocase(str("ms msec"), "ms msec"));
    ck_assert(!str_among_nocase(str(" msec"), "ms msec"));
    ck_assert(!str_among_nocase(str(""), "ms msec"));
}

static const char *text_at(const void *names, size_t place) {
    return ((TextList)names)[place];
}

static size_t last_place(TextList names, size_t count, const char *name) {
    for (size_t place = count; place-- > 0;)
        if (same_text(names[place], name))
            return place;
    return NOT_FOUND;
}

TEST(a_map_and_an_index_find_the_last_place_of_a_name_as_they_grow) {
    enum { COUNT = 1200 };
    const char *names[COUNT];
    Indexed list = {.list = (const void *)names, .name_at = text_at};
    Index index = {0};
    Map map = {0};
    uint64_t seed = 2;
    for (size_t place = 0; place < COUNT; place++) {
        const char *asked = random_name(&seed, 11);
        ck_assert_uint_eq(index_find(&index, list, str(asked)), last_place(names, place, asked));
        ck_assert_uint_eq(map_get(&map, str(asked)), last_place(names, place, asked));
        names[place] = random_name(&seed, 11);
        index_add(test_arena(), &index, list, place);
        ck_assert_str_eq(map_put(test_arena(), &map, str(names[place]), place), names[place]);
    }
    for (size_t place = 0; place < COUNT; place++) {
        ck_assert_uint_eq(index_find(&index, list, str(names[place])),
                          last_place(names, COUNT, names[place]));
        ck_assert_uint_eq(map_get(&map, str(names[place])), last_place(names, COUNT, names[place]));
    }
}

TEST(a_difference_is_seen_wherever_it_stands) {
    enum { LONGEST = 40 };
    const char same[LONGEST + 1] = {0};
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t at = 0; at <= size; at++) {
            char other[LONGEST + 1] = {0};
            other[at] = 1;
            ck_assert(bytes_equal(same, other, size) == (at == size));
        }
    }
}
