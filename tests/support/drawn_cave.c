#include "tests/support/drawn_cave.h"

#include <string.h>

#include "core/cave/element_names.h"
#include "core/cave/words.h"
#include "core/rules/trace.h"
#include "tests/support/test.h"

static void frame_row(drawing picture, int width, cc_buffer *out) {
    if (picture.unframed)
        return;
    for (int x = 0; x < width + 2; x++)
        cc_buffer_byte(out, 'W');
    cc_buffer_byte(out, '\n');
}

void drawing_text(drawing picture, cc_buffer *out) {
    const char *side = picture.unframed ? "" : "W";
    int width = strlen(picture.rows[0]), stride = picture.columns ? picture.columns : 1;
    frame_row(picture, width, out);
    for (const char *const *rows = picture.rows; *rows; rows += stride) {
        const char *row = rows[picture.column];
        assert_int_equal(strlen(row), width);
        cc_buffer_printf(out, "%s", side);
        for (int x = 0; x < width; x++)
            cc_buffer_byte(out, row[picture.mirrored ? width - 1 - x : x]);
        cc_buffer_printf(out, "%s\n", side);
    }
    frame_row(picture, width, out);
}

cc_cave_set *drawing_set(drawing picture) {
    cc_buffer map = {0}, file = {0}, codes = {0};
    for (const char *at = picture.legend; at && *at; at++)
        cc_buffer_byte(&codes, *at == ' ' ? '\n' : *at);
    drawing_text(picture, &map);
    size_t width = strcspn(cc_buffer_text(&map), "\n");
    cc_buffer_printf(&file,
                     "[BDCFF]\nVersion=0.5\n[game]\n"
                     "[mapcodes]\n@=GUY\nY=OUTBOXopen\n*=EXPLOSION1\n+=DIAMONDBIRTH1\n"
                     "%%=BOULDERBIRTH1\n1=INBOX\n2=INBOX\n3=INBOX\n%s\n[/mapcodes]\n"
                     "[cave]\nName=Drawn\nSize=%zu %zu\n"
                     "HatchingDelay=1\nFrameTime=100\nPushingBoulderProb=1\n%s\n"
                     "[map]\n%s[/map]\n[/cave]\n[/game]\n[/BDCFF]\n",
                     cc_buffer_text(&codes), width, map.size / (width + 1),
                     picture.keys ? picture.keys : "", cc_buffer_text(&map));
    cc_cave_set *set;
    cc_error err;
    if (cc_cave_set_read(cc_buffer_span(&file), NULL, &set, &err))
        fail_msg("%s", err.message);
    cc_buffer_free(&map);
    cc_buffer_free(&file);
    cc_buffer_free(&codes);
    return set;
}

static char drawn_char(cc_element element, const char *legend) {
    cc_word entry;
    while (legend && cc_word_next(&legend, &entry))
        if (cc_element_from_name(entry.text + strlen("k=")) == (int)element)
            return entry.text[0];
    if (element == CC_EXIT_OPEN)
        return 'Y';
    char in_map = cc_element_map_char(element);
    return in_map ? in_map : cc_trace_char(element);
}

void sim_text(const cc_sim *sim, const char *legend, cc_buffer *out) {
    const cc_scene *scene = cc_sim_scene(sim);
    for (int y = 0; y < scene->height; y++) {
        for (int x = 0; x < scene->width; x++)
            cc_buffer_byte(out, drawn_char(cc_sim_elements(sim)[y * scene->width + x], legend));
        cc_buffer_byte(out, '\n');
    }
}

void expect_same_picture(cc_buffer *actual, cc_buffer *expected) {
    if (strcmp(cc_buffer_text(actual), cc_buffer_text(expected)) != 0)
        fail_msg("expected\n%sbut got\n%s", cc_buffer_text(expected), cc_buffer_text(actual));
    cc_buffer_free(actual);
    cc_buffer_free(expected);
}

cc_sim *drawing_played(drawing picture, const char *text) {
    cc_cave_set *set = drawing_set(picture);
    cc_sim *sim;
    cc_moves moves = {0};
    assert_ok(cc_sim_create(&set->caves[0], 1, 0, 1, &sim, NULL));
    assert_ok(cc_moves_parse(&moves, text, NULL));
    cc_input input;
    for (cc_moves_cursor cursor = {0}; cc_moves_next(&moves, &cursor, &input);)
        cc_sim_step(sim, &input);
    cc_moves_free(&moves);
    cc_cave_set_destroy(set);
    return sim;
}

void expect_drawing(drawing picture, const char *moves) {
    picture.columns = 2;
    cc_sim *sim = drawing_played(picture, moves);
    cc_buffer actual = {0}, expected = {0};
    sim_text(sim, picture.legend, &actual);
    picture.column = 1;
    drawing_text(picture, &expected);
    expect_same_picture(&actual, &expected);
    cc_sim_destroy(sim);
}
