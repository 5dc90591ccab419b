/* The webhook file, the wording of notices and Retry-After. Nothing here is sent anywhere. */
#include <stdio.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/text.h"
#include "server/net/webhooks/notice.h"
#include "server/net/webhooks/poster.h"
#include "tests/support/test.h"

#define GAP "\u200B"

static void a_file_as_people_save_it_gives_its_urls(void **state) {
    (void)state;
    webhook_targets read;
    assert_ok(webhook_targets_parse(
        text_span("\uFEFF# Our club\r\n\r\n"
                  "  HTTPS://chat.example/api/webhooks/12/secret?wait=true\u00A0\r\n"
                  "\"https://chat.example/services/T1/B2/secret\" # the office\r"
                  "\tDiscord <http://127.0.0.1:1/a#b>\n"
                  "http://127.0.0.1:1/a#b\n"
                  "https://chat.example/api/v10/webhooks/12/secret/slack\n"
                  "https://me:secret@secret.relay.example/"),
        &read, NULL));
    static const webhook_target EXPECTED[] = {
        {"HTTPS://chat.example/api/webhooks/12/secret?wait=true", WEBHOOK_DISCORD, 3,
         "chat.example"},
        {"https://chat.example/services/T1/B2/secret", WEBHOOK_SLACK, 4, "chat.example"},
        {"http://127.0.0.1:1/a#b", WEBHOOK_DISCORD, 5, "127.0.0.1"},
        {"https://chat.example/api/v10/webhooks/12/secret/slack", WEBHOOK_SLACK, 7, "chat.example"},
        {"https://me:secret@secret.relay.example/", WEBHOOK_JSON, 8, "relay.example"},
    };
    assert_int_equal(read.count, CC_COUNT_OF(EXPECTED));
    for (int i = 0; i < read.count; i++) {
        assert_string_equal(read.items[i].url, EXPECTED[i].url);
        assert_string_equal(read.items[i].host, EXPECTED[i].host);
        assert_int_equal(read.items[i].format, EXPECTED[i].format);
        assert_int_equal(read.items[i].line, EXPECTED[i].line);
    }
}

static void expect_refusal(cc_span text, const char *cause) {
    webhook_targets read;
    cc_error err;
    assert_int_not_equal(webhook_targets_parse(text, &read, &err), CC_OK);
    assert_contains(err.message, cause);
    assert_null(strstr(err.message, "secret"));
}

static void a_faulty_file_names_the_cause_and_quotes_nothing(void **state) {
    (void)state;
    expect_refusal(text_span("\nchat.example/secret"), "line 2: expected a URL");
    expect_refusal(text_span("file:///secret"), "line 1: expected a URL");
    expect_refusal(text_span("slack"), "line 1: expected a URL");
    expect_refusal(text_span("https://chat.example:secret/"), "line 1: not a URL");
    expect_refusal(text_span("https://a.example/ https://b.example/secret"), "only a # comment");
    expect_refusal((cc_span){(const uint8_t *)"\xFF\xFEh\0t\0", 6}, "UTF-16");
    cc_buffer many = {0};
    for (int i = 0; i <= WEBHOOK_LIMIT; i++)
        cc_buffer_printf(&many, "https://chat.example/secret%d\n", i);
    expect_refusal(cc_buffer_span(&many), "line 17: there may be 16 URLs");
    cc_buffer_free(&many);
}

static void expect_text(webhook_format format, const char *name, const char *expected) {
    webhook_notice news = {.type = "test", .words = "{}, {time}", .names = {name}, .path = "t/1"};
    char *body = notice_body(&news, (notice_stamp){"http://site", "id", 1}, format);
    cJSON *json = cJSON_Parse(body);
    char whole[256];
    snprintf(whole, sizeof whole, "%s, %s\nhttp://site/t/1", expected,
             format == WEBHOOK_DISCORD ? "<t:0:F>" : "Thu 1 Jan 1970, 00:00 UTC");
    assert_string_equal(json_text(json, format == WEBHOOK_DISCORD ? "content" : "text"), whole);
    cJSON_Delete(json);
    cJSON_free(body);
}

static void users_text_stays_text(void **state) {
    (void)state;
    expect_text(WEBHOOK_DISCORD, "@everyone <@1>", "**@" GAP "everyone \\<" GAP "@" GAP "1\\>**");
    expect_text(WEBHOOK_DISCORD, "*a_~`|\\", "**\\*a\\_\\~\\`\\|\\\\**");
    expect_text(WEBHOOK_DISCORD, "[a](http://b.c)",
                "**\\[a\\]" GAP "\\(http\\:" GAP "//b." GAP "c\\)**");
    expect_text(WEBHOOK_SLACK, "<!here> & b.c", "&lt;" GAP "!here&gt; &amp; b." GAP "c");
    expect_text(WEBHOOK_JSON, "@all\n{} {time} St. Ada", "@" GAP "all {} {time} St. Ada");
}

static void retry_after_is_seconds_a_date_or_in_the_body(void **state) {
    (void)state;
    enum { NOW_S = 1445412480 }; /* 21 October 2015, 07:28 */
    assert_int_equal(retry_after_ms("120", "", NOW_S), 120000);
    assert_int_equal(retry_after_ms("0.25", "", NOW_S), 250);
    assert_int_equal(retry_after_ms("Wed, 21 Oct 2015 07:28:30 GMT", "", NOW_S), 30000);
    assert_int_equal(retry_after_ms("Wed, 21 Oct 2015 07:00:00 GMT", "", NOW_S), 0);
    assert_int_equal(retry_after_ms(NULL, "{\"retry_after\": 1.5}", NOW_S), 1500);
    assert_int_equal(retry_after_ms("1e99", "", NOW_S), 24 * 3600 * 1000);
    assert_int_equal(retry_after_ms("soon", "<html>", NOW_S), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_save_it_gives_its_urls),
        cmocka_unit_test(a_faulty_file_names_the_cause_and_quotes_nothing),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(retry_after_is_seconds_a_date_or_in_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
