/* An exporter and two importers, joined by a queue that can lose messages. */
#include <stdio.h>
#include <string.h>

#include "server/net/workers/feed_key.h"
#include "tests/support/feed_probe.h"
#include "tests/support/test.h"

typedef struct {
    const char *name;
    feed_importer *importer;
    feed_listener listener;
    feed_cursor cursor;
} site;

typedef struct {
    const site *from; /* NULL for an update */
    char key[FEED_KEY_SIZE];
    feed_request request;
    feed_update update;
    cc_buffer records;
} message;

static scheduler *fake;
static feed *room, *undelayed;
static feed_exporter *origin;
static site sites[2];
static message queue[64];
static size_t queued;
static int updates_sent;
static bool cut;

static message *enqueue(const site *from, const char *key) {
    assert_true(queued < CC_COUNT_OF(queue));
    message *slot = &queue[queued++];
    *slot = (message){.from = from};
    snprintf(slot->key, sizeof slot->key, "%s", key);
    return slot;
}

static void send_request(void *from, const feed_request *request) {
    message *slot = enqueue(from, request->key);
    slot->request = (feed_request){request->kind, slot->key, request->viewers};
}

static void send_update(void *context, const feed_update *update) {
    (void)context;
    updates_sent++;
    message *slot = enqueue(NULL, update->key);
    cc_buffer_append(&slot->records, update->records.bytes, update->records.size);
    slot->update =
        (feed_update){update->kind, slot->key, update->sequence, cc_buffer_span(&slot->records)};
}

static void deliver(void) {
    for (message *each = queue; each < queue + queued; each++) {
        if (!cut && each->from)
            feed_exporter_receive(origin, each->from->name, &each->request);
        for (size_t i = 0; !cut && !each->from && i < CC_COUNT_OF(sites); i++)
            feed_importer_receive(sites[i].importer, &each->update);
        cc_buffer_free(&each->records);
    }
    queued = 0;
}

static void pass(int duration_ms) {
    for (int ms = 0; ms < duration_ms; ms += 100) {
        scheduler_advance(fake, 100);
        deliver();
    }
}

static feed *find_feed(void *context, const char *id, const net_query *query) {
    (void)context;
    const char *caster = net_query_get(query, "caster");
    if (strcmp(id, "room") != 0)
        return NULL;
    return caster && strcmp(caster, "a?b=c") == 0 ? undelayed : room;
}

static feed *find_key(void *context, const char *key) {
    return net_find_by_key(find_feed, context, key);
}

static void start_origin(void) {
    origin = feed_exporter_create(fake, (feed_exporter_hooks){find_key, send_update, NULL});
}

static void ignore(void *context) {
    (void)context;
}

static int set_up(void **state) {
    (void)state;
    fake = scheduler_create_fake();
    room = feed_create(fake);
    undelayed = feed_create(fake);
    probe_document(room, "room", "1");
    start_origin();
    for (size_t i = 0; i < CC_COUNT_OF(sites); i++)
        sites[i] = (site){
            .name = i ? "b" : "a",
            .listener.on_flush = ignore,
            .importer = feed_importer_create(fake, (feed_importer_hooks){send_request, &sites[i]})};
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    for (size_t i = 0; i < CC_COUNT_OF(sites); i++) {
        feed_unlisten(&sites[i].listener);
        feed_importer_destroy(sites[i].importer);
    }
    feed_exporter_destroy(origin);
    cut = true;
    deliver();
    cut = false;
    feed_close(room);
    feed_close(undelayed);
    assert_int_equal(scheduler_next_ms(fake), INT64_MAX);
    scheduler_destroy(fake);
    return 0;
}

static feed *watch(site *at, const char *id, const char *pair) {
    net_query query = {0};
    cc_buffer_append(&query.pairs, pair, strlen(pair) + 1);
    feed *copy = net_find_imported(at->importer, id, &query);
    cc_buffer_free(&query.pairs);
    feed_listen(copy, &at->listener);
    deliver();
    return copy;
}

static const char *news(site *at) {
    return probe_describe(feed_read(at->listener.source, &at->cursor));
}

static void each_flush_is_sent_once_and_a_newcomer_disturbs_nobody(void **state) {
    (void)state;
    watch(&sites[0], "room", "");
    assert_string_equal(news(&sites[0]), "reset room=1");
    watch(&sites[1], "room", "theme=dark");
    assert_string_equal(news(&sites[1]), "reset room=1");
    updates_sent = 0;
    probe_note(room, "2");
    deliver();
    assert_int_equal(updates_sent, 1);
    assert_string_equal(news(&sites[0]), "note=2");
    assert_string_equal(news(&sites[1]), "note=2");
}

static void viewers_add_up_and_go_with_their_importer(void **state) {
    (void)state;
    feed_add_viewers(watch(&sites[0], "room", ""), 3);
    feed_add_viewers(watch(&sites[1], "room", ""), 40);
    pass(200);
    assert_int_equal(feed_viewers(room), 43);
    feed_unlisten(&sites[1].listener);
    pass(200);
    assert_int_equal(feed_viewers(room), 3);
    cut = true;
    pass(FEED_LEASE_MS + 2 * FEED_RENEW_MS);
    assert_int_equal(feed_viewers(room), 0);
    assert_false(feed_has_listeners(room));
}

static void a_lost_last_update_is_mended_by_a_snapshot(void **state) {
    (void)state;
    watch(&sites[0], "room", "");
    news(&sites[0]);
    probe_document(room, "room", "2");
    cut = true;
    deliver();
    cut = false;
    pass(2 * FEED_RENEW_MS);
    assert_string_equal(news(&sites[0]), "reset room=2");
    pass(3 * FEED_RENEW_MS);
    assert_string_equal(news(&sites[0]), "");
}

static void a_copy_outlasts_a_restart_of_the_exporter(void **state) {
    (void)state;
    watch(&sites[0], "room", "");
    news(&sites[0]);
    feed_exporter_destroy(origin);
    probe_document(room, "room", "2");
    start_origin();
    pass(FEED_RENEW_MS);
    assert_string_equal(news(&sites[0]), "reset room=2");
}

static void a_copy_closes_if_its_source_does_or_there_is_none(void **state) {
    (void)state;
    assert_true(feed_is_closed(watch(&sites[0], "other", "")));
    feed *copy = watch(&sites[1], "room", "");
    news(&sites[1]);
    probe_note(room, "2");
    feed_close(room);
    room = NULL;
    deliver();
    assert_true(feed_is_closed(copy));
    assert_string_equal(news(&sites[1]), "note=2");
}

static void a_casters_feed_is_kept_apart_and_may_start_empty(void **state) {
    (void)state;
    watch(&sites[0], "room", "");
    watch(&sites[1], "room", "caster=a?b=c");
    assert_string_equal(news(&sites[1]), "");
    probe_document(undelayed, "room", "9");
    deliver();
    assert_string_equal(news(&sites[0]), "reset room=1");
    assert_string_equal(news(&sites[1]), "reset room=9");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_flush_is_sent_once_and_a_newcomer_disturbs_nobody),
        TEST(viewers_add_up_and_go_with_their_importer),
        TEST(a_lost_last_update_is_mended_by_a_snapshot),
        TEST(a_copy_outlasts_a_restart_of_the_exporter),
        TEST(a_copy_closes_if_its_source_does_or_there_is_none),
        TEST(a_casters_feed_is_kept_apart_and_may_start_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
