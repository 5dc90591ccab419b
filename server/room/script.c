#include "server/room/script.h"

#include <stdlib.h>
#include <string.h>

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
