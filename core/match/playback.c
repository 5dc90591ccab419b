#include "core/match/playback.h"

bool cc_playback_next(cc_playback *playback, const cc_match *match, cc_input *inputs) {
    bool recorded = !cc_match_over(match);
    for (int seat = 0; seat < cc_match_setup_of(match)->seat_count; seat++) {
        inputs[seat] = (cc_input){0};
        bool due = cc_match_place(match, seat).board == cc_match_next_board(match) &&
                   cc_match_standings(match)[seat].status == CC_SEAT_PLAYING;
        if (due && playback->moves[seat])
            recorded &=
                cc_moves_next(playback->moves[seat], &playback->cursors[seat], &inputs[seat]) ||
                playback->stands_still_at_end;
    }
    return recorded;
}

void cc_playback_seek(cc_playback *playback, cc_match *match, int32_t time_ms) {
    cc_input inputs[CC_MAX_PLAYERS];
    while (!cc_match_over(match) && cc_match_next_ms(match) <= time_ms &&
           cc_playback_next(playback, match, inputs))
        cc_match_step(match, inputs);
}
