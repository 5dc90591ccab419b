/* What `cavecast bots --mode` can play. A mode is a row in modes.c. */
#pragma once

#include "server/cli/bots/seated_bot.h"

struct bots_mode {
    const char *name;
    int min_players, max_players; /* the least is also the default */
    bool needs_admin_token;
    /* Begins the run, and sees to it that bots_run_finish or bots_run_fail follows. */
    void (*start)(bots_run *run);

    /* For modes that start with parties_start: */
    const bot_brain *brain;
    bool one_to_a_room;   /* each bot has a room of its own, which needs no ready check */
    bool sees_result_out; /* it stays while the result is shown, for the sake of its viewers */
};

/* NULL past the last one. */
const bots_mode *bots_mode_at(size_t index);
