#include "tests/support/sketch.h"

#include <string.h>

#include "tests/support/test.h"

cc_cave_set *sketch_cave(const char *keys, const char *map) {
    size_t width = strcspn(map, "\n");
    cc_buffer text = {0};
    cc_buffer_printf(&text, "[BDCFF]\n[game]\n[cave]\nSize=%zu %zu\nCaveTime=200\n%s\n", width,
                     strlen(map) / (width + 1), keys);
    cc_buffer_printf(&text, "[map]\n%s[/map]\n[/cave]\n[/game]\n[/BDCFF]\n", map);
    cc_cave_set *set;
    assert_ok(cc_cave_set_read(cc_buffer_span(&text), NULL, &set, NULL));
    cc_buffer_free(&text);
    return set;
}
