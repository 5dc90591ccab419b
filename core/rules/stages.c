/* Elements that count through numbered stages where they stand. */
#include "core/rules/cells.h"
#include "core/rules/credit.h"
#include "core/rules/explosion.h"

static cc_element next_stage(cc_sim *sim, cc_element stage) {
    const cc_cave_settings *settings = &sim->settings;
    switch (stage) {
    case CC_EXPLOSION_3:
        return settings->explosion_3_effect;
    case CC_EXPLOSION_5:
        return settings->explosion_effect;
    case CC_DIAMOND_BIRTH_5:
        return settings->diamond_birth_effect;
    case CC_BOULDER_BIRTH_4:
        return CC_BOULDER;
    case CC_STEEL_BIRTH_4:
        return CC_STEEL;
    case CC_NUT_CRACK_4:
        return CC_DIAMOND;
    case CC_CLOCK_BIRTH_4:
        return CC_CLOCK;
    case CC_WATER_16:
        return CC_WATER;
    case CC_BOMB_EXPLOSION_4:
        return settings->bomb_explosion_effect;
    case CC_NITRO_EXPLOSION_4:
        return settings->nitro_explosion_effect;
    case CC_AMOEBA_2_EXPLOSION_4:
        return settings->amoeba_2_explosion_effect;
    case CC_GHOST_EXPLOSION_4:
        return CC_GHOST_LEAVINGS[cc_twister_below(&sim->random.main, CC_GHOST_LEAVING_COUNT)];
    default:
        return stage + 1;
    }
}

void cc_stage_turn(cc_sim *sim, int cell) {
    put(sim, cell, next_stage(sim, sim->cells[cell]));
}

void cc_exploding_turn(cc_sim *sim, int cell) {
    cc_explode(sim, cell, CC_DEATH_NONE, credit_at(sim, cell));
}
