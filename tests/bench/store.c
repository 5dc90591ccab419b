/* Fills a new data folder with matches through the server's own save code, then times its queries.
 *
 *     bench_store NEW_DIR [MATCHES]
 *
 * Bots play each of the campaign's caves once, solo and as a race of four. Those games are saved
 * over and over, under other players and with their times and scores spread out, so the replays
 * have real sizes but do not verify. Half of all games are in one cave, and one in ten is by one
 * player, so that the lists measured are the longest. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "core/bot/bot.h"
#include "core/cave/random.h"
#include "server/base/number.h"
#include "server/caves/load.h"
#include "server/store/boards/boards.h"
#include "server/store/results.h"
#include "server/store/schema.h"

enum { CAVES = 20, RACERS = 4, PLAYERS = 20000, BATCH = 1000, ROUNDS = 101, PAGE = 50 };

static void must(cc_status status, const cc_error *err) {
    if (!status)
        return;
    fprintf(stderr, "bench_store: %s\n", err->message);
    exit(1);
}

static player player_numbered(int number) {
    char token[40];
    snprintf(token, sizeof token, "%032d", number);
    player who;
    cc_error err;
    must(player_from_token(token, &who, &err), &err);
    snprintf(who.name, sizeof who.name, "Player %d", number);
    return who;
}

static game_result play(cave_ref cave, const char *mode, int seats) {
    static const int SEAT_NUMBERS[RACERS] = {0, 1, 2, 3};
    cc_match_setup setup = {cc_mode_find(mode), cave.cave, .level = 1, .seat_count = seats};
    cc_match *match;
    cc_bot *bots[RACERS] = {0};
    cc_error err;
    must(cc_match_create(&setup, &match, &err), &err);
    for (int i = 0; i < seats; i++)
        must(cc_bot_create(CC_BOT_HARD, (uint32_t)i, &bots[i], &err), &err);
    while (!cc_match_over(match)) {
        cc_input inputs[RACERS] = {0};
        int board = cc_match_next_board(match);
        inputs[board] = cc_bot_think(bots[board], cc_match_scene(match, board), 0);
        cc_match_step(match, inputs);
    }
    player lineup[RACERS] = {0};
    game_record record = {.match = match,
                          .cave = &cave,
                          .lineup = lineup,
                          .seat_numbers = SEAT_NUMBERS,
                          .ranked = true};
    game_result result;
    must(result_from_record(&result, &record, &err), &err);
    for (int i = 0; i < seats; i++)
        cc_bot_destroy(bots[i]);
    cc_match_destroy(match);
    return result;
}

typedef struct {
    game_result solos[CAVES], races[CAVES];
    const catalog_set *set;
    cc_twister random;
} games;

static void save_one(database *db, games *all) {
    cc_twister *random = &all->random;
    int cave = cc_twister_below(random, 2) ? 0 : cc_twister_below(random, CAVES);
    bool solo = cc_twister_below(random, 5) > 0;
    game_result result = solo ? all->solos[cave] : all->races[cave];
    int first = cc_twister_below(random, 10) ? cc_twister_below(random, PLAYERS) : 0;
    for (int i = 0; i < result.file.setup.seat_count; i++) {
        const player *who = &result.lineup[i];
        match_entrant *entrant = &result.file.entrants[i];
        result.lineup[i] = player_numbered((first + i) % PLAYERS);
        text_copy(entrant->name, sizeof entrant->name, who->name);
        text_copy(entrant->player, sizeof entrant->player, who->id);
        result.file.standings[i].score += cc_twister_below(random, 500);
        result.file.standings[i].time_ms += cc_twister_below(random, 30000);
    }
    result.unlocked_cave = solo ? cave + 1 : 0;
    if (solo && cc_twister_below(random, 10) == 0) {
        result.speedrun_ms = 600000 + cc_twister_below(random, 600000);
        secret_id(result.speedrun_id, sizeof result.speedrun_id);
        memcpy(result.speedrun_key, all->set->key, sizeof result.speedrun_key);
    }
    int64_t id;
    cc_error err;
    must(result_save(db, &result, &id, &err), &err);
}

static void save_batch(database *db, games *all, int64_t count) {
    cc_error err;
    must(db_script(db, "BEGIN IMMEDIATE", &err), &err);
    for (int64_t i = 0; i < count; i++)
        save_one(db, all);
    must(db_end_transaction(db, CC_OK, &err), &err);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void print_row(const char *name, uint64_t ns[ROUNDS], int items) {
    qsort(ns, ROUNDS, sizeof *ns, ascending);
    uint64_t median = ns[ROUNDS / 2], worst = ns[ROUNDS - 1];
    printf("%-36s %6d %10.2f %10.2f\n", name, items, (double)median / 1e6, (double)worst / 1e6);
}

/* Returns the list's total, if it has one. */
static int time_query(database *db, const char *name, json_query *query, query_terms terms) {
    uint64_t ns[ROUNDS];
    int items = 0, total = 0;
    terms.level = 1;
    terms.limit = PAGE;
    for (int round = 0; round < ROUNDS; round++) {
        cJSON *answer = NULL;
        cc_error err;
        uint64_t began = uv_hrtime();
        must(query(db, &terms, &answer, &err), &err);
        ns[round] = uv_hrtime() - began;
        const cJSON *list = cJSON_GetObjectItem(answer, "items");
        const cJSON *count = cJSON_GetObjectItem(answer, "total");
        items = list ? cJSON_GetArraySize(list) : 1;
        total = count ? count->valueint : 0;
        cJSON_Delete(answer);
    }
    print_row(name, ns, items);
    return total;
}

