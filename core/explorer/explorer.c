#include "core/explorer/explorer.h"

#include <stdlib.h>
#include <string.h>

#include "core/explorer/wants.h"

enum {
    /* What anyone learns from a few minutes of play. */
    WALK = 6 * PIXEL,
    THROW_SPEED = 22 * PIXEL,
    THROW_RANGE = 5 * CELL,
    BODY = 14 * PIXEL,
    CHARGE_SPEED = 9 * PIXEL,

    FIGHT_RANGE = 7 * CELL / 2,
    WATCH_RANGE = 9 * CELL,
    MARGIN = 3 * CELL / 4,
    HORIZON_TICKS = 12,
    MAX_THREATS = 48,
    ALARM = 3 * CELL, /* the danger at which it dashes */
    PATIENCE_TICKS = 300,
    FIDGET_TICKS = 30,
};

static const struct {
    int reaction_ticks, aim_error;
} SKILLS[CC_BOT_STRENGTH_COUNT] = {
    [CC_BOT_EASY] = {16, 20}, [CC_BOT_MEDIUM] = {9, 12}, [CC_BOT_HARD] = {3, 4}};

typedef struct {
    const cc_actor *actor;
    vec at, velocity;
    int radius;
} threat;

struct cc_explorer {
    cc_bot_strength strength;
    cc_dice dice;
    chart ways;
    cc_actor seen[CC_MAX_ACTORS]; /* at `seen_tick`, to tell velocities by */
    int seen_count;
    uint32_t seen_tick, decided_tick;
    cc_direction direction;
    int32_t floor, goal_id, progress;
    uint32_t progress_tick;
    threat threats[MAX_THREATS];
    int threat_count;
};

cc_status cc_explorer_create(cc_bot_strength strength, uint32_t seed, cc_explorer **out,
                             cc_error *err) {
    cc_explorer *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->strength = strength;
    self->floor = -1;
    self->dice.state = seed;
    return CC_OK;
}

void cc_explorer_destroy(cc_explorer *self) {
    free(self);
}

static vec velocity_of(const cc_explorer *self, const cc_scene *scene, const cc_actor *actor) {
    int ticks = (int)(scene->tick - self->seen_tick);
    for (int i = 0; ticks > 0 && i < self->seen_count; i++)
        if (self->seen[i].id == actor->id &&
            vec_within(place_of(&self->seen[i]), place_of(actor), 2 * CELL))
            return vec_scale(vec_between(place_of(&self->seen[i]), place_of(actor)), 1, ticks);
    return (vec){0};
}

static void find_threats(cc_explorer *self, const cc_scene *scene) {
    self->threat_count = 0;
    for (int i = 1; i < scene->actor_count && self->threat_count < MAX_THREATS; i++) {
        const cc_actor *foe = &scene->actors[i];
        if (!is_foe(foe) || !vec_within(place_of(foe), place_of(scene->actors), WATCH_RANGE))
            continue;
        int size = (foe->pose & CC_EX_SIZE_MASK) >> CC_EX_SIZE_SHIFT;
        bool about_to_charge = action_of(foe) == CC_EX_WINDING_UP && foe->kind != CC_EX_JUMPER;
        self->threats[self->threat_count++] =
            (threat){foe, place_of(foe),
                     about_to_charge ? cc_vec_polar(foe->facing, CHARGE_SPEED)
                                     : velocity_of(self, scene, foe),
                     BODY << most(size - CC_EX_NORMAL, 0)};
    }
}

static vec stride_of(cc_direction direction) {
    return cc_vec_polar(((int)direction - CC_UP) * CC_EX_TURN / 8,
                        direction == CC_STILL ? 0 : WALK);
}

static bool is_open(const cc_scene *scene, vec at) {
    return chart_terrain(scene, at) == CC_EX_GROUND || chart_terrain(scene, at) == CC_EX_SAND;
}

