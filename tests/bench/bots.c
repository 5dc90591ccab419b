/* How well, and how cheaply, each strength of bot plays the caves of a set.
 * Usage: bench_bots FILE MODE [SEATS [GAMES [LEVEL]]] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/bot/bot.h"
#include "core/match/match.h"
#include "server/caves/set_file.h"

enum { LONGEST_THINK_US = 2000 };

typedef struct {
    long seats, exits, exit_ms, deaths, firsts;
} record;

static long thinks_by_us[LONGEST_THINK_US + 1];

static long cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}

static void check(cc_status status, const cc_error *err) {
    if (status == CC_OK)
        return;
    fprintf(stderr, "%s\n", err->message);
    exit(1);
}

static cc_input timed_think(cc_bot *bot, const cc_board *board, int player) {
    long started = cpu_ns();
    cc_input input = cc_bot_think_on(bot, board, player);
    long us = (cpu_ns() - started) / 1000;
    thinks_by_us[us < LONGEST_THINK_US ? us : LONGEST_THINK_US]++;
    return input;
}

/* Strengths take the seats in turn, and move on by one with each seed. */
static cc_bot_strength strength_of(const cc_match_setup *setup, int seat) {
    return (setup->seed + seat) % CC_BOT_STRENGTH_COUNT;
}

static void play(const cc_match_setup *setup, record *records) {
    cc_error err;
    cc_match *match;
    cc_bot *bots[CC_MAX_PLAYERS];
    check(cc_match_create(setup, &match, &err), &err);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        uint32_t seed = setup->seed * CC_MAX_PLAYERS + seat;
        check(cc_bot_create(strength_of(setup, seat), seed, &bots[seat], &err), &err);
    }
    while (!cc_match_over(match)) {
        cc_input inputs[CC_MAX_PLAYERS] = {0};
        for (int seat = 0; seat < setup->seat_count; seat++) {
            cc_place at = cc_match_place(match, seat);
            if (at.board == cc_match_next_board(match))
                inputs[seat] = timed_think(bots[seat], cc_match_board(match, at.board), at.player);
        }
        cc_match_step(match, inputs);
    }
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const cc_standing *standing = &cc_match_standings(match)[seat];
        record *own = &records[strength_of(setup, seat)];
        bool exited = standing->status == CC_SEAT_EXITED;
        own->seats++;
        own->exits += exited;
        own->exit_ms += exited ? standing->time_ms : 0;
        own->deaths += standing->deaths;
        own->firsts += standing->rank == 1;
        cc_bot_destroy(bots[seat]);
    }
    cc_match_destroy(match);
}

static void print_row(const char *name, const record *records) {
    printf("%-24.24s", name);
    for (const record *own = records; own < records + CC_BOT_STRENGTH_COUNT; own++) {
        double seats = (double)own->seats;
        printf(" | %4.0f%% %5.1f s %6.2f %4.0f%%", 100.0 * own->exits / seats,
               own->exits ? own->exit_ms / 1000.0 / own->exits : 0, own->deaths / seats,
               100.0 * own->firsts / seats);
    }
    printf("\n");
}

static int think_us_at(double share) {
    long total = 0, seen = 0;
    for (int us = 0; us <= LONGEST_THINK_US; us++)
        total += thinks_by_us[us];
    int us = 0;
    while ((double)(seen += thinks_by_us[us]) < share * (double)total)
        us++;
    return us;
}

int main(int argc, char **argv) {
    cc_match_setup setup = {
        .mode = argc > 2 ? cc_mode_find(argv[2]) : NULL,
        .seat_count = argc > 3 ? atoi(argv[3]) : 1,
        .level = argc > 5 ? atoi(argv[5]) : 1,
    };
    int games = argc > 4 ? atoi(argv[4]) : 30;
    if (!setup.mode || games < CC_BOT_STRENGTH_COUNT) {
        fprintf(stderr, "usage: bench_bots FILE MODE [SEATS [GAMES, at least 3 [LEVEL]]]\n");
        return 2;
    }
    cc_error err;
    cc_cave_set *set;
    check(file_load_cave_set(argv[1], NULL, &set, &err), &err);
    printf("exits, mean time to exit, deaths a game and first places of easy | medium | hard\n");
    record totals[CC_BOT_STRENGTH_COUNT] = {0};
    for (setup.cave = set->caves; setup.cave < set->caves + set->cave_count; setup.cave++) {
        if (!setup.cave->playable)
            continue;
        record records[CC_BOT_STRENGTH_COUNT] = {0};
        for (setup.seed = 0; setup.seed < (uint32_t)games; setup.seed++)
            play(&setup, records);
        print_row(setup.cave->name, records);
        for (int i = 0; i < CC_BOT_STRENGTH_COUNT; i++) {
            totals[i].seats += records[i].seats;
            totals[i].exits += records[i].exits;
            totals[i].exit_ms += records[i].exit_ms;
            totals[i].deaths += records[i].deaths;
            totals[i].firsts += records[i].firsts;
        }
    }
    print_row("all", totals);
    printf("CPU microseconds a think: median %d, 99%% %d, 99.9%% %d\n", think_us_at(0.5),
           think_us_at(0.99), think_us_at(0.999));
    cc_cave_set_destroy(set);
    return 0;
}
