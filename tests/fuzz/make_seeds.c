/* Writes a starting input for each fuzz target into TARGET/seed, below the working directory,
 * and prints a dictionary of BDCFF's words. */
#include <stdio.h>
#include <string.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/element_names.h"
#include "core/wire/encoder.h"
#include "core/wire/record.h"
#include "tests/support/sample_caves.h"

static bool save(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static void write_feed(cc_buffer *out) {
    uint8_t cells[6 * 4] = {3, 3, 3, 3, 3, 3, 3, 30, 1, 9, 11, 3};
    cc_actor actor = {.x = 1, .y = 1};
    int32_t counters[3] = {1, 99, 4};
    uint8_t details[sizeof cells] = {3, 3, 200, 200};
    cc_scene scene = {0, 150, 6, 4, 1, cells, &actor, 1, counters, 3, details, counters, 2};
    cc_encoder encoder = {0};
    cc_write_reset(out, 0);
    cc_write_document(out, 0, "room", "{\"id\":1}");
    cc_encode_keyframe(&encoder, out, 0, &scene);
    for (scene.tick = 1; scene.tick < 4; scene.tick++) {
        cc_change change = {.index = 12 + scene.tick, .moved = 3};
        cc_event event = {.kind = 2, .x = actor.x++, .y = 1, .value = 10};
        cells[change.index] = 9;
        counters[1]--;
        cc_encode_tick(&encoder, out, 150 * scene.tick, &scene,
                       &(cc_delta){false, &change, 1, &event, 1});
    }
    cc_write_note(out, 600, "chat", "{}");
    cc_write_boards(out, 600, 2);
    cc_encoder_free(&encoder);
}

/* Small bytes, with an FF now and then to end a list of objects, are a cave in most formats. */
static bool save_gds_seeds(void) {
    uint8_t seed[1100];
    for (size_t at = 1; at < sizeof seed; at++)
        seed[at] = at % 128 < 120 ? at % 13 : 0xff;
    bool saved = true;
    for (seed[0] = 0; seed[0] < GDS_TAG_COUNT; seed[0]++) {
        char path[32];
        snprintf(path, sizeof path, "gds/%s", GDS_TAGS[seed[0]]);
        saved &= save(path, seed, sizeof seed);
    }
    return saved;
}

static void print_dictionary(void) {
    for (const cc_key *key = CC_CAVE_KEYS; key->name; key++) {
        printf(key->flags & CC_KEY_EFFECT ? "\"\\x0aEffect=%s \"\n" : "\"\\x0a%s=\"\n", key->name);
    }
    for (int element = 0; element < CC_ELEMENT_COUNT; element++) {
        printf("\" %s \"\n", cc_element_name(element));
    }
}

int main(void) {
    print_dictionary();
    const char *moves = ".22 r7 D ur2 F3 k dl UL!";
    cc_buffer feed = {0};
    write_feed(&feed);
    bool saved = save("bdcff/seed", SAMPLE_BDCFF, strlen(SAMPLE_BDCFF)) &&
                 save("c64/seed", SAMPLE_C64.bytes, SAMPLE_C64.size) && save_gds_seeds() &&
                 save("moves/seed", moves, strlen(moves)) &&
                 save("wire/seed", feed.bytes, feed.size);
    cc_buffer_free(&feed);
    if (!saved)
        perror("writing a seed");
    return !saved;
}
