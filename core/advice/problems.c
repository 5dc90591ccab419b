#include "core/advice/problems.h"

#include <stdlib.h>

#include "core/board/input.h"
#include "core/cave/possible.h"

typedef struct {
    const cc_cave *cave;
    cc_problem_sink sink;
    int counts[UINT8_MAX + 1];
    cc_element_set possible;
} survey;

static int count_range(const survey *self, cc_element first, cc_element last) {
    int count = 0;
    for (unsigned element = first; element <= last; element++)
        count += self->counts[element];
    return count;
}

static void report(const survey *self, bool fatal, const char *message) {
    self->sink.report(self->sink.context, fatal, message);
}

static bool is_start(uint8_t element) {
    return (element >= CC_INBOX && element <= CC_PLAYER) ||
           (element >= CC_PLAYER_WITH_BOMB && element <= CC_PLAYER_HAMMERING_RIGHT);
}

static bool is_exit(uint8_t element) {
    return element >= CC_EXIT && element <= CC_HIDDEN_EXIT_OPEN;
}

static bool yields_diamond(uint8_t element) {
    return element == CC_DIAMOND || element == CC_DIAMOND_FALLING ||
           (element >= CC_DIAMOND_BIRTH_1 && element <= CC_DIAMOND_BIRTH_5);
}

static bool later_elements_yield_diamonds(const survey *self) {
    cc_element_set later = {0};
    for (int element = CC_CLASSIC_COUNT; element < CC_ELEMENT_COUNT; element++)
        later.has[element] = self->possible.has[element] && element != CC_FLYING_DIAMOND &&
                             element != CC_FLYING_DIAMOND_FALLING;
    cc_possible_follow(self->cave, &later);
    return later.has[CC_DIAMOND] || later.has[CC_DIAMOND_FALLING] || later.has[CC_FLYING_DIAMOND] ||
           later.has[CC_FLYING_DIAMOND_FALLING] ||
           (later.has[CC_SKELETON] && self->cave->settings.skeleton_diamonds);
}

static bool can_make_diamonds(const survey *self) {
    const cc_cave_settings *rules = &self->cave->settings;
    if (self->possible.has[CC_REPLICATOR] || later_elements_yield_diamonds(self))
        return true;
    const uint8_t effects[] = {rules->firefly_explodes_to,    rules->explosion_effect,
                               rules->explosion_3_effect,     rules->snap_effect,
                               rules->boulder_falling_effect, rules->boulder_bouncing_effect};
    for (size_t i = 0; i < CC_COUNT_OF(effects); i++)
        if (yields_diamond(effects[i]))
            return true;
    for (int i = 0; i < CC_SLIME_PAIRS && self->counts[CC_SLIME]; i++)
        if (yields_diamond(rules->slime_pairs[i][1]) && !yields_diamond(rules->slime_pairs[i][0]))
            return true;
    return self->counts[CC_MAGIC_WALL] || count_range(self, CC_BUTTERFLY_LEFT, CC_AMOEBA) ||
           count_range(self, CC_DIAMOND_BIRTH_1, CC_DIAMOND_BIRTH_5);
}

static void check_quota(const survey *self) {
    int diamonds = count_range(self, CC_DIAMOND, CC_DIAMOND_FALLING) +
                   count_range(self, CC_FLYING_DIAMOND, CC_FLYING_DIAMOND_FALLING) +
                   self->counts[CC_SKELETON] * self->cave->settings.skeleton_diamonds;
    bool needs_quota = !self->counts[CC_EXIT_OPEN] && !self->counts[CC_HIDDEN_EXIT_OPEN];
    cc_error text;
    for (int level = 0; level < CC_LEVELS && needs_quota; level++) {
        int required = self->cave->settings.diamonds_required[level];
        if (required <= 0 && required + diamonds <= 0)
            cc_describe(&text,
                        "Add diamonds: difficulty %d has no quota to meet, so the exit stays shut.",
                        level + 1);
        else if (required > diamonds && !can_make_diamonds(self))
            cc_describe(&text, "Too few diamonds: difficulty %d needs %d, and the cave holds %d.",
                        level + 1, required, diamonds);
        else
            continue;
        report(self, level == 0, text.message);
        return;
    }
}

static int neighbour(const cc_cave *cave, int at, cc_direction direction) {
    int width = cave->width, cells = width * cave->height;
    int dx = cc_direction_dx(direction), dy = cc_direction_dy(direction);
    if (!cave->settings.line_shift)
        dx = (at % width + dx + width) % width - at % width;
    return (at + dy * width + dx + 2 * cells) % cells;
}

/* Only steel is sure to stay in the way: anything else can be dug, moved or blown up. */
static bool reaches_an_exit(const cc_cave *cave, int *queue, uint8_t *seen) {
    int count = 0, turn = cave->settings.diagonal_movement ? 1 : 2;
    for (int at = 0; at < cave->width * cave->height; at++)
        if ((seen[at] = is_start(cave->map[at])))
            queue[count++] = at;
    for (int i = 0; i < count; i++) {
        if (is_exit(cave->map[queue[i]]))
            return true;
        for (int direction = CC_UP; direction < CC_DIRECTION_COUNT; direction += turn) {
            int next = neighbour(cave, queue[i], direction);
            if (!seen[next] && cave->map[next] != CC_STEEL)
                queue[count++] = next;
            seen[next] = true;
        }
    }
    return false;
}

static cc_status check_route(const survey *self, cc_error *err) {
    size_t cells = (size_t)self->cave->width * (size_t)self->cave->height;
    int *queue = malloc(cells * sizeof *queue);
    uint8_t *seen = calloc(cells, 1);
    cc_status status = queue && seen ? CC_OK : cc_out_of_memory(err);
    /* A crushed doll can break steel, acid and biters can be set to eat it, and a ghost can leave
     * an exit or a miner anywhere. */
    const bool *has = self->possible.has;
    const cc_cave_settings *rules = &self->cave->settings;
    bool certain = !has[CC_DOLL] && !has[CC_GHOST_EXPLOSION_1] &&
                   !(has[CC_ACID] && rules->acid_eats == CC_STEEL) && rules->biter_eats != CC_STEEL;
    if (!status && !has[CC_TELEPORTER] && !reaches_an_exit(self->cave, queue, seen))
        report(self, certain, "Steel cuts the entrance off from every exit.");
    free(queue);
    free(seen);
    return status;
}

cc_status cc_find_problems(const cc_cave *cave, cc_problem_sink sink, cc_error *err) {
    survey self = {.cave = cave, .sink = sink, .possible = cc_possible_elements(cave, cave->map)};
    for (int at = 0; at < cave->width * cave->height; at++)
        self.counts[cave->map[at]]++;
    int starts = count_range(&self, CC_INBOX, CC_PLAYER) +
                 count_range(&self, CC_PLAYER_WITH_BOMB, CC_PLAYER_HAMMERING_RIGHT);
    int exits = count_range(&self, CC_EXIT, CC_HIDDEN_EXIT_OPEN);
    if (!cave->playable)
        report(&self, true, cave->reason);
    if (starts == 0)
        report(&self, true, "There is no entrance.");
    if (starts > 1)
        report(&self, false,
               "There are several entrances: played alone, all miners move together.");
    if (exits == 0)
        report(&self, !self.possible.has[CC_EXIT_OPEN] && !self.possible.has[CC_HIDDEN_EXIT_OPEN],
               "There is no exit.");
    if (cave->settings.cave_time[0] == 0)
        report(&self, true, "The time limit is 0.");
    check_quota(&self);
    return starts && exits ? check_route(&self, err) : CC_OK;
}
