/* What one player does in one tick. */
#pragma once

#include <stdint.h>

/* Clockwise from up. */
typedef enum {
    CC_STILL,
    CC_UP,
    CC_UP_RIGHT,
    CC_RIGHT,
    CC_DOWN_RIGHT,
    CC_DOWN,
    CC_DOWN_LEFT,
    CC_LEFT,
    CC_UP_LEFT,
    CC_DIRECTION_COUNT,
} cc_direction;

enum {
    CC_BUTTON_GRAB = 1 << 0,    /* BDCFF's fire */
    CC_BUTTON_GIVE_UP = 1 << 1, /* BDCFF's suicide: lose this life */
    CC_BUTTON_RETIRE = 1 << 2,  /* leave the match for good */
    CC_BUTTON_DASH = 1 << 3,    /* not in caves */
};

typedef struct {
    uint8_t direction; /* a cc_direction */
    uint8_t buttons;
    uint8_t aim; /* in 256ths of a turn, clockwise from up; not in caves */
} cc_input;

static inline int cc_direction_dx(cc_direction direction) {
    static const int8_t DX[CC_DIRECTION_COUNT] = {0, 0, 1, 1, 1, 0, -1, -1, -1};
    return DX[direction];
}

static inline int cc_direction_dy(cc_direction direction) {
    static const int8_t DY[CC_DIRECTION_COUNT] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
    return DY[direction];
}

/* Clockwise, by 0 to 8 eighths of a turn. Not for CC_STILL. */
static inline cc_direction cc_direction_turned(cc_direction direction, int eighths) {
    return (cc_direction)(CC_UP + (unsigned)(direction - CC_UP + eighths) % 8);
}

/* `dx` and `dy` are -1, 0 or 1. */
static inline cc_direction cc_direction_of(int dx, int dy) {
    static const cc_direction DIRECTIONS[3][3] = {
        {CC_UP_LEFT, CC_UP, CC_UP_RIGHT},
        {CC_LEFT, CC_STILL, CC_RIGHT},
        {CC_DOWN_LEFT, CC_DOWN, CC_DOWN_RIGHT},
    };
    return DIRECTIONS[dy + 1][dx + 1];
}
