/* The share of deaths and finishes that the director has on screen, from at least a second before.
 * Each round is a number of seeded bot games on one of the built-in caves, all started together. */
#include "server/caves/load.h"
#include "tests/support/studio.h"

static const struct {
    const char *name;
    int delay_ms;
    bool directed;
} CREWS[] = {
    {"one game to its end", 0, false},
    {"director, no delay", 0, true},
    {"director, 5 s delay", 5000, true},
    {"director, 30 s delay", 30000, true},
};
enum { CREW_COUNT = sizeof CREWS / sizeof *CREWS, CAVES_IN_SET = 6 };

static void add(tally *total, tally more) {
    total->count += more.count;
    total->seen += more.seen;
}

static void film_round(const cave_ref *cave, const char *mode, int round, int games,
                       coverage *totals) {
    cc_buffer recordings[STUDIO_GAME_LIMIT];
    for (int i = 0; i < games; i++)
        recordings[i] = record_bot_match(cave, mode, (uint32_t)(round * games + i));
    for (int worker_pool = 0; worker_pool < CREW_COUNT; worker_pool++) {
        coverage seen = studio_cover(recordings, games, CREWS[worker_pool].delay_ms,
                                     CREWS[worker_pool].directed);
        add(&totals[worker_pool].deaths, seen.deaths);
        add(&totals[worker_pool].finishes, seen.finishes);
        totals[worker_pool].cuts += seen.cuts;
    }
    for (int i = 0; i < games; i++)
        cc_buffer_free(&recordings[i]);
}

static void print_share(const char *name, tally share) {
    printf("  %s %3.0f%% (%d/%d)", name, share.count ? 100.0 * share.seen / share.count : 0,
           share.seen, share.count);
}

static void measure(const catalog *sets, const char *mode, const char *set, int games, int rounds) {
    coverage totals[CREW_COUNT] = {0};
    for (int round = 0; round < rounds; round++) {
        cave_ref cave;
        studio_require(!catalog_pick(sets, set, 1 + round % CAVES_IN_SET, &cave, NULL));
        film_round(&cave, mode, round, games, totals);
    }
    for (int worker_pool = 0; worker_pool < CREW_COUNT; worker_pool++) {
        printf("%-6s %-20s", mode, CREWS[worker_pool].name);
        print_share("deaths", totals[worker_pool].deaths);
        print_share("finishes", totals[worker_pool].finishes);
        printf("  cuts %d\n", totals[worker_pool].cuts);
    }
}

int main(int argc, char **argv) {
    int games = argc > 1 ? atoi(argv[1]) : 4, rounds = argc > 2 ? atoi(argv[2]) : 24;
    if (games < 1 || games > STUDIO_GAME_LIMIT || rounds < 1) {
        fprintf(stderr, "usage: bench_director [GAMES AT ONCE, up to 16 [ROUNDS]]\n");
        return 2;
    }
    catalog *sets = catalog_create();
    studio_require(sets && !catalog_load_builtin(sets, NULL));
    measure(sets, "race", "races", games, rounds);
    measure(sets, "versus", "arenas", games, rounds);
    catalog_destroy(sets);
    return 0;
}
