#include "core/cave/gds/late_block.h"

static char name_character(uint8_t byte, bool capital) {
    static const char FROM_0C[] = ",!./0123456789:*<=>";
    if (byte >= 0x0c && byte <= 0x1e)
        return FROM_0C[byte - 0x0c];
    if (byte >= 0x21 && byte <= 0x3a)
        return (char)((capital ? 'A' : 'a') + byte - 0x21);
    switch (byte) {
    case 0x3b:
        return '(';
    case 0x3d:
        return ')';
    case 0x3f:
        return '_';
    case 0x76:
        return '?';
    default:
        return ' ';
    }
}

void cc_gds_read_late_name(cc_gds_reader *in, const uint8_t *stored) {
    char name[CC_GDS_LATE_NAME_BYTES + 1] = "";
    for (int i = 0; i < CC_GDS_LATE_NAME_BYTES; i++)
        name[i] = name_character(stored[i], i == 0);
    cc_gds_set_name(in, name);
}

static int32_t digits(const uint8_t bytes[3]) {
    return 100 * bytes[0] + 10 * bytes[1] + bytes[2];
}

static int32_t word(const uint8_t bytes[2]) {
    return bytes[0] << 8 | bytes[1];
}

/* Each set bit among a mask's top six halves the chance. */
void cc_gds_read_amoeba_growth(cc_gds_reader *in, const uint8_t masks[2]) {
    cc_amoeba_settings *amoeba = &in->cave->settings.amoeba;
    amoeba->slow_growth = CC_CERTAIN >> __builtin_popcount(masks[0] >> 2);
    amoeba->fast_growth = CC_CERTAIN >> __builtin_popcount(masks[1] >> 2);
}

static void read_numbers(const cc_gds_late_block *block, cc_cave_settings *settings) {
    cc_set_levels(settings->cave_time, cc_gds_unless_zero(digits(block->cave_time), 1000));
    cc_set_levels(settings->time_value, 1);
    cc_set_levels(settings->diamonds_required,
                  cc_gds_unless_zero(digits(block->diamonds_required), 1000));
    settings->diamond_value = digits(block->diamond_value);
    settings->extra_diamond_value = digits(block->extra_diamond_value);
    cc_set_levels(settings->amoeba.time, cc_gds_unless_zero(word(block->amoeba_time), 999));
    cc_set_levels(settings->amoeba.threshold, word(block->amoeba_threshold));
    cc_set_levels(settings->magic_wall_time, word(block->magic_wall_time));
    cc_set_levels(settings->cave_delay, block->cave_delay);
    cc_set_levels(settings->slime_mask, block->slime_mask);
    cc_set_levels(settings->clock_bonus_time, block->clock_bonus_time);
    cc_set_levels(settings->penalty_time, block->penalty_time);
    settings->biter_delay_ticks = block->biter_delay;
    settings->reversal_time = block->creatures_reverse ? block->reversal_time : 0;
}

static void read_elements(cc_gds_reader *in, const cc_gds_late_block *block) {
    enum { TO_FALLING_FORM = 3 };
    cc_cave_settings *settings = &in->cave->settings;
    settings->bomb_explosion_effect = cc_gds_element(in, block->bomb_explosion_effect);
    settings->explosion_effect = cc_gds_element(in, block->explosion_effect);
    settings->boulder_bouncing_effect = cc_gds_element(in, block->boulder_bouncing_effect);
    settings->diamond_birth_effect = cc_gds_element(in, block->diamond_birth_effect);
    settings->magic_diamond_to = cc_gds_element(in, block->magic_diamond_to);
    settings->bladder_converter = cc_gds_element(in, block->bladder_converter);
    settings->diamond_falling_effect = cc_gds_element(in, block->diamond_falling_effect);
    settings->biter_eats = cc_gds_element(in, block->biter_eats);
    for (size_t pair = 0; pair < sizeof block->slime_eats; pair++) {
        unsigned code = block->slime_eats[pair];
        settings->slime_pairs[pair][0] = cc_gds_element(in, code);
        settings->slime_pairs[pair][1] = cc_gds_element(in, code + TO_FALLING_FORM);
    }
}

void cc_gds_read_late_block(cc_gds_reader *in, const cc_gds_late_block *block) {
    /* A switch's state is kept as the code of its second picture. */
    enum { WALLS_SWAPPED = 0x2f, CREATURES_REVERSED = 0x2d };
    cc_cave_settings *settings = &in->cave->settings;
    read_numbers(block, settings);
    read_elements(in, block);
    cc_gds_read_amoeba_growth(in, block->amoeba_growth);
    cc_gds_set_colors(in, block->colors);
    settings->expanding_wall_swapped = block->expanding_wall_switch == WALLS_SWAPPED;
    settings->creatures_start_reversed = block->creature_switch == CREATURES_REVERSED;
    settings->magic_converts_amoeba = !block->magic_spares_amoeba;
    settings->intermission = block->intermission;
    if (block->intermission && !block->shows_whole_cave)
        cc_gds_make_intermission(in);
}
