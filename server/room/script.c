#include "server/room/script.h"

#include <stdlib.h>
#include <string.h>

cc_match_setup script_setup(const game_script *script, const cc_cave *cave) {
    return (cc_match_setup){.mode = script->rules,
                            .rules_version = script->rules_version,
                            .cave = cave,
                            .level = script->level,
                            .seed = script->seed,
                            .seat_count = script->seat_count,
                            .carried = script->carried};
}

cc_playback script_playback(const game_script *script) {
    cc_playback playback = {0};
    for (int i = 0; i < script->seat_count; i++)
        playback.moves[i] = &script->moves[i];
    return playback;
}

cc_status script_copy(const game_script *script, game_script **out, cc_error *err) {
    game_script *copy = *out = malloc(sizeof *copy);
    if (!copy)
        return cc_out_of_memory(err);
    *copy = *script;
    memset(copy->moves, 0, sizeof copy->moves);
    cc_status status = CC_OK;
    for (int i = 0; i < script->seat_count && !status; i++)
        status = cc_moves_copy(&copy->moves[i], &script->moves[i], err);
    if (status) {
        script_destroy(copy);
        *out = NULL;
    }
    return status;
}

void script_destroy(game_script *script) {
    for (int i = 0; script && i < script->seat_count; i++)
        cc_moves_free(&script->moves[i]);
    free(script);
}
