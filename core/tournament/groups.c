/* Round robins in groups, whose best go on to a single elimination bracket. A place in the bracket
 * is filled as soon as its group has finished. */
#include "core/tournament/format.h"

static int group_count(const cc_bracket_settings *settings) {
    return (settings->player_count + settings->group_size - 1) / settings->group_size;
}

/* Seeds are dealt back and forth, so that the groups are about equally strong. */
int cc_group_of(const cc_bracket_settings *settings, int player) {
    int count = group_count(settings), column = player % count;
    return 1 + (player / count % 2 ? count - 1 - column : column);
}

/* A lone group sends at least two, or there would be no final. */
int cc_group_places(const cc_bracket_settings *settings) {
    return group_count(settings) * settings->group_advance < 2 ? 2 : settings->group_advance;
}

/* Best seed first. Returns how many there are. */
static int list_members(const cc_bracket_settings *settings, int group,
                        int members[CC_MAX_GROUP_SIZE]) {
    int count = 0;
    for (int player = 0; player < settings->player_count; player++)
        if (cc_group_of(settings, player) == group)
            members[count++] = player;
    return count;
}

static int knockout_field(const cc_bracket_settings *settings) {
    return group_count(settings) * cc_group_places(settings);
}

static int count_pairings(const cc_bracket_settings *settings) {
    int count = (1 << cc_halvings(knockout_field(settings))) - 1;
    for (int group = 1; group <= group_count(settings); group++) {
        int members[CC_MAX_GROUP_SIZE], size = list_members(settings, group, members);
        count += size * (size - 1) / 2;
    }
    return count;
}

/* Round `round` of every group is one round of the bracket. */
static void lay_out_round(cc_bracket *bracket, int round) {
    int pairs[CC_MAX_ENTRANTS / 2][2], count = 0;
    for (int group = 1; group <= group_count(&bracket->settings); group++) {
        int members[CC_MAX_GROUP_SIZE], size = list_members(&bracket->settings, group, members);
        if (round > cc_round_robin_rounds(size))
            continue;
        cc_round_robin_pair(size, round, pairs + count);
        for (int end = count + size / 2; count < end; count++)
            for (int slot = 0; slot < 2; slot++)
                pairs[count][slot] = members[pairs[count][slot]];
    }
    cc_pairing *added =
        &bracket->pairings[cc_bracket_add_round(bracket, CC_SIDE_TABLE, round, count)];
    for (int i = 0; i < count; i++) {
        added[i].players[0] = pairs[i][0];
        added[i].players[1] = pairs[i][1];
        added[i].group = cc_group_of(&bracket->settings, pairs[i][0]);
    }
}

static bool are_group_mates(const cc_pairing *pairing) {
    return pairing->from[0].group && pairing->from[0].group == pairing->from[1].group;
}

static void swap_sources(cc_group_place *one, cc_group_place *other) {
    cc_group_place kept = *one;
    *one = *other;
    *other = kept;
}

/* Trades one of its players for someone who had the same place in another group. */
static void part_group_mates(cc_pairing *pairing, cc_pairing *first_round, int count) {
    for (int line = 0; line < 2 * count && are_group_mates(pairing); line++) {
        cc_pairing *other = &first_round[line / 2];
        cc_group_place *own = &pairing->from[1], *offered = &other->from[line % 2];
        if (offered->place != own->place)
            continue;
        swap_sources(own, offered);
        if (are_group_mates(other))
            swap_sources(own, offered);
    }
}

/* The groups' winners are the best seeds, then their runners-up, and so on. */
static void lay_out_knockout(cc_bracket *bracket) {
    int field = knockout_field(&bracket->settings), groups = group_count(&bracket->settings);
    int count = (1 << cc_halvings(field)) / 2;
    cc_pairing *first_round = &bracket->pairings[bracket->pairing_count];
    cc_lay_out_knockout(bracket, field);
    for (int line = 0; line < 2 * count; line++) {
        int *seed = &first_round[line / 2].players[line % 2];
        if (*seed == CC_NOBODY)
            continue;
        first_round[line / 2].from[line % 2] =
            (cc_group_place){1 + *seed % groups, 1 + *seed / groups};
        *seed = CC_UNDECIDED;
    }
    for (int i = 0; i < count; i++)
        part_group_mates(&first_round[i], first_round, count);
}

static void lay_out(cc_bracket *bracket) {
    int groups = group_count(&bracket->settings);
    int largest = (bracket->settings.player_count + groups - 1) / groups;
    for (int round = 1; round <= cc_round_robin_rounds(largest); round++)
        lay_out_round(bracket, round);
    lay_out_knockout(bracket);
}

bool cc_group_is_finished(const cc_bracket *bracket, int group) {
    for (const cc_pairing *pairing = bracket->pairings; pairing->group; pairing++)
        if (pairing->group == group && pairing->verdict == CC_OPEN)
            return false;
    return true;
}

/* CC_NOBODY if the group is too small to have that place. */
static int player_at(const cc_bracket *bracket, cc_group_place wanted) {
    cc_placing rows[CC_MAX_ENTRANTS];
    cc_bracket_group_tables(bracket, rows);
    for (int i = 0; i < bracket->settings.player_count; i++)
        if (rows[i].group == wanted.group && rows[i].rank == wanted.place)
            return rows[i].player;
    return CC_NOBODY;
}

static void fill_from_groups(cc_bracket *bracket, int index) {
    cc_pairing *pairing = &bracket->pairings[index];
    for (int slot = 0; slot < 2; slot++)
        if (pairing->from[slot].group && pairing->players[slot] == CC_UNDECIDED &&
            cc_group_is_finished(bracket, pairing->from[slot].group))
            pairing->players[slot] = player_at(bracket, pairing->from[slot]);
}

static void recall_to_group(cc_bracket *bracket, int index) {
    int group = bracket->pairings[index].group;
    for (int later = index + 1; group && later < bracket->pairing_count; later++)
        for (int slot = 0; slot < 2; slot++)
            if (bracket->pairings[later].from[slot].group == group)
                bracket->pairings[later].players[slot] = CC_UNDECIDED;
}

const cc_format CC_GROUPS = {
    .name = "groups",
    .knockout = true,
    .count_pairings = count_pairings,
    .lay_out = lay_out,
    .prepare = fill_from_groups,
    .reopening = recall_to_group,
    .tie_break = cc_points_against_equals,
};
