#include "tests/support/played_match.h"

#include "core/match/playback.h"
#include "tests/support/test.h"

played_match match_begin_with(cc_match_setup setup, drawing picture) {
    played_match played = {.set = drawing_set(picture)};
    setup.cave = &played.set->caves[0];
    assert_ok(cc_match_create(&setup, &played.match, NULL));
    return played;
}

played_match match_begin(const char *mode, int seats, uint32_t seed, drawing picture) {
    return match_begin_with(
        (cc_match_setup){cc_mode_find(mode), .level = 1, .seed = seed, .seat_count = seats},
        picture);
}

void match_play(cc_match *match, const char *const *moves) {
    cc_moves parsed[CC_MAX_PLAYERS] = {0};
    cc_playback playback = {0};
    for (int seat = 0; moves[seat]; seat++) {
        assert_ok(cc_moves_parse(&parsed[seat], moves[seat], NULL));
        playback.moves[seat] = &parsed[seat];
    }
    cc_playback_seek(&playback, match, CC_MAX_MATCH_MS);
    for (int seat = 0; seat < CC_MAX_PLAYERS; seat++)
        cc_moves_free(&parsed[seat]);
}

void match_end(played_match *played) {
    cc_match_destroy(played->match);
    cc_cave_set_destroy(played->set);
}
