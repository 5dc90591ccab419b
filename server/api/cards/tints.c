/* Shades are mixed in Oklab, where lightness can be set without touching hue. */
#include "server/api/cards/tints.h"

#include <math.h>

enum { BACKGROUND = 1, DIRT, STONE, HIGHLIGHT, AMOEBA, SLIME };
enum { MOSS = 0x56c04d, OOZE = 0x4a6cf0 };

typedef struct {
    double hue, chroma;
} tint;

static const struct {
    const char *letters;
    int color;
    uint32_t if_grey; /* set for living things, which have all of `chroma` and are never grey */
    double chroma, turn;
    double lightness[6];
} RAMPS[] = {
    {"789", BACKGROUND, 0, 0.03, 0, {0.155, 0.2, 0.24}},
    {"12345", DIRT, 0, 0.075, 0, {0.29, 0.365, 0.415, 0.47, 0.56}},
    {"abcdef", STONE, 0, 0.045, 0, {0.3, 0.5, 0.63, 0.75, 0.87, 0.95}},
    {"mnopq", STONE, 0, 0.03, 0, {0.22, 0.33, 0.42, 0.52, 0.7}},
    {"rstu", HIGHLIGHT, 0, 0.07, 0, {0.27, 0.5, 0.61, 0.73}},
    {"hijk", AMOEBA, MOSS, 0.15, 0, {0.45, 0.65, 0.77, 0.92}},
    {"%&*=", AMOEBA, MOSS, 0.15, M_PI, {0.45, 0.63, 0.76, 0.92}},
    {"wxyz", SLIME, OOZE, 0.15, 0, {0.38, 0.54, 0.68, 0.88}},
};

static double to_linear(uint32_t byte) {
    double value = (byte & 255) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static uint8_t to_byte(double value) {
    double encoded = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * fmin(1, fmax(0, encoded)));
}

static tint tint_of(uint32_t color) {
    double r = to_linear(color >> 16), g = to_linear(color >> 8), b = to_linear(color);
    double l = cbrt(0.4122 * r + 0.5363 * g + 0.0515 * b);
    double m = cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
    double s = cbrt(0.0883 * r + 0.2817 * g + 0.63 * b);
    double red = 1.978 * l - 2.4286 * m + 0.4506 * s;
    double yellow = 0.0259 * l + 0.7828 * m - 0.8087 * s;
    return (tint){atan2(yellow, red), hypot(red, yellow)};
}

static void shade(tint base, double lightness, uint8_t *out) {
    double strength = base.chroma * fmin(1, fmin(lightness * 2.2, (1 - lightness) * 4.5));
    double red = strength * cos(base.hue) + 0.016 * (1 - lightness);
    double yellow = strength * sin(base.hue) + 0.07 * (lightness - 0.55);
    double l = pow(lightness + 0.3963 * red + 0.2158 * yellow, 3);
    double m = pow(lightness - 0.1056 * red - 0.0639 * yellow, 3);
    double s = pow(lightness - 0.0895 * red - 1.2915 * yellow, 3);
    out[0] = to_byte(4.0767 * l - 3.3077 * m + 0.231 * s);
    out[1] = to_byte(-1.2684 * l + 2.6098 * m - 0.3413 * s);
    out[2] = to_byte(-0.0042 * l - 0.7034 * m + 1.7076 * s);
}

void tints_apply(const uint32_t colors[CC_COLOR_COUNT], uint8_t palette[256][4]) {
    for (size_t i = 0; i < CC_COUNT_OF(RAMPS); i++) {
        tint base = tint_of(colors[RAMPS[i].color]);
        if (RAMPS[i].if_grey && base.chroma < 0.04)
            base = tint_of(RAMPS[i].if_grey);
        base.hue += RAMPS[i].turn;
        base.chroma = RAMPS[i].if_grey ? RAMPS[i].chroma : fmin(base.chroma, RAMPS[i].chroma);
        for (int step = 0; RAMPS[i].letters[step]; step++)
            shade(base, RAMPS[i].lightness[step], palette[(uint8_t)RAMPS[i].letters[step]]);
    }
}
