/* What a mode decides. To add one, write a file like race.c and give it a row in modes.c. */
#pragma once

#include "core/match/match.h"

enum { CC_MERIT_KEYS = 4 };

/* Compared key by key; higher is better. */
typedef struct {
    int32_t keys[CC_MERIT_KEYS];
    cc_lead_measure measures[CC_MERIT_KEYS]; /* what it means to be ahead in each */
} cc_merit;

struct cc_mode {
    const char *name, *game;
    int min_seats, max_seats;
    bool board_per_seat; /* otherwise all seats play on one board */
    int32_t closing_ms;  /* how long the others have after the first exit; 0 for no limit */
    bool last_left_wins; /* at once; and of those who retired, the later ranks higher */
    bool caveless;
    bool aimed;                      /* its inputs have an aim and a dash */
    const cc_carried_field *carried; /* NULL if players bring nothing */
    /* How many of a scene's counters the digest covers. Stored matches fix these for good. */
    struct {
        int counters, counters_per_player;
    } digested;

    cc_status (*create_board)(const cc_match_setup *setup, cc_board **out, cc_error *err);
    /* Given a board at tick 0. NULL for CC_MAX_MATCH_MS. */
    int32_t (*time_limit_ms)(const cc_board *board);
    /* Brings the status and the counts of a playing seat up to date after a tick of its board. */
    void (*tally)(const cc_board *board, const cc_delta *delta, int player, cc_standing *standing);
    /* NULL if all rank alike. A seat that retired ranks last whatever its merit. */
    cc_merit (*merit)(const cc_board *board, int player, const cc_standing *standing);
};

extern const cc_mode CC_SOLO, CC_RACE, CC_COOP, CC_VERSUS, CC_EXPEDITION;
