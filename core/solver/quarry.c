#include "core/solver/quarry.h"

#include "core/solver/mill.h"
#include "core/solver/travel.h"

enum { LIVES = 6, MOST_FAILURES = 4, HIGH_ROWS_FIRST = 24 };

typedef struct {
    int left, right, top, bottom;
} area;

static int choose_wall(cc_runner *run) {
    const cc_survey *survey = run->survey;
    int chosen = -1, found = 0;
    for (int i = 0; i < survey->thing_count; i++)
        if (survey->cells[survey->things[i]] == CC_MAGIC_WALL && cc_dice_one_in(run->dice, ++found))
            chosen = survey->things[i];
    return chosen;
}

/* Along the wall from one of its pieces, and in its row. */
static area choose_span(cc_runner *run, int wall) {
    int width = run->survey->width, x = wall % width, reach = 2 << cc_roll(run, 5);
    const uint8_t *row = run->survey->cells + wall - x;
    area span = {x, x, wall / width, wall / width};
    while (x - span.left < reach && span.left > 0 && row[span.left - 1] == CC_MAGIC_WALL)
        span.left--;
    while (span.right - x < reach && span.right + 1 < width && row[span.right + 1] == CC_MAGIC_WALL)
        span.right++;
    return span;
}

/* Room below the wall; or the last row above it, which lets the boulders go; or rows above that,
 * which bring them down ready. */
static area choose_area(cc_runner *run, area span) {
    int part = cc_roll(run, 5), row = span.top;
    int depth = 1 + cc_roll(run, cc_roll(run, 2) ? 3 : 8);
    if (part < 2) {
        int margin = cc_roll(run, 2) * depth / 2;
        return (area){span.left - margin, span.right + margin, row + 1, row + depth};
    }
    if (part == 2)
        return (area){span.left, span.right, row - 1 - cc_roll(run, 2), row - 1};
    int bottom = row - 2 - (cc_roll(run, 2) ? cc_roll(run, 5) : 0);
    return (area){span.left, span.right, bottom - depth, bottom};
}

/* The nearest dirt there, along a row sooner than across; or -1. */
static int next_to_dig(const cc_runner *run, area within, int per_row, int shunned) {
    const cc_actor *player = &run->scene->actors[0];
    int chosen = -1, least = INT32_MAX, width = run->scene->width;
    for (int y = within.top < 0 ? 0 : within.top; y <= within.bottom && y < run->scene->height;
         y++) {
        for (int x = within.left < 0 ? 0 : within.left; x <= within.right && x < width; x++) {
            int cell = y * width + x;
            int cost = 2 * abs(x - player->x) + 3 * abs(y - player->y) + per_row * y;
            if (cost < least && cell != shunned && cc_seen(run, cell) == CC_DIRT &&
                run->survey->access[cell].barrier == 0) {
                least = cost;
                chosen = cell;
            }
        }
    }
    return chosen;
}

static void dig_out(cc_runner *run, area within, cc_spared spared) {
    int per_row = cc_roll(run, 2) * HIGH_ROWS_FIRST;
    cc_keep_lives(run, LIVES);
    for (int failures = 0, shunned = -1; failures < MOST_FAILURES && cc_recover(run);) {
        int cell = next_to_dig(run, within, per_row, shunned);
        if (cell < 0)
            return;
        cc_travel(run, cell, 0, spared);
        if (cc_here(run) != cell) {
            failures++;
            shunned = cell;
        }
    }
}

void cc_quarry_errand(cc_runner *run, int unused) {
    (void)unused;
    if (!cc_can_mill(run->survey, run->scene))
        return;
    area span = choose_span(run, choose_wall(run));
    area within = choose_area(run, span);
    uint16_t last_row[CC_MAX_SIDE];
    cc_spared spared = {last_row, 0};
    bool only_readies = within.bottom >= 0 && within.bottom < span.top - 1;
    for (int x = span.left; only_readies && x <= span.right; x++)
        last_row[spared.count++] = (span.top - 1) * run->survey->width + x;
    dig_out(run, within, spared);
}

void cc_pit_errand(cc_runner *run, int unused) {
    (void)unused;
    enum { FEWEST_BOULDERS = 21 };
    const cc_survey *survey = run->survey;
    if (run->obstacle < 0 || survey->cells[run->obstacle] != CC_BOULDER ||
        survey->census[CC_KIND_BOULDER] < FEWEST_BOULDERS)
        return;
    int middle = run->obstacle % survey->width + cc_roll(run, 5) - 2;
    int top = run->obstacle / survey->width + cc_roll(run, 5);
    int reach = 1 + cc_roll(run, 5);
    int depth = cc_roll(run, 10);
    dig_out(run, (area){middle - reach, middle + reach, top, top + depth}, (cc_spared){0});
}
