/* The picture that a chat shows with a link. A card is all that decides its pixels. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "core/cave/cave.h"

enum { CARD_WIDTH = 1200, CARD_HEIGHT = 630, CARD_ROW_LIMIT = 4, CARD_TEXT_SIZE = 256 };

typedef enum { MEDAL_NONE, MEDAL_GOLD, MEDAL_SILVER, MEDAL_BRONZE } card_medal;

typedef struct {
    card_medal medal;
    char label[CARD_TEXT_SIZE], value[32];
} card_row;

typedef enum {
    CARD_BANNER, /* the cave fills it, above a band of text with the rows side by side */
    CARD_PANEL,  /* the rows are a list, with the cave beside them */
} card_layout;

/* Zero it first, as it is hashed whole. */
typedef struct {
    card_layout layout;
    char site_name[CARD_TEXT_SIZE]; /* empty for the product's logo */
    char kind[64];                  /* a few words above the title */
    char title[CARD_TEXT_SIZE], subtitle[CARD_TEXT_SIZE];
    int row_count;
    card_row rows[CARD_ROW_LIMIT];
} card_text;

typedef struct {
    int width, height; /* in cells; 0 if there is no cave to show */
    uint32_t colors[CC_COLOR_COUNT];
    cc_buffer cells; /* an element each, row by row */
} card_cave;

typedef struct {
    card_text text;
    card_cave cave;
} card;

/* Appends the card as a PNG file. It takes tens of milliseconds. */
cc_status card_draw(const card *self, cc_buffer *out, cc_error *err);
