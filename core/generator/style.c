#include "core/generator/style.h"

static void fill_inside(cc_plot plot, uint8_t element) {
    for (int y = 1; y < plot.height - 1; y++)
        for (int x = 1; x < plot.width - 1; x++)
            plot.cells[y * plot.width + x] = element;
}

static void fill_row(cc_plot plot, int y, uint8_t element) {
    cc_stamp_passage(plot, (cc_spot){1, y}, (cc_spot){plot.width - 2, y}, 0, element);
}

static void stamp_route(const cc_layout *maze, cc_plot plot, int radius, uint8_t value) {
    for (int i = 1; i < maze->count; i++)
        cc_stamp_passage(plot, maze->nodes[i].at, maze->nodes[maze->nodes[i].parent].at, radius,
                         value);
}

static void stamp_rooms(const cc_layout *maze, cc_plot plot, int radius, uint8_t value) {
    for (int i = 0; i < maze->count; i++)
        cc_stamp_disc(plot, maze->nodes[i].at, radius, value);
}

/* Round chambers in solid masonry. */
static void carve_grotto(const cc_layout *maze, cc_plot plot, cc_dice *dice) {
    fill_inside(plot, CC_WALL);
    cc_layout_stamp(maze, plot, (cc_chambers){1, 3, 4, CC_DIRT}, dice);
    stamp_route(maze, plot, 0, CC_ROUTE);
}

/* Square workings in steel, joined by galleries that are already dug. */
static void carve_mine(const cc_layout *maze, cc_plot plot, cc_dice *dice) {
    enum { REACH = 3 };
    fill_inside(plot, CC_STEEL);
    cc_layout_stamp(maze, plot, (cc_chambers){2, 4, 4, CC_WALL}, dice);
    stamp_route(maze, plot, 1, CC_DIRT);
    stamp_route(maze, plot, 0, CC_SPACE);
    for (const cc_layout_node *node = maze->nodes; node < maze->nodes + maze->count; node++)
        for (int y = node->at.y - REACH; y <= node->at.y + REACH; y++)
            cc_stamp_passage(plot, (cc_spot){node->at.x - REACH, y},
                             (cc_spot){node->at.x + REACH, y}, 0, CC_DIRT);
}

/* Brick shells in open soil, cracked where the maze runs through them. */
static void carve_geodes(const cc_layout *maze, cc_plot plot, cc_dice *dice) {
    (void)dice;
    stamp_rooms(maze, plot, 4, CC_WALL);
    stamp_rooms(maze, plot, 3, CC_DIRT);
    stamp_route(maze, plot, 0, CC_ROUTE);
}

/* Seams of brick and of boulders, which come down on whoever strays from the way through. */
static void carve_strata(const cc_layout *maze, cc_plot plot, cc_dice *dice) {
    for (int y = 1 + cc_dice_below(dice, 2); y < plot.height - 1; y += 3)
        fill_row(plot, y, y % 2 ? CC_BOULDER : CC_WALL);
    stamp_rooms(maze, plot, 3, CC_DIRT);
    stamp_route(maze, plot, 0, CC_ROUTE);
}

/* Islands of earth that hang in one great hollow, joined by causeways. */
static void carve_islands(const cc_layout *maze, cc_plot plot, cc_dice *dice) {
    fill_inside(plot, CC_SPACE);
    fill_row(plot, plot.height - 2, CC_DIRT);
    for (int i = 0; i < maze->count; i++)
        cc_stamp_disc(plot, maze->nodes[i].at, 3 + cc_dice_one_in(dice, 3), CC_DIRT);
    stamp_route(maze, plot, 0, CC_ROUTE);
}

/* Halls of brick set in steel, the same on both sides. */
static void carve_temple(const cc_layout *maze, cc_plot plot, cc_dice *dice) {
    fill_inside(plot, CC_STEEL);
    stamp_route(maze, plot, 2, CC_WALL);
    stamp_rooms(maze, plot, 4, CC_WALL);
    cc_layout_stamp(maze, plot, (cc_chambers){1, 3, 3, CC_DIRT}, dice);
    stamp_route(maze, plot, 0, CC_ROUTE);
}

/* clang-format off */
static const cc_cave_style STYLES[] = {
    {.nouns = {"Grotto", "Hollow", "Warren", "Burrow"},
     .hint = "Each chamber has its own catch. Look before you dig.",
     .colors = {0x05080a, 0x0c1416, 0x7a5a34, 0x4f8a7a, 0xe8fff4, 0x6fdc5a, 0x4a78e0},
     .columns = 4, .more_columns = 1, .rows = 2, .jitter = 2, .rubble = 8, .carve = carve_grotto},
    {.nouns = {"Workings", "Gallery", "Shafts", "Drift"},
     .hint = "The old galleries are open, and not only to you.",
     .colors = {0x0a0705, 0x16100c, 0x96602c, 0x566274, 0xfff0d0, 0x8fd040, 0x40a8c8},
     .columns = 3, .more_columns = 1, .rows = 2, .rubble = 9, .carve = carve_mine},
    {.nouns = {"Geodes", "Shells", "Clutch", "Kernels"},
     .hint = "Every shell has a crack. Find the way in.",
     .colors = {0x08050c, 0x130d1e, 0x4a3a5c, 0xc890e8, 0xf4e8ff, 0x58e090, 0x50b0f0},
     .columns = 4, .rows = 2, .rubble = 3, .carve = carve_geodes},
    {.nouns = {"Strata", "Seams", "Scree", "Overburden"},
     .hint = "Keep to the gaps, or bring the seams down on purpose.",
     .colors = {0x0c0505, 0x1a0d0c, 0xa84c30, 0x9a8a80, 0xffe8dc, 0xa8d848, 0x48a0d8},
     .columns = 4, .rows = 2, .jitter = 1, .carve = carve_strata},
    {.nouns = {"Islands", "Void", "Gulf", "Causeways"},
     .hint = "What you knock loose falls a long way.",
     .colors = {0x04060e, 0x0a1024, 0x4c7a48, 0x8098b8, 0xe4f4ff, 0xd8e050, 0x7868f0},
     .columns = 4, .rows = 2, .jitter = 2, .rubble = 4, .carve = carve_islands},
    {.nouns = {"Temple", "Vault", "Crypt", "Sanctum"},
     .hint = "What worked on one side will work on the other.",
     .colors = {0x0a0804, 0x16120a, 0xa88a48, 0x58789a, 0xfffadc, 0x60d878, 0x4890e8},
     .columns = 2, .rows = 2, .rubble = 8, .mirrored = true, .carve = carve_temple},
};
/* clang-format on */

const cc_cave_style *cc_cave_style_at(uint64_t number) {
    return &STYLES[number % CC_COUNT_OF(STYLES)];
}
