#include "server/director/broadcasts.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const tournament *event;
    director *director;
} broadcast;

static void *on_opened(void *clock, tournament *event) {
    broadcast *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (broadcast){event, director_create(clock)};
    if (self->director)
        return self;
    free(self);
    return NULL;
}

static void on_closed(void *state) {
    broadcast *self = state;
    director_destroy(self->director);
    free(self);
}

static void on_game_opened(void *state, const tournament_game *game) {
    const broadcast *self = state;
    director_add_game(self->director, (camera_setup){.game = game->number,
                                                     .live = game->feeds[AUDIENCE_CASTER],
                                                     .delayed = game->feeds[AUDIENCE_PUBLIC],
                                                     .future = game->future,
                                                     .future_count = game->future_count,
                                                     .delay_ms = tournament_delay_ms(self->event)});
}

static void on_game_closed(void *state, const tournament_game *game) {
    director_remove_game(((const broadcast *)state)->director, game->number);
}

/* There is one broadcast, and it is delayed for casters too. */
static feed *find_feed(void *state, const char *name, tournament_audience audience) {
    (void)audience;
    return strcmp(name, "stream") == 0 ? director_feed(((const broadcast *)state)->director) : NULL;
}

static bool is_watched(void *state) {
    return feed_has_listeners(director_feed(((const broadcast *)state)->director));
}

tournament_observer broadcasts_observer(scheduler *clock) {
    return (tournament_observer){.opened = on_opened,
                                 .closed = on_closed,
                                 .game_opened = on_game_opened,
                                 .game_closed = on_game_closed,
                                 .find_feed = find_feed,
                                 .is_watched = is_watched,
                                 .context = clock};
}

director *broadcasts_director(const tournament *event) {
    const broadcast *self = tournament_observer_state(event);
    return self ? self->director : NULL;
}
