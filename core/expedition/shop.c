#include "core/expedition/world.h"

enum {
    WARE_SPACING = 3 * CELL / 2,
    KEEPER_SETBACK = 7 * CELL / 4,
    REFUSAL_TICKS = 10,
    LOOK_TICKS = 2 * EX_SECOND
};

static bool sell_heart(ex_world *world) {
    if (world->bodies[0].health == world->max_health)
        return false;
    ex_heal(world, EX_HEART);
    return true;
}

static bool sell_container(ex_world *world) {
    if (world->max_health == EX_MAX_HEALTH)
        return false;
    world->max_health += EX_HEART;
    ex_heal(world, EX_HEART);
    return true;
}

static bool hand_over(ex_world *world, int *owned, int *held) {
    if (world->owned.light + world->owned.heavy == EX_MAX_BOOMERANGS)
        return false;
    ++*owned;
    ++*held;
    return true;
}

static bool sell_boomerang(ex_world *world) {
    return hand_over(world, &world->owned.light, &world->held.light);
}

static bool sell_heavy(ex_world *world) {
    return hand_over(world, &world->owned.heavy, &world->held.heavy);
}

static const struct {
    int price;
    bool (*sell)(ex_world *world); /* false if it is of no use now */
} WARES[CC_EX_WARE_COUNT] = {
    [CC_EX_WARE_HEART] = {5, sell_heart},
    [CC_EX_WARE_BOOMERANG] = {40, sell_boomerang},
    [CC_EX_WARE_CONTAINER] = {50, sell_container},
    [CC_EX_WARE_HEAVY] = {90, sell_heavy},
};

static void note_camp_purchase(ex_world *world, int ware) {
    world->saved[CC_EX_SAVED_WARES] |= 1 << ware;
    world->spent_in_camp += WARES[ware].price;
}

/* What was bought in an earlier camp and never taken on a run is the miner's from the start. */
static bool return_unused(ex_world *world, int ware) {
    bool unused = world->floor == 0 && world->saved[CC_EX_SAVED_WARES] & 1 << ware;
    if (unused && WARES[ware].sell(world))
        note_camp_purchase(world, ware);
    return unused;
}

void ex_open_shop(ex_world *world, vec middle, int side) {
    ex_spawn(world, CC_EX_KEEPER, vec_add(middle, (vec){0, side * KEEPER_SETBACK}));
    for (int i = 0; i < CC_EX_WARE_COUNT; i++) {
        if (return_unused(world, i))
            continue;
        vec offset = {(2 * i + 1 - CC_EX_WARE_COUNT) * WARE_SPACING / 2, 0};
        ex_body *ware = ex_spawn(world, CC_EX_WARE, vec_add(middle, offset));
        int price = WARES[i].price, spread = world->floor > 0 ? price / 2 : 0;
        ware->variant = i;
        ware->number = ex_between(world, price - spread, price + spread);
    }
}

/* Keys that are still held from the walk into a portal lead straight to the shop. So a ware is on
 * offer only once the miner, while clear of it, has stood still or has had time to look. */
static bool is_on_offer(const ex_world *world, ex_body *self) {
    const ex_body *miner = world->bodies;
    self->alert |= !world->shops_wait || (!ex_touches(self, miner) &&
                                          (miner->action == CC_EX_IDLE || self->age >= LOOK_TICKS));
    return self->alert;
}

/* A dash passes over, so that no escape ends in a purchase. The timer runs on until the miner has
 * stepped off, so a refusal sounds once. */
void ex_ware_act(ex_world *world, ex_body *self) {
    const ex_body *miner = world->bodies;
    if (!is_on_offer(world, self) || !ex_touches(self, miner) || miner->action == CC_EX_RUSHING)
        return;
    int lacking = most(self->number - *ex_purse(world), 0);
    if (lacking == 0 && WARES[self->variant].sell(world)) {
        *ex_purse(world) -= self->number;
        if (world->floor == 0)
            note_camp_purchase(world, self->variant);
        self->gone = true;
        ex_emit(world, CC_EX_EVENT_BUY, self->at, self->variant);
    } else if (self->timer == 0) {
        ex_emit(world, CC_EX_EVENT_REFUSE, self->at, lacking);
    }
    self->timer = REFUSAL_TICKS;
}

void ex_keeper_act(ex_world *world, ex_body *self) {
    if (vec_within(self->at, world->bodies[0].at, 8 * CELL))
        self->facing = ex_bearing(world, self);
}

void ex_keeper_die(ex_world *world, ex_body *self) {
    (void)self;
    for (int i = 0; i < world->body_count; i++)
        world->bodies[i].gone |= world->bodies[i].kind == CC_EX_WARE;
}
