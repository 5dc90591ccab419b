#include "server/store/schema.h"

#include <stdio.h>

#include "server/store/boards/board_counts.h"
#include "server/store/boards/feats.h"
#include "server/store/boards/medals.h"
#include "server/store/boards/programs.h"
#include "server/store/boards/ratings.h"
#include "server/store/boards/rescues.h"
#include "server/store/boards/rivalries.h"
#include "server/store/boards/totals.h"
#include "server/store/caves/cave_stats.h"
#include "server/store/caves/daily.h"
#include "server/store/caves/given_ids.h"
#include "server/store/caves/imported_replays.h"
#include "server/store/caves/pars.h"
#include "server/store/caves/published.h"
#include "server/store/caves/site.h"
#include "server/store/index/marks.h"
#include "server/store/moderation/actions.h"
#include "server/store/moderation/bans.h"
#include "server/store/moderation/chat_rules.h"
#include "server/store/moderation/copied_runs.h"
#include "server/store/moderation/reports.h"
#include "server/store/moderation/roles.h"
#include "server/store/moderation/sanctions.h"
#include "server/store/moderation/voids.h"
#include "server/store/people/accounts.h"
#include "server/store/people/follows.h"
#include "server/store/people/names.h"
#include "server/store/people/synced.h"
#include "server/store/pruning.h"
#include "server/store/results.h"
#include "server/store/rooms.h"
#include "server/store/savings.h"
#include "server/store/tournaments/series.h"
#include "server/store/tournaments/tournaments.h"
#include "server/store/tournaments/trophies.h"

enum { APPLICATION_ID = 0x43415645 }; /* "CAVE" */

static const char RESULTS[] =
    "CREATE TABLE players ("
    "  id TEXT PRIMARY KEY, token_hash TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    "  rating REAL NOT NULL DEFAULT " IN_SQL(
        STARTING_RATING) ", races INTEGER NOT NULL DEFAULT 0);"
                         "CREATE INDEX players_by_rating ON players (rating DESC, id) WHERE races "
                         "> 0;"

                         "CREATE TABLE matches ("
                         "  id INTEGER PRIMARY KEY AUTOINCREMENT, mode TEXT NOT NULL, level "
                         "INTEGER NOT NULL,"
                         "  finished_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),"
                         "  duration_ms INTEGER NOT NULL, ranked INTEGER NOT NULL, set_id TEXT, "
                         "set_name TEXT,"
                         "  cave_number INTEGER, cave_name TEXT, cave_key TEXT, speedrun_id TEXT);"
                         "CREATE INDEX matches_by_mode ON matches (mode, id);"
                         "CREATE INDEX matches_by_speedrun ON matches (speedrun_id) WHERE "
                         "speedrun_id IS NOT NULL;"

                         "CREATE TABLE entrants ("
                         "  match_id INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL, "
                         "name TEXT NOT NULL,"
                         "  player_id TEXT, bot TEXT, rank INTEGER NOT NULL, status TEXT NOT NULL,"
                         "  time_ms INTEGER NOT NULL, score INTEGER NOT NULL, diamonds INTEGER NOT "
                         "NULL,"
                         "  deaths INTEGER NOT NULL, kills INTEGER NOT NULL,"
                         "  PRIMARY KEY (match_id, seat)) WITHOUT ROWID;"
                         "CREATE INDEX entrants_by_player ON entrants (player_id, match_id);"

                         /* A replay is its match file less the cave's text, which many matches
                            share. */
                         "CREATE TABLE cave_texts (id INTEGER PRIMARY KEY, hash TEXT NOT NULL "
                         "UNIQUE,"
                         "  bdcff TEXT NOT NULL);"
                         "CREATE TABLE replays (match_id INTEGER PRIMARY KEY REFERENCES matches,"
                         "  cave_text_id INTEGER REFERENCES cave_texts, file TEXT NOT NULL);"

                         /* A lower `cost` is better: the time, or the score negated. `tie` is the
                            other one. */
                         "CREATE TABLE bests ("
                         "  cave_key TEXT NOT NULL, level INTEGER NOT NULL, measure TEXT NOT NULL,"
                         "  player_id TEXT NOT NULL REFERENCES players, cost INTEGER NOT NULL, tie "
                         "INTEGER NOT NULL,"
                         "  match_id INTEGER NOT NULL REFERENCES matches,"
                         "  PRIMARY KEY (cave_key, level, measure, player_id)) WITHOUT ROWID;"
                         "CREATE INDEX bests_in_order ON bests (cave_key, level, measure, cost, "
                         "tie, match_id);"

                         "CREATE TABLE speedruns ("
                         "  set_key TEXT NOT NULL, level INTEGER NOT NULL, player_id TEXT NOT NULL "
                         "REFERENCES players,"
                         "  time_ms INTEGER NOT NULL, speedrun_id TEXT NOT NULL,"
                         "  last_match_id INTEGER NOT NULL REFERENCES matches,"
                         "  PRIMARY KEY (set_key, level, player_id)) WITHOUT ROWID;"
                         "CREATE INDEX speedruns_in_order ON speedruns (set_key, level, time_ms, "
                         "last_match_id);"

                         "CREATE TABLE progress ("
                         "  player_id TEXT NOT NULL REFERENCES players, set_id TEXT NOT NULL, "
                         "level INTEGER NOT NULL,"
                         "  furthest INTEGER NOT NULL, PRIMARY KEY (player_id, set_id, level)) "
                         "WITHOUT ROWID;";

