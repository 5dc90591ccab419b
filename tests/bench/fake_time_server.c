/* One room on a fake clock, for tests/support/simulated_link.js, which plays the browser's own code
 * against it. Each line that it reads has a time to advance to, in ms, and then may have a command:
 *
 *   replays FILE                             lists the file's sound replays
 *   open RULES SEED LEVEL CAVE RIVALS FILE   RIVALS is `-`, or `b` for a bot and `i` for an idler
 *   say JSON, or drop                        from the player's socket, or its end
 *   budget CPU_PERCENT MEGABITS BRANCH_NS    before the first `open`
 *
 * Each is answered by lines of `text JSON`, `binary HEX` or `closed`, then `next MS`. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/rules/cave_replay.h"
#include "server/caves/set_file.h"
#include "server/room/modes/alone.h"
#include "server/room/round.h"
#include "server/room/seats.h"

enum { LINE_BYTES = 4096, BRANCH_NS = 1000 };

typedef struct {
    player_link link; /* first, so that it leads back here */
    feed_listener listener;
    feed_cursor cursor;
    player_link idlers[CC_MAX_PLAYERS];
    room_host host;
    room_mode mode;
    room *room;
    char rules[16], rivals[CC_MAX_PLAYERS];
    uint32_t seed;
} fake_server;

static void require(cc_status status, const cc_error *err) {
    if (!status)
        return;
    fprintf(stderr, "%s\n", err->message);
    exit(1);
}

static void print_binary(player_link *link, cc_span bytes) {
    (void)link;
    fputs("binary ", stdout);
    for (size_t i = 0; i < bytes.size; i++) {
        putchar_unlocked("0123456789abcdef"[bytes.bytes[i] >> 4]);
        putchar_unlocked("0123456789abcdef"[bytes.bytes[i] & 15]);
    }
    putchar('\n');
}

static void print_text(player_link *link, const cJSON *message) {
    (void)link;
    char *text = cJSON_PrintUnformatted(message);
    printf("text %s\n", text);
    cJSON_free(text);
}

static void print_news(void *context) {
    fake_server *self = context;
    cc_span news = feed_read(self->listener.source, &self->cursor);
    if (news.size > 0)
        print_binary(NULL, news);
}

static void follow(player_link *link, feed *source) {
    fake_server *self = (fake_server *)link;
    self->cursor = (feed_cursor){0};
    feed_listen(source, &self->listener);
    print_news(self);
}

static void refuse(player_link *link, const char *reason) {
    (void)link;
    printf("text {\"type\": \"error\", \"code\": \"refused\", \"message\": \"%s\"}\n", reason);
}

static void end(player_link *link, net_failure failure, const char *message) {
    (void)failure;
    feed_unlisten(&((fake_server *)link)->listener);
    printf("closed %s\n", message ? message : "");
}

static void ignore_end(player_link *link, net_failure failure, const char *message) {
    (void)link, (void)failure, (void)message;
}

static void seat_rivals(fake_server *self) {
    cc_error err;
    for (int i = 0; self->rivals[i]; i++) {
        bool is_bot = self->rivals[i] == 'b';
        if (!is_bot && self->rivals[i] != 'i')
            continue;
        player who = {.name = "Rival", .bot = is_bot ? BOT_MEDIUM : NO_BOT};
        seat_connection *from = seats_connection(self->room, seats_reserve(self->room, &who));
        self->idlers[i] = (player_link){.end = ignore_end};
        if (is_bot)
            require(cc_bot_create(CC_BOT_MEDIUM, self->seed + i, &from->bot, &err), &err);
        else
            from->link = &self->idlers[i];
    }
}

static void start_when_joined(room *started) {
    fake_server *self = started->keeper;
    if (started->state.phase == PHASE_PLAYING && !self->link.room && self->rivals[0] == '-')
        room_set_paused(started, true);
    if (started->state.phase != PHASE_LOBBY || !self->link.room)
        return;
    cc_error err;
    room_set_phase(started, PHASE_COUNTDOWN, 0);
    seat_rivals(self);
    require(round_set_up(started, self->seed, &err), &err);
    room_set_phase(started, PHASE_PLAYING, 0);
}

static cc_status open_room(room *self, const room_options *options, cc_error *err) {
    (void)self, (void)options, (void)err;
    return CC_OK;
}

static bool admits(const room *self) {
    return self->state.phase == PHASE_LOBBY;
}

static void finish(room *self, game_record *record) {
    record->match = NULL;
    room_set_phase(self, PHASE_OVER, 0);
}

static cc_cave_set *load(const char *path) {
    cc_cave_set *set;
    cc_error err;
    require(file_load_cave_set(path, NULL, &set, &err), &err);
    return set;
}

