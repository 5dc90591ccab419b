/* Every leaderboard is a range of an index, so one statement serves them all. Totals and ranks come
 * from board_counts, and only the rows that are shown are read in full. */
#include "server/store/boards/boards.h"

#include <string.h>

#include "server/store/boards/board_counts.h"
#include "server/store/boards/ratings.h"

/* Pieces of SQL, in which ?1 is the key, ?2 the level and ?3 the measure. */
typedef struct {
    const char *entries;           /* a table with a `player_id`, and a WHERE */
    const char *order;             /* the rest of its index: ascending, with no two entries equal */
    const char *fields;            /* of a row's JSON, from the entry `e` */
    const char *name, *band_width; /* in board_counts */
} board;

#define FINISHED_AT(match_id)                                                                      \
    "'finished_at', (SELECT finished_at FROM matches WHERE id = " match_id ")"

#define OF_CAVE " WHERE cave_key = ?1 AND level = ?2 AND measure = ?3"
#define BEST_FIELDS                                                                                \
    "'score', -iif(?3 = 'score', cost, tie), 'time_ms', iif(?3 = 'time', cost, tie),"              \
    " 'match', CAST(match_id AS TEXT), " FINISHED_AT("e.match_id")

static const board CAVE = {
    .name = BOARD_NAME("bests", "?1, ?2, ?3"),
    .band_width = BEST_BAND_WIDTH,
    .entries = "bests" OF_CAVE,
    .order = "cost, tie, match_id",
    .fields = BEST_FIELDS,
};

static const board PROGRAMS_IN_CAVE = {
    .name = BOARD_NAME("program_bests", "?1, ?2, ?3"),
    .band_width = BEST_BAND_WIDTH,
    .entries = "program_bests" OF_CAVE,
    .order = "cost, tie, match_id",
    .fields = "'bot', 'remote', " BEST_FIELDS,
};

static const board PROGRAMS = {
    .name = BOARD_NAME("programs", "''"),
    .band_width = PROGRAM_BAND_WIDTH,
    .entries = "programs WHERE true",
    .order = "cost, player_id",
    .fields = "'bot', 'remote', 'caves', -cost",
};

static const board TOTALS = {
    .name = BOARD_NAME("totals", "?1, ?2"),
    .band_width = TOTAL_BAND_WIDTH,
    .entries = "totals WHERE set_key = ?1 AND level = ?2",
    .order = "cost, last_match_id",
    .fields =
        "'score', -cost, 'matches', json((SELECT json_group_array(CAST(id AS TEXT))"
        "  FROM (SELECT max(id) AS id FROM matches WHERE run_id = e.run_id"
        "   AND id <= e.last_match_id GROUP BY cave_number))), " FINISHED_AT("e.last_match_id"),
};

static const board SPEEDRUNS = {
    .name = BOARD_NAME("speedruns", "?1, ?2"),
    .band_width = SPEEDRUN_BAND_WIDTH,
    .entries = "speedruns WHERE set_key = ?1 AND level = ?2",
    .order = "time_ms, last_match_id",
    .fields = "'time_ms', time_ms, 'matches', json((SELECT json_group_array(CAST(id AS TEXT))"
              "  FROM matches WHERE speedrun_id = e.speedrun_id)), " FINISHED_AT("e.last_match_id"),
};

static const board RATINGS = {
    .name = BOARD_NAME("ratings", "?3"),
    .band_width = RATING_BAND_WIDTH,
    .entries = "(SELECT *, -rating AS cost FROM ratings) WHERE mode = ?3 AND games > 0",
    .order = "cost, player_id",
    .fields = RATING_FIELDS("e") ", 'races', games",
};

#define ROW(rank)                                                                                  \
    "json_object('rank', " rank ", 'player', e.player_id,"                                         \
    " 'name', (SELECT name FROM players WHERE id = e.player_id), %3$s)"

/* Takes a board's entries, order, fields, order reversed, first column, name, band width and
 * further columns. ?4 is the player, ?5 the limit and ?6 the offset. The `+` drops the band's type,
 * with which SQLite would not seek it in an index on an expression. */
