/* The catalog's cache of loaded sets, with a loader that the test answers for; and dates. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/caves/cave_facts.h"
#include "server/caves/editions.h"
#include "server/caves/set_outline.h"
#include "tests/support/test.h"

enum { SET_COUNT = 40, MEBIBYTE = 1 << 20 };

static int loads_begun, waits_ended;

static cc_cave_set *one_cave(void) {
    cc_cave_set *caves;
    cc_cave cave;
    assert_ok(cc_cave_set_create(&caves, NULL));
    assert_ok(cc_cave_init(&cave, NULL));
    cave.playable = true;
    assert_ok(cc_cave_set_add(caves, &cave, NULL));
    return caves;
}

static cc_status count_load(void *context, int64_t edition, cc_error *err) {
    (void)context, (void)edition, (void)err;
    loads_begun++;
    return CC_OK;
}

static void count_wait(void *context) {
    (void)context;
    waits_ended++;
}

/* Its id is "s" and the edition. */
static void offer(catalog *sets, int edition) {
    char id[SET_ID_SIZE];
    catalog_set *set = catalog_set_create(one_cave());
    cc_cave_set_destroy(set->caves);
    set->caves = NULL;
    set->edition = set->position = edition;
    snprintf(id, sizeof id, "s%d", edition);
    set->path = strdup(id);
    catalog_set_id(set, id);
    catalog_offer(sets, &set, 1, &(catalog_changes){0});
}

static int set_up(void **state) {
    catalog *sets = *state = catalog_create();
    loads_begun = waits_ended = 0;
    catalog_set_loader(sets, count_load, NULL);
    for (int edition = 1; edition <= SET_COUNT; edition++)
        offer(sets, edition);
    return 0;
}

static int tear_down(void **state) {
    catalog_destroy(*state);
    return 0;
}

static void many_wait_for_one_load(void **state) {
    catalog_waiter waiters[3] = {{.done = count_wait}, {.done = count_wait}, {.done = count_wait}};
    cave_ref cave;
    assert_int_equal(catalog_pick(*state, "s2", 1, &cave, NULL), CC_IO);
    for (int i = 0; i < 3; i++)
        assert_true(catalog_await_miss(*state, &waiters[i]));
    catalog_cancel(&waiters[1]);
    catalog_take_caves(*state, 2, one_cave(), MEBIBYTE);
    assert_int_equal(loads_begun, 1);
    assert_int_equal(waits_ended, 2);
    assert_ok(catalog_pick(*state, "s2", 1, &cave, NULL));
}

static void a_failed_load_ends_the_wait_and_is_not_repeated_at_once(void **state) {
    catalog_waiter waiter = {.done = count_wait};
    assert_true(catalog_await(*state, "s1", &waiter));
    catalog_take_caves(*state, 1, NULL, 0);
    assert_int_equal(waits_ended, 1);
    assert_false(catalog_await(*state, "s1", &waiter));
    assert_int_equal(loads_begun, 1);
}

static void loaded_sets_are_bounded(void **state) {
    int loaded = 0;
    for (int i = 0; i < SET_COUNT; i++) {
        assert_true(catalog_would_miss(*state, catalog_at(*state, i)->id, ""));
        catalog_take_caves(*state, i + 1, one_cave(), MEBIBYTE);
        assert_non_null(catalog_at(*state, i)->caves);
    }
    for (int i = 0; i < SET_COUNT; i++)
        loaded += catalog_at(*state, i)->caves != NULL;
    assert_in_range(loaded, 4, 24);
    assert_null(catalog_at(*state, 0)->caves);
}

static void a_set_is_awaited_until_it_is_indexed_and_loaded(void **state) {
    catalog_waiter coming = {.done = count_wait}, absent = {.done = count_wait};
    assert_false(catalog_await(*state, "s99", &coming));
    catalog_begin_reading(*state);
    assert_true(catalog_await(*state, "s99", &coming));
    assert_true(catalog_await(*state, "none", &absent));
    offer(*state, 99);
    assert_int_equal(waits_ended, 0);
    catalog_take_caves(*state, 99, one_cave(), MEBIBYTE);
    assert_int_equal(waits_ended, 1);
    catalog_abandon_reading(*state);
    assert_int_equal(waits_ended, 2);
}

static void dates_are_read_as_people_write_them(void **state) {
    static const struct {
        const char *text;
        int number;
    } DATES[] = {
        {"2009-06-21", 20090621},
        {"2018-05-26 00:12", 20180526},
        {"2008-07.28", 20080728},
        {"21.6.2009", 20090621},
        {"6/21/2009", 20090621},
        {"14 Dec 2001", 20011214},
        {"April 2014", 20140400},
        {"03/1990", 19900300},
        {"1986", 19860000},
        {"1986-1988", 19860000},
        {"20090621", 20090621},
        {"timeless", 0},
        {"", 0},
        {"99999999999999999999", 0},
    };
    (void)state;
    for (size_t i = 0; i < CC_COUNT_OF(DATES); i++)
        assert_int_equal(date_as_number(DATES[i].text), DATES[i].number);
}

#define WITH_SETS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SETS(many_wait_for_one_load),
        WITH_SETS(a_failed_load_ends_the_wait_and_is_not_repeated_at_once),
        WITH_SETS(loaded_sets_are_bounded),
        WITH_SETS(a_set_is_awaited_until_it_is_indexed_and_loaded),
        cmocka_unit_test(dates_are_read_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