static void open_game(fake_server *self, char *words) {
    static const room_action ACTIONS[] = {{.type = MESSAGE_PAUSE, .handle = alone_pause}, {0}};
    room_destroy(self->room);
    snprintf(self->rules, sizeof self->rules, "%s", strsep(&words, " "));
    self->seed = (uint32_t)strtoul(strsep(&words, " "), NULL, 10);
    int level = (int)strtol(strsep(&words, " "), NULL, 10);
    int number = (int)strtol(strsep(&words, " "), NULL, 10);
    snprintf(self->rivals, sizeof self->rivals, "%s", strsep(&words, " "));
    const cc_mode *rules = cc_mode_find(self->rules);
    self->mode = (room_mode){.name = self->rules,
                             .game = cc_mode_game(rules),
                             .rules = self->rules,
                             .max_players = CC_MAX_PLAYERS,
                             .actions = ACTIONS,
                             .permanent = true,
                             .open = open_room,
                             .finished = finish,
                             .admits = admits,
                             .seats_changed = start_when_joined};
    cc_error err;
    catalog *sets = catalog_create();
    cave_ref cave;
    room_options options = {.mode = &self->mode, .level = level};
    if (cc_mode_needs_cave(rules)) {
        require(catalog_add(sets, "set", load(words), false, &err), &err);
        require(catalog_pick(sets, "set", number, &cave, &err), &err);
        options.cave = &cave;
    }
    require(room_create(&self->host, &options, &self->room, &err), &err);
    assert(self->room);
    self->room->keeper = self;
    catalog_destroy(sets);
}

static void list_replay(const cc_cave_replay *replay, int cave_number) {
    printf("text {\"cave\": %d, \"level\": %d, \"seed\": %u, \"score\": %d, \"won\": %s, "
           "\"choices\": [",
           cave_number, replay->level, replay->seed, replay->score,
           replay->success ? "true" : "false");
    cc_moves_cursor cursor = {0};
    const char *comma = "";
    for (cc_input input; cc_moves_next(&replay->moves, &cursor, &input); comma = ",")
        printf("%s[%d,%d]", comma, input.direction, input.buttons);
    puts("]}");
}

static void list_replays(const char *path) {
    cc_cave_set *set = load(path);
    for (int number = 1; number <= set->cave_count; number++) {
        const cc_cave *cave = &set->caves[number - 1];
        for (int i = 0; cave->playable && i < cave->replay_count; i++)
            if (cc_cave_replay_verify(cave, &cave->replays[i], NULL) == CC_OK)
                list_replay(&cave->replays[i], number);
    }
    cc_cave_set_destroy(set);
}

static void say(fake_server *self, const char *text) {
    cJSON *message = cJSON_Parse(text);
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(message, "type"));
    if (type && strcmp(type, "resync") == 0)
        follow(&self->link, room_feed(self->room));
    else if (type)
        room_receive(self->room, &self->link, type, message);
    cJSON_Delete(message);
}

static void set_budget(fake_server *self, char *words) {
    forecast_budget budget;
    budget.cpu_percent = (int)strtol(words, &words, 10);
    budget.megabits = (int)strtol(words, &words, 10);
    budget.branch_ns = (int)strtol(words, &words, 10);
    forecast_queue_destroy(self->host.forecasts);
    self->host.forecasts = forecast_queue_create(self->host.clock, budget);
}

static void obey(fake_server *self, char *line) {
    scheduler *clock = self->host.clock;
    scheduler_advance(clock, strtoll(strsep(&line, " "), NULL, 10) - scheduler_now_ms(clock));
    const char *command = line ? strsep(&line, " ") : "";
    if (strcmp(command, "drop") == 0) {
        feed_unlisten(&self->listener);
        room_drop_link(&self->link);
    } else if (!line) {
        return;
    } else if (strcmp(command, "say") == 0) {
        say(self, line);
    } else if (strcmp(command, "open") == 0) {
        open_game(self, line);
    } else if (strcmp(command, "replays") == 0) {
        list_replays(line);
    } else if (strcmp(command, "budget") == 0) {
        set_budget(self, line);
    }
}

int main(void) {
    static fake_server self = {
        .link = {print_text, refuse, follow, print_binary, end},
        .listener = {.on_flush = print_news, .context = &self},
    };
    self.host.clock = scheduler_create_fake();
    self.host.forecasts = forecast_queue_create(
        self.host.clock,
        (forecast_budget){FORECAST_DEFAULT_CPU_PERCENT, FORECAST_DEFAULT_MEGABITS, BRANCH_NS});
    for (char line[LINE_BYTES]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = 0;
        obey(&self, line);
        printf("next %lld\n", (long long)scheduler_next_ms(self.host.clock));
        fflush(stdout);
    }
    room_destroy(self.room);
    forecast_queue_destroy(self.host.forecasts);
    scheduler_destroy(self.host.clock);
    return 0;
}