/* How far foes would come inside the margin if the miner kept to this stride. */
static int danger_of(const cc_explorer *self, const cc_scene *scene, vec stride) {
    vec at = place_of(scene->actors);
    int danger = 0;
    for (int ticks = 3; ticks <= HORIZON_TICKS; ticks += 3) {
        if (is_open(scene, vec_add(at, vec_scale(stride, 4, 1))))
            at = vec_add(at, vec_scale(stride, chart_terrain(scene, at) == CC_EX_SAND ? 2 : 3, 1));
        for (const threat *foe = self->threats; foe < self->threats + self->threat_count; foe++) {
            vec foe_at = vec_add(foe->at, vec_scale(foe->velocity, ticks, 1));
            danger += most(foe->radius + BODY + MARGIN - cc_vec_length(vec_between(at, foe_at)), 0);
        }
    }
    return danger;
}

static bool is_guarded(const cc_actor *foe, vec from) {
    int off_front = abs(angle_between(foe->facing, cc_vec_angle(vec_between(place_of(foe), from))));
    return (foe->kind == CC_EX_SHIELDER && off_front < CC_EX_TURN / 5) ||
           (foe->kind == CC_EX_THIEF && off_front > CC_EX_TURN * 3 / 10);
}

/* Near a foe it keeps its distance, and circles one whose guard is up. */
static vec choose_heading(const cc_explorer *self, const cc_scene *scene, const cc_actor *goal) {
    vec miner = place_of(scene->actors), way = vec_between(miner, place_of(goal));
    if (!is_foe(goal) || !vec_within(miner, place_of(goal), FIGHT_RANGE) ||
        chart_obstacle(scene, miner, place_of(goal)) != CC_EX_GROUND)
        return vec_between(miner, chart_waypoint(&self->ways, scene, place_of(goal)));
    if (!is_guarded(goal, miner))
        return vec_within(miner, place_of(goal), FIGHT_RANGE - CELL) ? vec_scale(way, -1, 1)
                                                                     : (vec){0};
    bool clockwise = angle_between(goal->facing, cc_vec_angle(way)) < 0;
    return clockwise ? (vec){way.y, -way.x} : (vec){-way.y, way.x};
}

static void choose_move(cc_explorer *self, const cc_scene *scene, vec heading, cc_input *input) {
    vec wanted = cc_vec_resize(heading, WALK);
    int best = INT32_MAX, best_danger = 0;
    for (cc_direction direction = CC_STILL; direction < CC_DIRECTION_COUNT; direction++) {
        int danger = danger_of(self, scene, stride_of(direction));
        int cost = danger + cc_vec_length(vec_between(wanted, stride_of(direction)));
        if (cost < best) {
            best = cost;
            best_danger = danger;
            self->direction = direction;
        }
    }
    if (best_danger > ALARM && self->direction != CC_STILL)
        input->buttons |= CC_BUTTON_DASH;
}

static const threat *choose_target(const cc_explorer *self, const cc_scene *scene) {
    vec miner = place_of(scene->actors);
    const threat *best = NULL;
    int nearest = THROW_RANGE;
    for (const threat *foe = self->threats; foe < self->threats + self->threat_count; foe++) {
        int distance = cc_vec_length(vec_between(miner, foe->at)) - foe->radius;
        if (distance < nearest && !(foe->actor->pose & CC_EX_HEIGHT_MASK) &&
            !is_guarded(foe->actor, miner) &&
            chart_obstacle(scene, miner, foe->at) != CC_EX_BEDROCK) {
            best = foe;
            nearest = distance;
        }
    }
    return best;
}

