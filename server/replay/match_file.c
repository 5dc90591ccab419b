#include "server/replay/match_file.h"

#include "server/replay/standings_json.h"

cc_status match_file_from_match(match_file *file, const cc_match *match, const cave_ref *cave,
                                const match_entrant *entrants, cc_error *err) {
    *file = (match_file){0};
    if (!cc_match_over(match))
        return cc_fail(err, CC_CONFLICT, "the match is not over");
    file->setup = *cc_match_setup_of(match);
    file->duration_ms = cc_match_time_ms(match);
    file->digest = cc_match_digest(match);
    cc_status status = cave ? cave_copy_set(&file->cave, cave, err) : CC_OK;
    file->setup.cave = file->cave.owned;
    for (int seat = 0; !status && seat < file->setup.seat_count; seat++) {
        const cc_moves *moves = cc_match_moves(match, seat);
        file->entrants[seat] = entrants[seat];
        file->standings[seat] = cc_match_standings(match)[seat];
        status = moves ? cc_moves_copy(&file->moves[seat], moves, err) : cc_out_of_memory(err);
    }
    if (status)
        match_file_free(file);
    return status;
}

void match_file_free(match_file *file) {
    cave_copy_free(&file->cave);
    for (int seat = 0; seat < CC_MAX_PLAYERS; seat++)
        cc_moves_free(&file->moves[seat]);
    *file = (match_file){0};
}

cc_playback match_file_playback(const match_file *file) {
    cc_playback playback = {.stands_still_at_end = file->stands_still_at_end};
    for (int seat = 0; seat < file->setup.seat_count; seat++)
        playback.moves[seat] = &file->moves[seat];
    return playback;
}

static cc_status compare_seat(const match_file *file, const cc_match *match, int seat,
                              cc_error *err) {
    const cc_standing *recorded = &file->standings[seat],
                      *played = &cc_match_standings(match)[seat];
    int number = file->entrants[seat].seat;
    if (recorded->status != played->status)
        return cc_fail(err, CC_CONFLICT, "seat %d: the file says %s, but the inputs give %s",
                       number, cc_seat_status_name(recorded->status),
                       cc_seat_status_name(played->status));
    for (const standing_field *field = STANDING_FIELDS; field->key; field++) {
        int32_t said = standing_value(recorded, field), given = standing_value(played, field);
        if (said != given)
            return cc_fail(err, CC_CONFLICT, "seat %d: the file says %s %d, but the inputs give %d",
                           number, field->key, said, given);
    }
    const cc_moves *used = cc_match_moves(match, seat);
    if (!used)
        return cc_out_of_memory(err);
    if (used->ticks != file->moves[seat].ticks)
        return cc_fail(err, CC_CONFLICT, "seat %d: the inputs go on after the game ends", number);
    return CC_OK;
}

static cc_status compare(const match_file *file, const cc_match *match, cc_error *err) {
    if (!cc_match_over(match))
        return cc_fail(err, CC_CONFLICT, "the inputs run out at %d ms, before the game ends",
                       cc_match_time_ms(match));
    for (int seat = 0; seat < file->setup.seat_count; seat++) {
        cc_status status = compare_seat(file, match, seat, err);
        if (status)
            return status;
    }
    if (file->duration_ms != cc_match_time_ms(match))
        return cc_fail(err, CC_CONFLICT, "the file says duration_ms %d, but the inputs give %d",
                       file->duration_ms, cc_match_time_ms(match));
    if (file->digest != cc_match_digest(match))
        return cc_fail(err, CC_CONFLICT,
                       "the digest differs: this is not the game that was played");
    return CC_OK;
}

cc_status match_file_verify(const match_file *file, cc_error *err) {
    cc_match *match;
    cc_status status = cc_match_create(&file->setup, &match, err);
    if (status)
        return status;
    cc_playback playback = match_file_playback(file);
    cc_playback_seek(&playback, match, CC_MAX_MATCH_MS);
    status = compare(file, match, err);
    cc_match_destroy(match);
    return status;
}