/* clang-format off */
#define BOARD_SQL                                                                                  \
    "WITH own AS MATERIALIZED (SELECT *, " BAND_OF("%5$s", "%7$s") " AS own_band"                  \
    "  FROM %1$s AND player_id = ?4),"                                                             \
    " ahead AS MATERIALIZED (SELECT"                                                               \
    "  (SELECT ifnull(sum(entries), 0) FROM board_counts WHERE board = %6$s AND band < own_band)"  \
    "  + (SELECT count(*) FROM %1$s AND %5$s >= +own_band AND %5$s < own.%5$s)"                    \
    "  + (SELECT count(*) FROM %1$s AND %5$s = own.%5$s AND (%8$s) < (SELECT %8$s FROM own))"      \
    "  AS n FROM own),"                                                                            \
    " page AS (SELECT *, ?6 + row_number() OVER (ORDER BY %2$s) AS place"                          \
    "  FROM (SELECT * FROM %1$s ORDER BY %2$s LIMIT ?5 OFFSET ?6))"                                \
    " SELECT json_object("                                                                         \
    "  'items', json((SELECT json_group_array(" ROW("place") ") FROM page e)),"                    \
    "  'total', (SELECT ifnull(sum(entries), 0) FROM board_counts WHERE board = %6$s),"            \
    "  'me', json((SELECT " ROW("(SELECT n + 1 FROM ahead)") " FROM own e)),"                      \
    "  'above', json((SELECT " ROW("(SELECT n FROM ahead)") " FROM (SELECT * FROM %1$s"            \
    "    AND %5$s <= (SELECT %5$s FROM own) AND (%2$s) < (SELECT %2$s FROM own)"                   \
    "    ORDER BY %4$s LIMIT 1) e)))"
/* clang-format on */

/* "a, b" becomes "a DESC, b DESC". */
static void write_reversed(const char *order, cc_buffer *out) {
    for (; *order; order++)
        if (*order == ',')
            cc_buffer_printf(out, " DESC,");
        else
            cc_buffer_byte(out, (uint8_t)*order);
    cc_buffer_printf(out, " DESC");
}

static cc_status query_board(database *db, const board *asked, const query_terms *terms,
                             cJSON **out, cc_error *err) {
    const char *key;
    *out = NULL;
    cc_status status = query_public_key(db, terms, &key, err);
    if (status)
        return status;
    cc_buffer reversed = {0}, sql = {0};
    char first[32];
    text_copy(first, strcspn(asked->order, ",") + 1, asked->order);
    write_reversed(asked->order, &reversed);
    cc_buffer_printf(&sql, BOARD_SQL, asked->entries, asked->order, asked->fields,
                     cc_buffer_text(&reversed), first, asked->name, asked->band_width,
                     asked->order + strlen(first) + 1);
    status = reversed.failed || sql.failed
                 ? cc_out_of_memory(err)
                 : db_json(db, cc_buffer_text(&sql),
                           DB_ARGS(DB_TEXT(key), DB_INT(terms->level), DB_TEXT(terms->measure),
                                   DB_TEXT(terms->player_id), DB_INT(terms->limit),
                                   DB_INT(terms->offset)),
                           out, err);
    cc_buffer_free(&reversed);
    cc_buffer_free(&sql);
    return status;
}

cc_status query_cave_board(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return query_board(db, &CAVE, terms, out, err);
}

cc_status query_speedruns(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return query_board(db, &SPEEDRUNS, terms, out, err);
}

cc_status query_ratings(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return query_board(db, &RATINGS, terms, out, err);
}

cc_status query_programs_in_cave(database *db, const query_terms *terms, cJSON **out,
                                 cc_error *err) {
    return query_board(db, &PROGRAMS_IN_CAVE, terms, out, err);
}

cc_status query_programs(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return query_board(db, &PROGRAMS, terms, out, err);
}

cc_status query_totals(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return query_board(db, &TOTALS, terms, out, err);
}
