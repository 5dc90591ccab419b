#include "core/generator/compose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/grid.h"
#include "core/generator/features.h"

enum { WIDTH = 40, HEIGHT = 22, CELLS = WIDTH * HEIGHT, HALF_WIDTH = WIDTH / 2 + 1 };

typedef struct {
    const cc_cave_style *style;
    int difficulty;
    cc_dice *dice;
    cc_layout maze;
    cc_plot plot;
} site;

static uint8_t *cell_at(cc_plot plot, cc_spot spot) {
    return &plot.cells[spot.y * plot.width + spot.x];
}

static void lay_ground(site *self) {
    cc_plot plot = self->plot;
    memset(plot.cells, CC_STEEL, (size_t)plot.width * (size_t)plot.height);
    for (int y = 1; y < plot.height - 1; y++)
        memset(cell_at(plot, (cc_spot){1, y}), CC_DIRT, (size_t)plot.width - 2);
    int columns = self->style->columns + cc_dice_below(self->dice, self->style->more_columns + 1);
    cc_layout_dig(&self->maze, columns, self->style->rows, self->dice);
    cc_layout_spread(&self->maze, plot, self->style->jitter, self->dice);
    self->style->carve(&self->maze, plot, self->dice);
}

/* Loose boulders and stray diamonds, where they lie still and off the route. */
static void scatter(site *self) {
    cc_plot plot = self->plot;
    for (int at = plot.width; at < plot.width * (plot.height - 1); at++) {
        uint8_t below = plot.cells[at + plot.width];
        if (plot.cells[at] != CC_DIRT || below == CC_SPACE)
            continue;
        int roll = cc_dice_below(self->dice, 100);
        if (roll < self->style->rubble + self->difficulty)
            plot.cells[at] = CC_BOULDER;
        else if (roll >= 97)
            plot.cells[at] = CC_DIAMOND;
    }
}

/* The deepest chambers choose first, so the danger grows towards the exit. */
static void place_features(site *self, int exit_node) {
    int chambers = self->maze.count - 1;
    cc_feature_pool plan = {.difficulty = self->difficulty,
                            .budget = chambers * (1 + self->difficulty) / 2};
    for (int i = self->maze.count - 1; i > 0; i--)
        if (i != exit_node)
            cc_stamp_feature(&plan, self->plot, self->maze.nodes[i].at, self->dice);
}

/* A little porch, so that both ends are easy to find and nothing falls on them. */
static void build_door(cc_plot plot, cc_spot at, uint8_t door) {
    cc_stamp_disc(plot, at, 2, CC_DIRT);
    for (int dx = -1; dx <= 1; dx++) {
        cc_stamp_disc(plot, (cc_spot){at.x + dx, at.y - 1}, 0, CC_STEEL);
        cc_stamp_disc(plot, (cc_spot){at.x + dx, at.y}, 0, dx ? CC_SPACE : door);
    }
}

static void draw_plain(site *self) {
    lay_ground(self);
    scatter(self);
    int exit_node = cc_layout_farthest(&self->maze);
    place_features(self, exit_node);
    build_door(self->plot, self->maze.nodes[0].at, CC_INBOX);
    build_door(self->plot, self->maze.nodes[exit_node].at, CC_EXIT);
}

/* The halves meet at every chamber beside the middle. The entrance's twin is the exit. */
static void draw_mirrored(site *self) {
    uint8_t half[HALF_WIDTH * HEIGHT];
    cc_plot whole = self->plot;
    self->plot = (cc_plot){half, HALF_WIDTH, HEIGHT};
    lay_ground(self);
    for (const cc_layout_node *node = self->maze.nodes; node < self->maze.nodes + self->maze.count;
         node++)
        if (node->at.x > HALF_WIDTH / 2)
            cc_stamp_passage(self->plot, node->at, (cc_spot){HALF_WIDTH - 2, node->at.y}, 1,
                             CC_DIRT);
    scatter(self);
    place_features(self, 0);
    for (int at = 0; at < CELLS; at++) {
        int x = at % WIDTH < WIDTH / 2 ? at % WIDTH : WIDTH - 1 - at % WIDTH;
        whole.cells[at] = half[at / WIDTH * HALF_WIDTH + x];
    }
    cc_spot start = self->maze.nodes[0].at;
    build_door(whole, start, CC_INBOX);
    build_door(whole, (cc_spot){WIDTH - 1 - start.x, start.y}, CC_EXIT);
    self->plot = whole;
}

static int finish_map(uint8_t *cells) {
    int diamonds = 0;
    for (int at = 0; at < CELLS; at++) {
        if (cells[at] == CC_ROUTE)
            cells[at] = CC_DIRT;
        diamonds += cells[at] == CC_DIAMOND;
    }
    return diamonds;
}

static void set_rules(cc_cave_settings *rules, int difficulty, int diamonds) {
    for (int level = 0; level < CC_LEVELS; level++) {
        rules->diamonds_required[level] = diamonds * (60 + 5 * difficulty) / 100;
        rules->frame_time_ms[level] = 150 - 12 * level;
        rules->cave_time[level] = 150 - 15 * level;
        rules->hatching_delay_ticks[level] = 8;
        rules->magic_wall_time[level] = 30;
        rules->amoeba.threshold[level] = 60;
        rules->slime_permeability[level] = CC_CERTAIN / 50;
    }
    rules->diamond_value = 10;
    rules->extra_diamond_value = 20;
    rules->slime_predictable = false;
    rules->magic_converts_amoeba = false;
}

static cc_status set_texts(const site *self, cc_cave *cave, cc_error *err) {
    static const char *const ADJECTIVES[] = {
        "Amber",   "Ashen",     "Bitter",  "Cobalt",   "Crooked", "Drowned",
        "Echoing", "Forgotten", "Gilded",  "Grinning", "Hushed",  "Lanternless",
        "Molten",  "Restless",  "Rusted",  "Salted",   "Singing", "Sleeping",
        "Sunken",  "Tangled",   "Thirsty", "Twilight", "Wayward", "Whispering"};
    const cc_cave_style *style = self->style;
    const char *adjective = ADJECTIVES[cc_dice_below(self->dice, CC_COUNT_OF(ADJECTIVES))];
    const char *noun = style->nouns[cc_dice_below(self->dice, CC_COUNT_OF(style->nouns))];
    char name[64];
    snprintf(name, sizeof name, "%s %s", adjective, noun);
    if (cc_text_replace(&cave->name, name, err) || cc_text_replace(&cave->hint, style->hint, err))
        return CC_NO_MEMORY;
    return cc_text_replace(&cave->author, "cavecast generator", err);
}

cc_status cc_compose_cave(const cc_cave_style *style, int difficulty, cc_dice *dice, cc_cave *cave,
                          cc_error *err) {
    if (cc_cave_init(cave, err) || !(cave->map = malloc(CELLS)))
        return cc_out_of_memory(err);
    site self = {
        .style = style, .difficulty = difficulty, .dice = dice, .plot = {cave->map, WIDTH, HEIGHT}};
    (style->mirrored ? draw_mirrored : draw_plain)(&self);
    set_rules(&cave->settings, difficulty, finish_map(cave->map));
    memcpy(cave->colors, style->colors, sizeof cave->colors);
    cc_status status = set_texts(&self, cave, err);
    return status ? status : cc_cave_assess(cave, err);
}
