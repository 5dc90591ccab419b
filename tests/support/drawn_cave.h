/* Caves drawn in a test as rows of text. The characters are those of a BDCFF map, where capitals
 * R and D are falling, plus: @ player, p birth, Y open exit, h open hidden exit, * explosion,
 * + diamond birth, % boulder birth, # steel birth. A digit is an inbox. */
#pragma once

#include "core/base/buffer.h"
#include "core/cave/set.h"
#include "core/rules/sim.h"

#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *const *rows;
    const char *keys;   /* BDCFF lines; may be NULL */
    const char *legend; /* more characters, such as "k=KEY1 K=DOOR1"; may be NULL */
    int column;         /* of `columns` pictures side by side in `rows`, which to use */
    int columns;        /* 0 counts as 1 */
    bool unframed;      /* leave out the steel frame */
    bool mirrored;
} drawing;

/* The picture with its frame, a line to a row. */
void drawing_text(drawing picture, cc_buffer *out);
/* A set of that one cave. It hatches in tick 1, ticks every 100 ms, and pushes always succeed. */
cc_cave_set *drawing_set(drawing picture);
/* The true elements in the same form as drawing_text. `legend` may be NULL. */
void sim_text(const cc_sim *sim, const char *legend, cc_buffer *out);
/* The cave alone, after the moves in `text`. */
cc_sim *drawing_played(drawing picture, const char *text);
/* Of two pictures side by side, the moves must turn the left one into the right one. */
void expect_drawing(drawing picture, const char *moves);
/* Fails, showing both, unless they are equal. Frees them. */
void expect_same_picture(cc_buffer *actual, cc_buffer *expected);
