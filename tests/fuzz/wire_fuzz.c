#include <string.h>

#include "core/wire/mirror.h"
#include "tests/fuzz/fuzz.h"

static void check_tick(void *context, int board, const cc_scene *scene, const cc_delta *delta) {
    (void)context;
    require(board >= 0 && board < CC_MAX_BOARDS);
    require(scene->width <= CC_MAX_SIDE && scene->height <= CC_MAX_SIDE);
    require(scene->actor_count <= CC_MAX_ACTORS && scene->counter_count <= CC_MAX_COUNTERS);
    require(delta->event_count <= CC_MAX_EVENTS);
    for (int i = 0; i < delta->change_count; i++) {
        uint32_t index = delta->changes[i].index;
        require(index < (uint32_t)(scene->width * scene->height));
        require(scene->cells[index] < CC_CELL_VALUES);
    }
}

static void require_same_cells(const cc_scene *scene, const cc_scene *other) {
    require(other && other->width == scene->width && other->height == scene->height);
    require(memcmp(scene->cells, other->cells, (size_t)scene->width * scene->height) == 0);
    require(!scene->details == !other->details && scene->extra_count == other->extra_count);
    require(!scene->details ||
            memcmp(scene->details, other->details, (size_t)scene->width * scene->height) == 0);
}

/* Whatever state the input leaves, a late joiner must be able to load it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cc_mirror *mirror = cc_mirror_create(), *joiner = cc_mirror_create();
    require(mirror && joiner);
    cc_mirror_listen(mirror, check_tick, NULL);
    cc_span rest = {data, size};
    for (cc_record record; cc_record_next(&rest, &record);)
        cc_mirror_apply_record(mirror, &record, NULL);

    cc_buffer snapshot = {0};
    cc_mirror_snapshot(mirror, &snapshot, cc_mirror_time_ms(mirror));
    require(cc_mirror_apply(joiner, cc_buffer_span(&snapshot), NULL) == CC_OK);
    for (int board = 0; board < cc_mirror_board_count(mirror); board++) {
        const cc_scene *scene = cc_mirror_scene(mirror, board);
        if (scene)
            require_same_cells(scene, cc_mirror_scene(joiner, board));
    }
    cc_buffer_free(&snapshot);
    cc_mirror_destroy(mirror);
    cc_mirror_destroy(joiner);
    return 0;
}
