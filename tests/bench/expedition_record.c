/* Usage: bench_expedition_record > tests/fixtures/expedition_win.json
 * Prints the match file of the bot's first winning speedrun. */
#include <stdio.h>

#include "core/expedition/expedition.h"
#include "core/explorer/explorer.h"
#include "server/replay/match_file.h"

static cc_status play(uint32_t seed, match_file *file, cc_error *err) {
    cc_match_setup setup = {.mode = cc_mode_find("expedition"),
                            .level = 1,
                            .seed = seed,
                            .seat_count = 1,
                            .carried = {{[CC_EX_SAVED_COINS] = 12,
                                         [CC_EX_SAVED_DEEPEST] = CC_EX_FLOORS,
                                         [CC_EX_SAVED_HAS_WON] = 1}}};
    cc_match *match = NULL;
    cc_explorer *bot = NULL;
    cc_status status = cc_match_create(&setup, &match, err);
    if (!status)
        status = cc_explorer_create(CC_BOT_HARD, seed, &bot, err);
    while (!status && !cc_match_over(match)) {
        cc_input input = cc_explorer_think(bot, cc_match_scene(match, 0));
        cc_match_step(match, &input);
    }
    if (!status)
        status = match_file_from_match(file, match, NULL,
                                       &(match_entrant){.name = "Bot", .bot = "hard"}, err);
    cc_explorer_destroy(bot);
    cc_match_destroy(match);
    return status;
}

int main(void) {
    match_file file = {0};
    cc_buffer text = {0};
    cc_error err;
    cc_status status = CC_OK;
    for (uint32_t seed = 1; !status && file.standings[0].status != CC_SEAT_EXITED; seed++) {
        match_file_free(&file);
        status = play(seed, &file, &err);
    }
    if (!status)
        status = match_file_write(&file, &text, &err);
    if (status)
        fprintf(stderr, "%s\n", err.message);
    else
        fputs(cc_buffer_text(&text), stdout);
    match_file_free(&file);
    cc_buffer_free(&text);
    return status != CC_OK;
}
