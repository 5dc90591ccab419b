/* Fixed-point geometry. Angles are in CC_EX_TURN parts of a turn, clockwise from up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/expedition/expedition_scene.h"
#include "core/layout/layout.h"

/* A PIXEL is one position unit of the scene. Speeds are lengths per tick. */
enum { PIXEL = 128, CELL = PIXEL * CC_EX_SUBCELLS };

typedef struct {
    int32_t x, y;
} vec;

vec cc_vec_polar(int angle, int32_t length);
/* The nearest angle, from 0. */
int cc_vec_angle(vec v);
int32_t cc_vec_length(vec v);
/* Zero stays zero. */
vec cc_vec_resize(vec v, int32_t length);

static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y};
}

static inline vec vec_between(vec from, vec to) {
    return (vec){to.x - from.x, to.y - from.y};
}

static inline vec vec_scale(vec v, int numerator, int denominator) {
    return (vec){v.x * numerator / denominator, v.y * numerator / denominator};
}

static inline int64_t vec_dot(vec a, vec b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline bool vec_is_zero(vec v) {
    return v.x == 0 && v.y == 0;
}

static inline bool vec_within(vec a, vec b, int32_t distance) {
    vec gap = vec_between(a, b);
    return vec_dot(gap, gap) < (int64_t)distance * distance;
}

static inline cc_spot spot_under(vec at) {
    return (cc_spot){at.x / CELL, at.y / CELL};
}

static inline vec middle_of(cc_spot spot) {
    return (vec){spot.x * CELL + CELL / 2, spot.y * CELL + CELL / 2};
}

/* The shorter way round: positive is clockwise. */
static inline int angle_between(int from, int to) {
    return ((to - from + CC_EX_TURN / 2) & (CC_EX_TURN - 1)) - CC_EX_TURN / 2;
}

static inline int least(int a, int b) {
    return a < b ? a : b;
}

static inline int most(int a, int b) {
    return a > b ? a : b;
}