/* Entry n takes the schema from version n to n + 1. A released entry never changes. */
static const char *const MIGRATIONS[] = {
    RESULTS,
    PUBLISHED_MIGRATION,
    TOURNAMENT_SCHEMA,
    SAVINGS_MIGRATION,
    BANS_MIGRATION,
    CHOSEN_NAMES_MIGRATION,
    PRUNING_MIGRATION,
    ROOMS_MIGRATION,
    TOURNAMENT_INDEX_MIGRATION,
    CAVE_STATS_MIGRATION,
    VOIDS_MIGRATION,
    PARS_MIGRATION,
    ROLES_MIGRATION,
    ACTIONS_MIGRATION,
    NAME_KEYS_MIGRATION,
    ACCOUNTS_MIGRATION,
    SITE_MIGRATION,
    IMPORTED_REPLAYS_MIGRATION,
    RATINGS_MIGRATION,
    MEDALS_MIGRATION,
    SANCTIONS_MIGRATION,
    REPORTS_MIGRATION,
    FINGERPRINTS_MIGRATION,
    SYNCED_MIGRATION,
    GIVEN_IDS_MIGRATION,
    CAVE_CHANGES_MIGRATION,
    TOTALS_MIGRATION,
    PROGRAMS_MIGRATION,
    DAILY_MIGRATION,
    BOARD_COUNTS_MIGRATION,
    FOLLOWS_MIGRATION,
    RIVALRIES_MIGRATION,
    TROPHIES_MIGRATION,
    SERIES_MIGRATION,
    FEATS_MIGRATION,
    RESCUES_MIGRATION,
    NAME_KEYS_VERSION_MIGRATION,
    CHAT_RULES_MIGRATION,
};

static const int64_t LATEST_VERSION = CC_COUNT_OF(MIGRATIONS);

static cc_status read_version(database *db, int64_t *version, cc_error *err) {
    int64_t application = 0, tables = 0;
    cc_status status = db_int(db, "PRAGMA user_version", NULL, version, err);
    if (!status)
        status = db_int(db, "PRAGMA application_id", NULL, &application, err);
    if (!status)
        status = db_int(db, "SELECT count(*) FROM sqlite_schema", NULL, &tables, err);
    if (status)
        return status;
    if (*version < 0 || (tables > 0 && application != APPLICATION_ID))
        return cc_fail(err, CC_UNSUPPORTED, "it is not a cavecast database");
    if (*version > LATEST_VERSION)
        return cc_fail(err, CC_UNSUPPORTED,
                       "a newer cavecast made it (schema %lld; this one knows up to %lld)",
                       (long long)*version, (long long)LATEST_VERSION);
    return CC_OK;
}

cc_status schema_check(database *db, cc_error *err) {
    int64_t version = 0;
    return read_version(db, &version, err);
}

static cc_status apply_migrations(database *db, cc_error *err) {
    int64_t version = 0;
    cc_status status = read_version(db, &version, err);
    if (status || version == LATEST_VERSION)
        return status;
    for (; !status && version < LATEST_VERSION; version++)
        status = db_script(db, MIGRATIONS[version], err);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, (int)LATEST_VERSION);
    return status ? status : db_script(db, stamp, err);
}

cc_status schema_migrate(database *db, cc_error *err) {
    cc_status status = schema_check(db, err);
    /* FULL: a commit is on the disk before anyone is told that it was saved. Without recursive
     * triggers, a row that REPLACE deletes would stay in board_counts. */
    if (!status)
        status = db_script(db,
                           "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                           "PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON;"
                           "BEGIN IMMEDIATE",
                           err);
    if (status)
        return status;
    status = apply_migrations(db, err);
    return db_end_transaction(db, status ? status : names_renew_keys(db, err), err);
}
