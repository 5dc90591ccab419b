#include "core/cave/colors.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/words.h"

enum { BORDER, BACKGROUND, DIRT, STEEL, HIGHLIGHT, AMOEBA, SLIME };

static const struct {
    const char *name;
    uint32_t rgb;
} C64_PALETTE[16] = {
    {"Black", 0x000000},  {"White", 0xffffff},      {"Red", 0x813338},       {"Cyan", 0x75cec8},
    {"Purple", 0x8e3c97}, {"Green", 0x56ac4d},      {"Blue", 0x2e2c9b},      {"Yellow", 0xedf171},
    {"Orange", 0x8e5029}, {"Brown", 0x553800},      {"LightRed", 0xc46c71},  {"Gray1", 0x4a4a4a},
    {"Gray2", 0x7b7b7b},  {"LightGreen", 0xa9ff9f}, {"LightBlue", 0x706deb}, {"Gray3", 0xb2b2b2},
};

/* What each hue adds to the red, green and blue of a grey. The Atari and the C64 DTV go round the
 * colour wheel in much the same order: gold, red, purple, blue, green and back. */
static const int HUES[16][3] = {
    {0, 0, 0},      {34, -2, -78},  {54, -16, -58}, {64, -28, -24}, {60, -34, 18}, {40, -32, 56},
    {14, -22, 78},  {-14, -9, 84},  {-38, 5, 74},   {-54, 18, 50},  {-62, 28, 18}, {-58, 33, -18},
    {-42, 31, -50}, {-18, 23, -72}, {8, 11, -80},   {40, -6, -72},
};

static uint32_t hue_and_brightness(uint32_t index) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        int value = (int)(index % 16) * 17 + HUES[index / 16][channel];
        if (value < 0)
            value = 0;
        rgb = rgb << 8 | (uint32_t)(value > 255 ? 255 : value);
    }
    return rgb;
}

static bool parse_hex(const char *text, size_t digits, uint32_t *out) {
    if (!text || strspn(text, "0123456789abcdefABCDEF") != digits || text[digits])
        return false;
    *out = (uint32_t)strtoul(text, NULL, 16);
    return true;
}

static bool parse_color(const char *word, uint32_t *rgb) {
    for (size_t i = 0; i < CC_COUNT_OF(C64_PALETTE); i++) {
        if (!cc_word_is(word, C64_PALETTE[i].name))
            continue;
        *rgb = C64_PALETTE[i].rgb;
        return true;
    }
    uint32_t index;
    if (parse_hex(cc_word_after(word, "Atari"), 2, &index) ||
        parse_hex(cc_word_after(word, "C64DTV"), 2, &index)) {
        *rgb = hue_and_brightness(index);
        return true;
    }
    return parse_hex(word + (*word == '#'), 6, rgb);
}

static void derive_amoeba_and_slime(uint32_t colors[CC_COLOR_COUNT]) {
    colors[AMOEBA] = colors[HIGHLIGHT];
    colors[SLIME] = colors[DIRT];
}

bool cc_colors_parse(const char *text, uint32_t colors[CC_COLOR_COUNT]) {
    int count = cc_word_count(text);
    if ((count < 3 || count > 5) && count != CC_COLOR_COUNT)
        return false;
    uint32_t read[CC_COLOR_COUNT] = {0};
    uint32_t *next = &read[count < CC_COLOR_COUNT ? HIGHLIGHT + 1 - count : BORDER];
    for (cc_word word; cc_word_next(&text, &word);) {
        if (!parse_color(word.text, next++))
            return false;
    }
    if (count < CC_COLOR_COUNT)
        derive_amoeba_and_slime(read);
    memcpy(colors, read, sizeof read);
    return true;
}

void cc_colors_from_c64(const uint8_t indices[3], uint32_t colors[CC_COLOR_COUNT]) {
    colors[BORDER] = colors[BACKGROUND] = 0;
    colors[DIRT] = C64_PALETTE[indices[0] % 16].rgb;
    colors[STEEL] = C64_PALETTE[indices[1] % 16].rgb;
    colors[HIGHLIGHT] = C64_PALETTE[indices[2] % 8].rgb;
    derive_amoeba_and_slime(colors);
}

void cc_colors_from_c64_screen(const uint8_t indices[5], uint32_t colors[CC_COLOR_COUNT]) {
    cc_colors_from_c64(indices + DIRT, colors);
    colors[BORDER] = C64_PALETTE[indices[BORDER] % 16].rgb;
    colors[BACKGROUND] = C64_PALETTE[indices[BACKGROUND] % 16].rgb;
}

void cc_colors_from_atari(const uint8_t indices[5], uint32_t colors[CC_COLOR_COUNT]) {
    colors[BORDER] = 0;
    colors[DIRT] = hue_and_brightness(indices[0]);
    colors[STEEL] = hue_and_brightness(indices[1]);
    colors[HIGHLIGHT] = hue_and_brightness(indices[2]);
    colors[AMOEBA] = colors[SLIME] = hue_and_brightness(indices[3]);
    colors[BACKGROUND] = hue_and_brightness(indices[4]);
}