static void time_board(database *db, const char *name, json_query *query, query_terms terms) {
    int total = time_query(db, name, query, terms);
    char last_page[64];
    snprintf(last_page, sizeof last_page, "  its last page, of %d entries", total);
    terms.offset = total > PAGE ? total - PAGE : 0;
    time_query(db, last_page, query, terms);
}

static cc_status query_active(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    (void)terms;
    return query_active_boards(db, out, err);
}

static void time_queries(database *db, const catalog_set *set) {
    time_query(db, "matches, newest", query_matches, (query_terms){0});
    time_query(db, "matches, oldest", query_matches, (query_terms){.match_id = PAGE + 1});
    time_query(db, "matches of one mode", query_matches, (query_terms){.mode = "race"});
    time_query(db, "one match", query_match, (query_terms){.match_id = 1});

    query_terms own = {0};
    catalog_write_key_list(set, &own.cave_keys);
    memcpy(own.player_id, player_numbered(0).id, PLAYER_ID_SIZE);
    memcpy(own.set_id, set->id, sizeof own.set_id);
    time_query(db, "matches of the busiest player", query_matches, own);
    text_copy(own.mode, sizeof own.mode, "coop");
    time_query(db, "  in a mode they never played", query_matches, own);
    memcpy(own.key, set->key, sizeof own.key); /* any sooner, it would list a cave's matches */
    time_query(db, "their rating", query_player, own);
    time_query(db, "their bests and progress in a set", query_player_set, own);

    query_terms cave = {.measure = "score"};
    cave_key(catalog_cave(set, 1).cave, cave.key);
    memcpy(cave.player_id, own.player_id, sizeof cave.player_id);
    time_board(db, "cave by score", query_cave_board, cave);
    cave.measure = "time";
    time_board(db, "cave by time", query_cave_board, cave);
    time_query(db, "the boards that changed last", query_active, own);
    time_board(db, "speedruns", query_speedruns, own);
    time_board(db, "ratings", query_ratings, (query_terms){.measure = "race"});
    cc_buffer_free(&own.cave_keys);
}

/* Three boards of 100,000 each, on which the player "1" is last: the dearest rank to count. */
static void time_crowded_boards(database *writer, database *reader) {
    cc_error err;
    must(db_script(
             writer,
             "BEGIN; CREATE TEMP TABLE crowd AS WITH RECURSIVE n (i) AS"
             " (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000) SELECT i FROM n;"
             "INSERT INTO players (id, token_hash, name) SELECT i, i, i FROM crowd;"
             "INSERT INTO bests SELECT 'crowded', 1, 'time', i, 9000 - i / 50, -i, 1 FROM crowd;"
             "INSERT INTO totals SELECT 'crowded', 1, i, -i, i, 1 FROM crowd;"
             "INSERT INTO ratings SELECT i, 'versus', 1000 + i / 100.0, 50, 0.06, 1, 0 FROM crowd;"
             "COMMIT",
             &err),
         &err);
    query_terms last = {.key = "crowded", .measure = "time", .player_id = "1"};
    time_query(reader, "last of 100,000 on a cave", query_cave_board, last);
    time_query(reader, "last of 100,000 totals", query_totals, last);
    last.measure = "versus";
    time_query(reader, "last of 100,000 ratings", query_ratings, last);
    time_query(reader, "  for someone who has none", query_ratings,
               (query_terms){.measure = "versus"});
}

static void fill_and_time(const char *path, games *all, int64_t count) {
    database *writer, *reader;
    cc_error err;
    must(db_open(path, DB_READ_WRITE, &writer, &err), &err);
    must(schema_migrate(writer, &err), &err);
    for (int64_t left = count - ROUNDS; left > 0; left -= BATCH)
        save_batch(writer, all, left < BATCH ? left : BATCH);
    uint64_t ns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t began = uv_hrtime();
        save_batch(writer, all, 1);
        ns[round] = uv_hrtime() - began;
    }
    printf("%-36s %6s %10s %10s\n", "", "items", "median ms", "worst ms");
    print_row("save one match and sync", ns, 1);
    must(db_open(path, DB_READ_ONLY, &reader, &err), &err);
    time_queries(reader, all->set);
    time_crowded_boards(writer, reader);
    db_close(reader);
    db_close(writer);
    struct stat file = {0};
    stat(path, &file);
    printf("%lld matches in %.0f MB\n", (long long)count, (double)file.st_size / 1e6);
}

int main(int argc, char **argv) {
    int64_t count = 100000;
    if (argc < 2 || (argc > 2 && !number_parse(argv[2], BATCH, 100000000, &count)) ||
        mkdir(argv[1], 0700) != 0) {
        fputs("usage: bench_store NEW_DIR [MATCHES, at least 1000]\n", stderr);
        return 2;
    }
    cc_error err;
    catalog *sets = catalog_create();
    must(sets ? catalog_load_builtin(sets, &err) : cc_out_of_memory(&err), &err);
    static games all;
    must(catalog_require(sets, "campaign", &all.set, &err), &err);
    cc_twister_seed(&all.random, 1);
    for (int i = 0; i < CAVES; i++) {
        all.solos[i] = play(catalog_cave(all.set, i + 1), "solo", 1);
        all.races[i] = play(catalog_cave(all.set, i + 1), "race", RACERS);
    }
    cc_buffer path = {0};
    cc_buffer_printf(&path, "%s/" DATABASE_FILE_NAME, argv[1]);
    fill_and_time(cc_buffer_text(&path), &all, count);
    cc_buffer_free(&path);
    for (int i = 0; i < CAVES; i++) {
        match_file_free(&all.solos[i].file);
        match_file_free(&all.races[i].file);
    }
    catalog_destroy(sets);
    return 0;
}