/* At a foe, allowing for both velocities, or else at whatever blocks the way. */
static void choose_throw(cc_explorer *self, const cc_scene *scene, vec heading, cc_input *input) {
    vec miner = place_of(scene->actors), aim = heading;
    const threat *target = choose_target(self, scene);
    if (target)
        aim = vec_add(cc_vec_resize(vec_between(miner, target->at), THROW_SPEED),
                      vec_between(velocity_of(self, scene, scene->actors), target->velocity));
    else if (chart_obstacle(scene, miner, vec_add(miner, cc_vec_resize(heading, CELL))) <
             CC_EX_GROWTH)
        return;
    int error = SKILLS[self->strength].aim_error;
    input->aim = (uint8_t)(cc_vec_angle(aim) + cc_dice_below(&self->dice, 2 * error + 1) - error);
    input->buttons |= CC_BUTTON_GRAB;
}

/* When nothing has come of a while's effort, a few steps at random break the deadlock. */
static vec fidget(cc_explorer *self, const cc_scene *scene, vec heading) {
    int32_t progress = scene->counters[CC_EX_COUNTER_KILLS] ^ scene->counters[CC_EX_COUNTER_COINS];
    if (progress != self->progress)
        self->progress_tick = scene->tick;
    self->progress = progress;
    uint32_t waited = scene->tick - self->progress_tick;
    if (waited % PATIENCE_TICKS < PATIENCE_TICKS - FIDGET_TICKS)
        return heading;
    return cc_vec_polar(
        (int)(cc_scramble(waited / PATIENCE_TICKS + self->progress_tick) % CC_EX_TURN), CELL);
}

static void decide(cc_explorer *self, const cc_scene *scene, cc_input *input) {
    chart_draw(&self->ways, scene);
    find_threats(self, scene);
    const cc_actor *goal = wants_choose(&self->ways, scene, self->goal_id);
    self->goal_id = goal ? goal->id : 0;
    vec heading = fidget(self, scene, goal ? choose_heading(self, scene, goal) : (vec){0});
    choose_move(self, scene, heading, input);
    if (scene->counters[CC_EX_COUNTER_HELD] + scene->counters[CC_EX_COUNTER_HELD_HEAVY] > 0)
        choose_throw(self, scene, heading, input);
    else if (goal && !is_foe(goal) && action_of(goal) == CC_EX_IDLE &&
             chart_terrain(scene, vec_add(place_of(scene->actors), heading)) >= CC_EX_GROWTH)
        input->buttons |= CC_BUTTON_DASH;
}

/* The scene may have come from any server. */
static bool is_playable(const cc_scene *scene) {
    bool sound = scene->counter_count > CC_EX_COUNTER_HAS_WON && scene->actor_count > 0 &&
                 scene->subcells == CC_EX_SUBCELLS && scene->width * scene->height <= CHART_CELLS;
    for (const cc_actor *actor = scene->actors; sound && actor < scene->actors + scene->actor_count;
         actor++)
        sound = actor->x >= 0 && actor->x < scene->width * CC_EX_SUBCELLS && actor->y >= 0 &&
                actor->y < scene->height * CC_EX_SUBCELLS;
    return sound && scene->counters[CC_EX_COUNTER_STATE] == CC_EX_PLAYING;
}

cc_input cc_explorer_think(cc_explorer *self, const cc_scene *scene) {
    cc_input input = {0};
    if (!is_playable(scene))
        return input;
    /* A shop sells nothing to a miner who has not stopped since arriving. */
    if (scene->counters[CC_EX_COUNTER_FLOOR] != self->floor) {
        self->floor = scene->counters[CC_EX_COUNTER_FLOOR];
        self->direction = CC_STILL;
        self->decided_tick = scene->tick;
    }
    /* Only danger is met with slow wits; a walk is steered closely, or it would weave. */
    uint32_t wait = SKILLS[self->threat_count > 0 ? self->strength : CC_BOT_HARD].reaction_ticks;
    if (scene->tick - self->decided_tick >= wait) {
        self->decided_tick = scene->tick;
        decide(self, scene, &input);
    }
    self->seen_tick = scene->tick;
    self->seen_count = scene->actor_count;
    memcpy(self->seen, scene->actors, (size_t)scene->actor_count * sizeof *scene->actors);
    input.direction = self->direction;
    return input;
}
