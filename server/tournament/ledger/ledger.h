/* A tournament's state, as a function of the entries of its log and nothing else. The referee's
 * state, the delayed one, a restart and `verify` each apply the same entries to a ledger of their
 * own. An entry is a JSON object with a `type`; token hashes are only ever in its `hashes`,
 * caves' texts in its `pinned`, and a window's seed in its `luck`. None is ever given out. */
#pragma once

#include "server/base/name_keys.h"
#include "server/base/player.h"
#include "server/tournament/ledger/brand.h"
#include "server/tournament/ledger/settings.h"

enum { CASTER_LIMIT = 16, TOURNAMENT_ID_SIZE = 9, TOURNAMENT_FEED_ID_SIZE = 32 };

typedef struct {
    int id;
    player who;
    uint64_t name_hash; /* from text_folded_hash */
    name_keys looks; /* of the name. They are dear, so empty until ledger_look_alike needs them */
    bool checked_in;
    bool was_called, has_come; /* to any game that has ended. A try counts as having come */
} entrant;

typedef struct {
    int number, pairing;
    int player_count, players[CC_MAX_PLAYERS]; /* places in `entrants` */
    bool started, paused;
    pool_cave cave;
} open_game;

/* Why a token no longer has a place, so that its holder can be told. */
typedef struct {
    char player_id[PLAYER_ID_SIZE];
    const char *why;
} departure;

enum { DEPARTURE_LIMIT = CC_MAX_ENTRANTS };

typedef struct qualifier qualifier; /* see qualifier.h */

/* Which event of which series a tournament is. */
typedef struct {
    char id[16], season[16]; /* empty if it is in none */
    int number;
} series_place;

enum { REASON_LIMIT = 200 };

/* Zeroed, it awaits its `create` entry. */
typedef struct {
    int64_t created_at;
    tournament_settings settings;
    series_place series;
    event_brand brand;
    int revision;       /* of what a calendar shows */
    bool had_timetable; /* so its log may have entries that version 1.0 does not know */
    bool starts_soon;
    char called_off[TEXT_SIZE(REASON_LIMIT)]; /* why; empty unless it is */
    int entrant_count, last_entrant_id;
    entrant entrants[CC_MAX_ENTRANTS]; /* in seed order, so a place here is a bracket's player */
    int caster_count, last_caster_id;
    entrant casters[CASTER_LIMIT];
    int departure_count;
    departure departures[DEPARTURE_LIMIT]; /* the latest, in a ring */

    qualifier *qualifier; /* NULL unless the start opened a window of tries */
    cc_bracket *bracket;  /* NULL before the start, and until such a window has closed */
    bool paused;
    int game_count, last_game_number;
    open_game games[CC_MAX_ENTRANTS / 2];
} ledger;

/* An entry that fails changes nothing. */
cc_status ledger_apply(ledger *self, const cJSON *entry, cc_error *err);
/* Both leave nothing to free in `out` if they fail. */
cc_status ledger_copy(const ledger *self, ledger *out, cc_error *err);
/* Applies `entry` to a copy. */
cc_status ledger_try(const ledger *self, const cJSON *entry, ledger *out, cc_error *err);
void ledger_free(ledger *self);

/* Places in `entrants`, or CC_NOBODY. */
int ledger_place_of_id(const ledger *self, int id);
int ledger_place_of(const ledger *self, const player *who);
/* The place of the entrant whose id is `entry`'s field `key`. */
cc_status ledger_read_entrant(const ledger *self, const cJSON *entry, const char *key, int *place,
                              cc_error *err);
/* As a reader would compare them. Ask before entering someone: the ledger itself takes any names,
 * so that a stored log outlives a change in what counts as the same name. */
bool ledger_has_name(const ledger *self, const char *name);
/* Call it after changing an entrant's name. */
void entrant_note_name(entrant *self);
/* The entered name that `name` could pass for by accents or another script's letters, or NULL. */
const char *ledger_look_alike(ledger *self, const char *name);
/* Each is NULL if there is none. */
const open_game *ledger_game(const ledger *self, int number);
const open_game *ledger_game_of(const ledger *self, int place);
/* Gives a match's players and their count, if it is open and they are all known; otherwise 0. */
int ledger_line_up(const ledger *self, int pairing, int players[CC_MAX_PLAYERS]);
bool ledger_has_started(const ledger *self);
bool ledger_is_finished(const ledger *self);
/* Finished, or called off. */
bool ledger_is_over(const ledger *self);
/* Whether someone could still be entered. */
bool ledger_takes_entries(const ledger *self);
/* Fails, in words for the public, if fewer than `min_players` are there. */
cc_status ledger_check_turnout(const ledger *self, cc_error *err);
/* "signup", "running" or, once it is over, "finished". */
const char *ledger_state_name(const ledger *self);
/* "withdrew", "removed", "missed_check_in", "link_replaced", or NULL if they never had a place. */
const char *ledger_why_gone(const ledger *self, const player *who);
bool ledger_has_caster(const ledger *self, const player *who);

cJSON *series_place_json(const series_place *self);

cJSON *entry_create(const char *type);
bool entry_is(const cJSON *entry, const char *type);
/* Takes out what is never given out, and returns `entry`. */
cJSON *entry_without_secrets(cJSON *entry);
/* The list in the field `key`, which is added if need be. */
cJSON *entry_list(cJSON *entry, const char *key);
/* Adds a token's hash, which may be empty, to `hashes`. */
void entry_add_hash(cJSON *entry, const char *hash);
/* Adds someone to the `entrants` of an `enter` entry. */
void entry_add_entrant(cJSON *entry, const player *who);
