/* The kinds of entry that a ledger knows. */
#pragma once

#include "server/tournament/ledger/ledger.h"

typedef enum { ANY_TIME, BEFORE_START, AFTER_START } entry_timing;

typedef struct {
    const char *type;
    entry_timing timing;
    cc_status (*apply)(ledger *self, const cJSON *entry, cc_error *err);
} entry_kind;

/* Each ends with a zeroed row. */
extern const entry_kind SET_UP_ENTRIES[], PLAY_ENTRIES[], QUALIFIER_ENTRIES[], TIMETABLE_ENTRIES[];

/* Call it just before `next` replaces the settings. */
void ledger_note_settings(ledger *self, const tournament_settings *next);

cc_status ledger_enter(ledger *self, const cJSON *entry, cc_error *err);
/* The two things that a `start` can do. The close of a qualifier then does the second. */
cc_status ledger_open_qualifier(ledger *self, const cJSON *entry, cc_error *err);
cc_status ledger_begin_play(ledger *self, const cJSON *entry, cc_error *err);

void ledger_drop_game(ledger *self, const open_game *game);
