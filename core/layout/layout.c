#include "core/layout/layout.h"

#include <stdlib.h>

static int between(cc_dice *dice, int low, int high) {
    return low + cc_dice_below(dice, high - low + 1);
}

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* False if every neighbour has been dug. */
static bool pick_neighbour(const cc_layout *layout, const bool *dug, cc_spot from, cc_dice *dice,
                           cc_spot *out) {
    static const cc_spot SIDES[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    cc_spot fresh[4];
    int count = 0;
    for (int side = 0; side < 4; side++) {
        cc_spot at = {from.x + SIDES[side].x, from.y + SIDES[side].y};
        if (at.x >= 0 && at.x < layout->columns && at.y >= 0 && at.y < layout->rows &&
            !dug[at.y * layout->columns + at.x])
            fresh[count++] = at;
    }
    if (count > 0)
        *out = fresh[cc_dice_below(dice, count)];
    return count > 0;
}

void cc_layout_dig(cc_layout *layout, int columns, int rows, cc_dice *dice) {
    bool dug[CC_LAYOUT_MAX_NODES] = {0};
    int first = cc_dice_below(dice, columns * rows);
    *layout = (cc_layout){.columns = columns, .rows = rows, .count = 1};
    layout->nodes[0].at = (cc_spot){first % columns, first / columns};
    dug[first] = true;
    for (int current = 0; layout->count < columns * rows;) {
        const cc_layout_node *node = &layout->nodes[current];
        cc_spot next;
        if (!pick_neighbour(layout, dug, node->at, dice, &next)) {
            current = node->parent;
            continue;
        }
        dug[next.y * columns + next.x] = true;
        layout->nodes[layout->count] =
            (cc_layout_node){.at = next, .parent = current, .depth = node->depth + 1};
        current = layout->count++;
    }
}

static int spread(int index, int count, int side, int jitter, cc_dice *dice) {
    int middle = 1 + (2 * index + 1) * (side - 2) / (2 * count);
    return clamp(middle + between(dice, -jitter, jitter), 1, side - 2);
}

void cc_layout_spread(cc_layout *layout, cc_plot plot, int jitter, cc_dice *dice) {
    for (int i = 0; i < layout->count; i++) {
        cc_spot *at = &layout->nodes[i].at;
        at->x = spread(at->x, layout->columns, plot.width, jitter, dice);
        at->y = spread(at->y, layout->rows, plot.height, jitter, dice);
    }
}

int cc_layout_farthest(const cc_layout *layout) {
    int farthest = 0;
    for (int i = 1; i < layout->count; i++)
        if (layout->nodes[i].depth > layout->nodes[farthest].depth)
            farthest = i;
    return farthest;
}

void cc_stamp_disc(cc_plot plot, cc_spot centre, int radius, uint8_t value) {
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int x = centre.x + dx, y = centre.y + dy;
            /* Half a cell more than the radius, or each side would end in a one-cell spike. */
            if (dx * dx + dy * dy <= radius * (radius + 1) && x > 0 && x < plot.width - 1 &&
                y > 0 && y < plot.height - 1)
                plot.cells[y * plot.width + x] = value;
        }
    }
}

void cc_stamp_passage(cc_plot plot, cc_spot from, cc_spot to, int radius, uint8_t value) {
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    cc_stamp_disc(plot, from, radius, value);
    for (int x = 0, y = 0; x < across || y < down;) {
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            x++;
            from.x += to.x > from.x ? 1 : -1;
        } else {
            y++;
            from.y += to.y > from.y ? 1 : -1;
        }
        cc_stamp_disc(plot, from, radius, value);
    }
}

void cc_layout_stamp(const cc_layout *layout, cc_plot plot, cc_chambers chambers, cc_dice *dice) {
    for (int i = 0; i < layout->count; i++) {
        cc_spot at = layout->nodes[i].at, parent = layout->nodes[layout->nodes[i].parent].at;
        cc_spot halfway = {(at.x + parent.x) / 2, (at.y + parent.y) / 2};
        cc_stamp_passage(plot, at, halfway, chambers.passage_radius, chambers.value);
        cc_stamp_passage(plot, halfway, parent, chambers.passage_radius, chambers.value);
        cc_stamp_disc(plot, halfway, cc_dice_below(dice, chambers.min_radius + 1), chambers.value);
        cc_stamp_disc(plot, at, between(dice, chambers.min_radius, chambers.max_radius),
                      chambers.value);
    }
}
