#include "core/expedition/vector.h"

#include <stdlib.h>

enum { QUARTER = CC_EX_TURN / 4, SINE_ONE = 4096 };

static const int16_t SINES[QUARTER + 1] = {
    0,    101,  201,  301,  401,  501,  601,  700,  799,  897,  995,  1092, 1189,
    1285, 1380, 1474, 1567, 1660, 1751, 1842, 1931, 2019, 2106, 2191, 2276, 2359,
    2440, 2520, 2598, 2675, 2751, 2824, 2896, 2967, 3035, 3102, 3166, 3229, 3290,
    3349, 3406, 3461, 3513, 3564, 3612, 3659, 3703, 3745, 3784, 3822, 3857, 3889,
    3920, 3948, 3973, 3996, 4017, 4036, 4052, 4065, 4076, 4085, 4091, 4095, 4096};

static int sine(int angle) {
    int part = angle & (2 * QUARTER - 1);
    int value = SINES[part <= QUARTER ? part : 2 * QUARTER - part];
    return angle & 2 * QUARTER ? -value : value;
}

vec cc_vec_polar(int angle, int32_t length) {
    return (vec){(int32_t)((int64_t)length * sine(angle) / SINE_ONE),
                 (int32_t)((int64_t)length * -sine(angle + QUARTER) / SINE_ONE)};
}

/* Bisects on the bounds between neighbouring angles. */
static int angle_in_quarter(int64_t right, int64_t up) {
    int low = 0, high = QUARTER;
    while (low < high) {
        int middle = (low + high) / 2;
        if (right * (SINES[QUARTER - middle] + SINES[QUARTER - middle - 1]) >
            up * (SINES[middle] + SINES[middle + 1]))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int cc_vec_angle(vec v) {
    int angle = angle_in_quarter(abs(v.x), abs(v.y));
    if (v.y > 0)
        angle = 2 * QUARTER - angle;
    return (v.x < 0 ? -angle : angle) & (CC_EX_TURN - 1);
}

/* Newton's method, from a first guess that is never too low. */
int32_t cc_vec_length(vec v) {
    int64_t square = vec_dot(v, v);
    int64_t root = most(abs(v.x), abs(v.y)) + least(abs(v.x), abs(v.y)) / 2;
    while (root * root > square)
        root = (root + square / root) / 2;
    return (int32_t)root;
}

vec cc_vec_resize(vec v, int32_t length) {
    int64_t old = most(cc_vec_length(v), 1);
    return (vec){(int32_t)((int64_t)v.x * length / old), (int32_t)((int64_t)v.y * length / old)};
}
