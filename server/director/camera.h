/* One game, filmed from both ends of the delay. Of the live feed it keeps only the times and kinds
 * of moments; everything that can reach the audience comes from the delayed one. */
#pragma once

#include "core/director/plan.h"
#include "server/feed/feed.h"

typedef struct camera camera;

typedef struct {
    int game;
    feed *live, *delayed; /* `delayed` must stay open while the camera lasts */
    int delay_ms;
    const cc_moment *future; /* if it is known already; the live feed then adds nothing */
    int future_count;
} camera_setup;

/* NULL if out of memory. */
camera *camera_create(scheduler *clock, camera_setup setup);
void camera_destroy(camera *self);

int camera_game(const camera *self);
/* NULL until the audience can see something of it. */
feed *camera_feed(const camera *self);
/* The room time that the delayed feed has now. */
int64_t camera_room_ms(const camera *self);
/* Its moments are borrowed until the next flush or call. */
cc_prospect camera_prospect(camera *self);
/* Once the audience has seen the game end, hands over the slow-motion clip of the moment that
 * decided it. Before that, and afterwards, the buffer is empty. */
cc_buffer camera_take_clip(camera *self);
