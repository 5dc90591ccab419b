/* Caves drawn in a test as rows of text. The characters are those of a BDCFF map, where capitals
 * R and D are falling, plus: @ player, p birth, Y open exit, h open hidden exit, * explosion,
 * + diamond birth, % boulder birth, # steel birth. A digit is an inbox. */
#pragma once

#include "core/base/buffer.h"
#include "core/board/scene.h"
#include "core/cave/set.h"

#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *const *rows;
    const char *keys; /* BDCFF lines; may be NULL */
    int column;       /* of `columns` pictures side by side in `rows`, which to use */
    int columns;      /* 0 counts as 1 */
    bool unframed;    /* leave out the steel frame */
    bool mirrored;
} drawing;

/* The picture with its frame, a line to a row. */
void drawing_text(drawing picture, cc_buffer *out);
/* A set of that one cave. It hatches in tick 1, ticks every 100 ms, and pushes always succeed. */
cc_cave_set *drawing_set(drawing picture);
/* A scene in the same form as drawing_text. */
void scene_text(const cc_scene *scene, cc_buffer *out);
/* Fails, showing both, unless they are equal. Frees them. */
void expect_same_picture(cc_buffer *actual, cc_buffer *expected);
