/* The cases are shared with the browser's own translation, in tests/web/input_keys.test.js. */
#include "server/room/keys.h"

#include <string.h>

#include "server/base/files.h"
#include "server/base/json.h"
#include "tests/support/test.h"

enum { CLIENT_HOLD_MS = 160, PHASE_STEP_MS = 7, CASE_MS = 3000 };

static int number_in(const cJSON *object, const char *key, int fallback) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    return item ? item->valueint : fallback;
}

static key_name key_named(const char *name) {
    static const char *const NAMES[] = {"up", "down", "left", "right", "grab"};
    key_name key = KEY_UP;
    while (key < KEY_GRAB && strcmp(NAMES[key], name) != 0)
        key++;
    return key;
}

/* As a client reports it. */
static void report(key_tracker *keys, const cJSON *stroke, int now_ms) {
    int down_ms = stroke->child->next->valueint, up_ms = stroke->child->next->next->valueint;
    key_name key = key_named(stroke->child->valuestring);
    if (now_ms == down_ms)
        keys_change(keys, key, KEY_PRESSED, now_ms);
    if (now_ms == down_ms + CLIENT_HOLD_MS && now_ms < up_ms && key < KEY_GRAB)
        keys_change(keys, key, KEY_HELD, now_ms);
    if (now_ms == up_ms)
        keys_change(keys, key, KEY_RELEASED, now_ms);
}

static const char *play(char *steps, const cJSON *one, int tick_ms, int first_tick_ms) {
    key_tracker keys = {0};
    size_t length = 0;
    const cJSON *strokes = cJSON_GetObjectItem(one, "strokes");
    for (int now_ms = 0; now_ms < CASE_MS; now_ms++) {
        for (const cJSON *stroke = strokes->child; stroke; stroke = stroke->next)
            report(&keys, stroke, now_ms);
        if (now_ms % tick_ms != first_tick_ms)
            continue;
        cc_input input =
            keys_take_input(&keys, now_ms, tick_ms, cJSON_HasObjectItem(one, "diagonals"));
        steps[length++] = input.buttons & CC_BUTTON_GRAB ? 'g' : ".89632147"[input.direction];
    }
    while (length > 0 && steps[length - 1] == '.')
        length--;
    steps[length] = 0;
    return steps + strspn(steps, ".");
}

static void check(const cJSON *one, int tick_ms, int first_tick_ms) {
    char buffer[128];
    const char *steps = play(buffer, one, tick_ms, first_tick_ms);
    const char *expected = cJSON_GetObjectItem(one, "steps")->valuestring;
    int least = number_in(one, "at_least_ms", 0) / tick_ms;
    bool is_run = strspn(steps, expected) == strlen(steps) && (int)strlen(steps) >= least;
    if (least ? !is_run : strcmp(steps, expected) != 0)
        fail_msg("%s: %s at %d ms", cJSON_GetObjectItem(one, "name")->valuestring, steps, tick_ms);
}

static void the_shared_cases_hold(void **state) {
    (void)state;
    cc_buffer text = {0};
    assert_ok(file_read(SOURCE_DIR "/tests/fixtures/key_cases.json", 1 << 16, &text, NULL));
    cJSON *json = cJSON_Parse(cc_buffer_text(&text));
    const cJSON *cases = cJSON_GetObjectItem(json, "cases");
    assert_true(cJSON_GetArraySize(cases) > 0);
    for (const cJSON *one = cases->child; one; one = one->next) {
        int first_ms = number_in(one, "first_tick_ms", 0);
        const cJSON *tick = cJSON_GetObjectItem(one, "ticks_ms")->child;
        for (; tick; tick = tick->next)
            for (int at_ms = first_ms; at_ms < (first_ms ? first_ms + 1 : tick->valueint);
                 at_ms += PHASE_STEP_MS)
                check(one, tick->valueint, at_ms);
    }
    cJSON_Delete(json);
    cc_buffer_free(&text);
}

static void a_late_release_does_not_double_a_tap(void **state) {
    (void)state;
    key_tracker keys = {0};
    keys_change(&keys, KEY_RIGHT, KEY_PRESSED, 0);
    assert_int_equal(keys_take_input(&keys, 100, 100, false).direction, CC_RIGHT);
    for (int now_ms = 200; now_ms <= 600; now_ms += 100)
        assert_int_equal(keys_take_input(&keys, now_ms, 100, false).direction, CC_STILL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shared_cases_hold),
        cmocka_unit_test(a_late_release_does_not_double_a_tap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
