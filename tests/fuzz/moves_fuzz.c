#include "core/cave/limits.h"
#include "core/cave/moves.h"
#include "tests/fuzz/fuzz.h"

static void require_same_runs(const cc_moves *moves, const cc_moves *other) {
    require(moves->run_count == other->run_count && moves->ticks == other->ticks);
    for (uint32_t i = 0; i < moves->run_count; i++) {
        cc_move_run run = moves->runs[i], twin = other->runs[i];
        require(run.ticks == twin.ticks && run.input.direction == twin.input.direction &&
                run.input.buttons == twin.input.buttons);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cc_buffer text = {0};
    cc_moves moves = {0}, again = {0};
    cc_buffer_append(&text, data, size);
    /* What came before a bad word is kept, and must be as sound as a whole. */
    cc_moves_parse(&moves, cc_buffer_text(&text), NULL);
    require(moves.ticks <= CC_MAX_REPLAY_TICKS);
    cc_buffer_clear(&text);
    cc_moves_write(&moves, &text);
    require(cc_moves_parse(&again, cc_buffer_text(&text), NULL) == CC_OK);
    require_same_runs(&moves, &again);
    cc_moves_free(&moves);
    cc_moves_free(&again);
    cc_buffer_free(&text);
    return 0;
}
