/* What accounts and ratings cost: a name's keys on the loop, a password on its thread, and one
 * transaction of recomputing ratings. Usage: bench_accounts */
#include <stdio.h>
#include <stdlib.h>

#include "server/base/name_keys.h"
#include "server/base/scheduler.h"
#include "server/people/passwords.h"
#include "server/store/boards/ratings.h"

enum { NAMES = 20000, PASSWORDS = 10, MATCHES = 20000 };

static void must(cc_status status, const cc_error *err) {
    if (status) {
        fprintf(stderr, "%s\n", err->message);
        exit(1);
    }
}

/* Races of two among 500 players, none of them rated yet. */
static database *unrated_races(void) {
    database *db;
    cc_error err;
    must(db_open(":memory:", DB_READ_WRITE, &db, &err), &err);
    must(schema_migrate(db, &err), &err);
    must(
        db_run(db,
               "WITH n (i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n LIMIT 2 * ?1)"
               " INSERT INTO rating_history (player_id, mode, match_id, seat, rank, played_at)"
               " SELECT 2 * abs(random() % 250) + i % 2, 'race', i / 2, i % 2, 1 + i % 2, i FROM n",
               DB_ARGS(DB_INT(MATCHES)), &err),
        &err);
    return db;
}

int main(void) {
    cc_error err;
    int64_t start_ms = monotonic_ms();
    for (int i = 0; i < NAMES; i++)
        name_keys_of(i % 2 ? "Nimble Wombat" : "Григорий Ørsted");
    printf("a name's keys: %.1f us\n", 1000.0 * (double)(monotonic_ms() - start_ms) / NAMES);

    char hash[PASSWORD_HASH_SIZE];
    must(passwords_init(&err), &err);
    start_ms = monotonic_ms();
    for (int i = 0; i < PASSWORDS; i++)
        must(password_hash("correct horse battery", hash, &err), &err);
    printf("a password: %.0f ms\n", (double)(monotonic_ms() - start_ms) / PASSWORDS);

    database *db = unrated_races();
    int calls = 0;
    start_ms = monotonic_ms();
    for (bool needed = true; needed; calls++) {
        must(ratings_recompute(db, &err), &err);
        must(ratings_need_recomputing(db, &needed, &err), &err);
    }
    printf("rating %d races again: %d transactions of %.0f ms\n", MATCHES, calls,
           (double)(monotonic_ms() - start_ms) / calls);
    db_close(db);
    return 0;
}
