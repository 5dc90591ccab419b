#include "server/store/people/personal_data.h"

#include "server/base/erasure.h"

/* In the order of deletion. A column `token_hash` is matched by the hash, and any other by the
 * id. The log of a tournament and a replay hold ids inside their JSON: see personal_erasure.c. */
const personal_column PERSONAL_COLUMNS[] = {
    {"entrants", "player_id", NULL, NULL}, /* both go match by match */
    {"bests", "player_id", "*", "DELETE FROM bests"},
    {"speedruns", "player_id", "*", "DELETE FROM speedruns"},
    {"totals", "player_id", "*", "DELETE FROM totals"},
    {"program_bests", "player_id", "*", "DELETE FROM program_bests"},
    {"rescues", "player_id", "*", "DELETE FROM rescues"},
    {"programs", "player_id", NULL, "DELETE FROM programs"},
    {"progress", "player_id", "*", "DELETE FROM progress"},
    {"lockers", "token_hash", "game, contents", "DELETE FROM lockers"},
    {"rooms", "player_id", "saved_at, summary", "DELETE FROM rooms"},
    {"ratings", "player_id", "*", "DELETE FROM ratings"},
    /* Their rivals' ratings must still follow from it. */
    {"rating_history", "player_id", "mode, match_id, rank, counted, rating, deviation, rated_at",
     "UPDATE rating_history SET player_id = ?2"},
    {"rivalries", "player_id", NULL, "DELETE FROM rivalries"}, /* they follow from the history */
    {"rivalries", "rival_id", NULL, "DELETE FROM rivalries"},

    {"follows", "player_id", "*", "DELETE FROM follows"},
    {"follows", "followed_id", NULL, "DELETE FROM follows"},
    {"trophies", "player_id", "*", "DELETE FROM trophies"},
    {"placings", "player_id", "*", "DELETE FROM placings"},
    {"standings", "player_id", "*", "DELETE FROM standings"},
    {"series", "owner_id", "id, rules", "UPDATE series SET owner_id = NULL"},
    {"likes", "player_id", "*", "DELETE FROM likes"},
    {"clears", "player_id", "*", "DELETE FROM clears"},
    {"first_clears", "player_id", "*", NULL}, /* follows `clears` */
    {"imported_replays", "uploader_id", "match_id, cave_key, date, comment",
     "UPDATE imported_replays SET uploader_id = NULL"},
    /* The row keeps the cave's number from being used again. */
    {"published", "author_id", "number, version, removed",
     "UPDATE published SET removed = 1, author_id = '" DELETED_ID "'"},

    /* Deleting an account lifts no ban and hides no moderator's action. */
    {"bans", "target", NULL, NULL},
    {"voids", "cause", NULL, NULL},
    {"sanctions", "player_id", "muted_until, held_name, name_held_until", NULL},
    {"actions", "actor_id", "at, role, method, path", NULL},
    {"actions", "subject_id", NULL, "UPDATE actions SET body = NULL"},
    {"reports", "player_id", NULL, "DELETE FROM reports"},
    {"reporters", "player_id", "note, at", "DELETE FROM reporters"},
    {"roles", "player_id", "*", "DELETE FROM roles"},

    {"synced", "player_id", "key, text", "DELETE FROM synced"},
    {"devices", "player_id", "label, signed_in_at, seen_at", "DELETE FROM devices"},
    {"claimed_keys", "player_id", NULL, "DELETE FROM claimed_keys"},
    {"accounts", "player_id", "claimed_at", "DELETE FROM accounts"},
    {"players", "id", "name, challenges_from", "DELETE FROM players"},
    {0},
};
