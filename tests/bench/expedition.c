/* Usage: bench_expedition [RUNS [STRENGTH]]
 * Lets the bot play whole expeditions, and prints for each floor how it fared, what a tick cost
 * (the match's step and its encoding, not the bot) and what a viewer was sent. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/expedition/expedition.h"
#include "core/explorer/explorer.h"
#include "core/match/match.h"
#include "core/wire/encoder.h"

/* A player is sent every tick in a WebSocket frame of its own. */
enum { FRAME_HEADER_BYTES = 2, LONG_FRAME_BYTES = 126 };

typedef struct {
    long visits, deaths, timeouts, ticks, hurts, coins, bytes, peak_bytes;
    double seconds;
} floor_totals;

typedef struct {
    floor_totals floors[CC_EX_FLOORS + 1];
    long wins, win_ms;
} totals;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void count_events(floor_totals *floor, const cc_delta *delta) {
    for (const cc_event *event = delta->events; event < delta->events + delta->event_count;
         event++) {
        floor->visits += event->kind == CC_EX_EVENT_ARRIVE;
        floor->deaths += event->kind == CC_EX_EVENT_DEATH;
        floor->hurts += event->kind == CC_EX_EVENT_HURT;
        floor->coins += event->kind == CC_EX_EVENT_COIN ? event->value : 0;
    }
}

static void play(cc_match *match, cc_explorer *bot, totals *sum) {
    cc_encoder encoder = {0};
    cc_buffer out = {0};
    floor_totals *floor = sum->floors;
    long this_second = 0;
    while (!cc_match_over(match)) {
        cc_input input = cc_explorer_think(bot, cc_match_scene(match, 0));
        cc_buffer_clear(&out);
        double start = cpu_seconds();
        const cc_delta *delta = cc_match_step(match, &input);
        const cc_scene *scene = cc_match_scene(match, 0);
        cc_encode_tick(&encoder, &out, cc_match_time_ms(match), scene, delta);
        floor = &sum->floors[scene->counters[CC_EX_COUNTER_FLOOR]];
        floor->seconds += cpu_seconds() - start;
        long bytes =
            (long)out.size + (out.size < LONG_FRAME_BYTES ? 1 : 2) * (long)FRAME_HEADER_BYTES;
        floor->ticks++;
        floor->bytes += bytes;
        this_second = bytes + (scene->tick % CC_EX_TICKS_PER_SECOND ? this_second : 0);
        floor->peak_bytes = this_second > floor->peak_bytes ? this_second : floor->peak_bytes;
        count_events(floor, delta);
    }
    const cc_standing *standing = cc_match_standings(match);
    floor->timeouts += standing->status == CC_SEAT_TIMEOUT;
    sum->wins += standing->status == CC_SEAT_EXITED;
    sum->win_ms += standing->status == CC_SEAT_EXITED ? standing->time_ms : 0;
    cc_buffer_free(&out);
    cc_encoder_free(&encoder);
}

static void print(const totals *sum, int runs) {
    puts("floor visits deaths timeouts seconds hurts coins us/tick bytes/s peak bytes/s");
    for (int number = 1; number <= CC_EX_FLOORS && sum->floors[number].visits; number++) {
        const floor_totals *floor = &sum->floors[number];
        double visits = (double)floor->visits, ticks = (double)floor->ticks;
        double seconds = ticks / CC_EX_TICKS_PER_SECOND;
        printf("%5d %6ld %6ld %8ld %7.0f %5.1f %5.0f %7.2f %7.0f %12ld\n", number, floor->visits,
               floor->deaths, floor->timeouts, seconds / visits, (double)floor->hurts / visits,
               (double)floor->coins / visits, floor->seconds * 1e6 / ticks,
               (double)floor->bytes / seconds, floor->peak_bytes);
    }
    printf("won %ld of %d, in %.1f minutes on average\n", sum->wins, runs,
           sum->wins ? (double)sum->win_ms / 60000 / (double)sum->wins : 0);
}

int main(int argc, char **argv) {
    int runs = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 20;
    cc_bot_strength strength = CC_BOT_HARD;
    if (runs < 1 || (argc > 2 && !cc_bot_strength_parse(argv[2], &strength))) {
        fputs("usage: bench_expedition [RUNS [easy|medium|hard]]\n", stderr);
        return 2;
    }
    totals sum = {0};
    cc_error err;
    cc_status status = CC_OK;
    for (int seed = 1; !status && seed <= runs; seed++) {
        cc_match_setup setup = {
            .mode = cc_mode_find("expedition"), .level = 1, .seed = seed, .seat_count = 1};
        cc_match *match = NULL;
        cc_explorer *bot = NULL;
        status = cc_match_create(&setup, &match, &err);
        if (!status)
            status = cc_explorer_create(strength, seed, &bot, &err);
        if (!status)
            play(match, bot, &sum);
        cc_explorer_destroy(bot);
        cc_match_destroy(match);
    }
    if (status)
        fprintf(stderr, "%s\n", err.message);
    else
        print(&sum, runs);
    return status != CC_OK;
}
