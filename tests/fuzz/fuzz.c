#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "core/cave/grid.h"
#include "core/cave/write.h"

void fuzz_failure(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: required %s\n", file, line, condition);
    abort();
}

void fuzz_check_warning(void *context, int line, const char *message) {
    (void)context;
    require(line >= 0 && cc_utf8_valid(message) && !cc_utf8_has_control(message));
}

static void require_same_start(const cc_cave *cave, const cc_cave *other, int level) {
    size_t count = (size_t)cave->width * cave->height;
    uint8_t *cells = malloc(2 * count);
    require(cells);
    cc_status status = cc_cave_start(cave, level, 7, cells, NULL, NULL);
    require(cc_cave_start(other, level, 7, cells + count, NULL, NULL) == status);
    for (size_t at = 0; !status && at < count; at++) {
        require(cells[at] < CC_ELEMENT_COUNT && cells[at] == cells[count + at]);
    }
    free(cells);
}

static void require_same_cave(const cc_cave *cave, const cc_cave *other) {
    cc_buffer before = {0}, after = {0};
    cc_cave_write_canonical(cave, &before);
    cc_cave_write_canonical(other, &after);
    require(strcmp(cc_buffer_text(&before), cc_buffer_text(&after)) == 0);
    cc_buffer_free(&before);
    cc_buffer_free(&after);
    require(cave->playable == other->playable && cave->replay_count == other->replay_count);
    for (int i = 0; i < cave->replay_count; i++) {
        require(cave->replays[i].moves.ticks == other->replays[i].moves.ticks);
    }
    require_same_start(cave, other, 1 + cave->object_count % CC_LEVELS);
}

void fuzz_cave(const cc_cave *cave) {
    cc_buffer text = {0};
    cc_cave_set *again;
    require(cc_cave_write(cave, true, &text, NULL) == CC_OK);
    require(cc_cave_set_read(cc_buffer_span(&text), NULL, &again, NULL) == CC_OK);
    require_same_cave(cave, again->caves);
    cc_cave_set_destroy(again);
    cc_buffer_free(&text);
}

void fuzz_cave_file(cc_span bytes) {
    cc_cave_set *set, *again = NULL;
    if (cc_cave_set_read(bytes, &(cc_warnings){.warn = fuzz_check_warning}, &set, NULL))
        return;
    cc_buffer text = {0};
    if (cc_cave_set_write(set, true, &text, NULL) == CC_OK) {
        require(cc_utf8_valid(cc_buffer_text(&text)));
        require(cc_cave_set_read(cc_buffer_span(&text), NULL, &again, NULL) == CC_OK);
        require(again->cave_count == set->cave_count);
        for (int i = 0; i < set->cave_count; i++)
            require_same_cave(&set->caves[i], &again->caves[i]);
    }
    cc_buffer_free(&text);
    cc_cave_set_destroy(again);
    cc_cave_set_destroy(set);
}
