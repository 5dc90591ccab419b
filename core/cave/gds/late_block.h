/* The name and the block of settings that First Boulder, Crazy Light and Crazy Dream 7 share. */
#pragma once

#include "core/cave/gds/reader.h"

enum { CC_GDS_LATE_NAME_BYTES = 14 };

/* Numbers of three bytes are decimal digits, and those of two have the high byte first. */
typedef struct {
    uint8_t cave_time[3], diamonds_required[3], extra_diamond_value[3], diamond_value[3];
    uint8_t amoeba_time[2], magic_wall_time[2];
    uint8_t creatures_reverse, reversal_time; /* without the first, the second may be diagonals */
    uint8_t amoeba_growth[2];
    uint8_t colors[5];
    uint8_t intermission, cave_delay, slime_mask, shows_whole_cave, unused_1d;
    uint8_t expanding_wall_switch, creature_switch;
    uint8_t amoeba_threshold[2];
    uint8_t clock_bonus_time, penalty_time, biter_delay, magic_spares_amoeba;
    uint8_t bomb_explosion_effect, explosion_effect, boulder_bouncing_effect, diamond_birth_effect;
    uint8_t magic_diamond_to, bladder_converter, diamond_falling_effect, biter_eats;
    uint8_t slime_eats[2];
    uint8_t version[4];
} cc_gds_late_block;
_Static_assert(sizeof(cc_gds_late_block) == 0x34, "it is read in place");

void cc_gds_read_late_name(cc_gds_reader *in, const uint8_t *stored);
void cc_gds_read_late_block(cc_gds_reader *in, const cc_gds_late_block *block);
void cc_gds_read_amoeba_growth(cc_gds_reader *in, const uint8_t masks[2]);
