/* What the numbers in a cave's scene mean. All of them travel on the wire: add only at the end.
 * Cells hold a cc_element. Each player is one actor of kind 0, always present, whose position is a
 * cell and whose `facing` is the cc_direction last moved or pushed in. */
#pragma once

typedef enum {
    CC_CAVE_WAITING,
    CC_CAVE_PLAYING,
    CC_CAVE_DEAD,
    CC_CAVE_EXITED,
    CC_CAVE_TIMEOUT,
} cc_cave_state;

typedef enum { CC_MAGIC_DORMANT, CC_MAGIC_ACTIVE, CC_MAGIC_EXPIRED } cc_magic_state;

typedef enum {
    CC_COUNTER_STATE,         /* a cc_cave_state */
    CC_COUNTER_CLOCK,         /* cave seconds left, rounded up */
    CC_COUNTER_REQUIRED,      /* diamonds that open the exit */
    CC_COUNTER_DIAMOND_VALUE, /* points for the next diamond */
    CC_COUNTER_EXIT_OPEN,     /* 0 or 1 */
    CC_COUNTER_MAGIC_WALL,    /* a cc_magic_state */
    CC_COUNTER_DIAMONDS,      /* collected by all players together */
    CC_COUNTER_AMOEBA,        /* 1 while an amoeba is growing */
    CC_COUNTER_PLAYERS,       /* then CC_PLAYER_COUNTERS for each player */
} cc_cave_counter;

typedef enum {
    CC_PLAYER_SCORE,
    CC_PLAYER_DIAMONDS,
    CC_PLAYER_DEATH_CAUSE, /* the cc_death_cause of the latest death */
    CC_PLAYER_KILLER,      /* the player credited with it, or CC_NOBODY */
    CC_PLAYER_COUNTERS,
} cc_player_counter;

typedef enum {
    CC_POSE_UNBORN,
    CC_POSE_STANDING,
    CC_POSE_WALKING,
    CC_POSE_PUSHING,
    CC_POSE_GRABBING,
    CC_POSE_DEAD,
    CC_POSE_EXITED,
    CC_POSE_RETIRED,
} cc_pose;

typedef enum {
    CC_DEATH_NONE,
    CC_DEATH_BOULDER,
    CC_DEATH_DIAMOND,
    CC_DEATH_FIREFLY,
    CC_DEATH_BUTTERFLY,
    CC_DEATH_EXPLOSION,
    CC_DEATH_DOLL,
    CC_DEATH_GAVE_UP,
    CC_DEATH_TIMEOUT,
} cc_death_cause;

/* Digging has no event: it shows as dirt replaced. */
typedef enum {
    CC_EVENT_SCORE,     /* value: points gained */
    CC_EVENT_TIMER,     /* the clock changed; value: the clock */
    CC_EVENT_DIAMOND,   /* collected at x, y */
    CC_EVENT_EXIT_OPEN, /* the quota is met */
    CC_EVENT_EXPLOSION, /* centred on x, y; value: the element it leaves */
    CC_EVENT_LANDING,   /* value: CC_BOULDER or CC_DIAMOND */
    CC_EVENT_DEATH,     /* value: a cc_death_cause */
    CC_EVENT_HATCH,     /* the player appears */
    CC_EVENT_EXITED,    /* value: the time bonus */
    CC_EVENT_PUSH,      /* a boulder was pushed to x, y */
    CC_EVENT_MILL,      /* something fell into the magic wall at x, y */
} cc_cave_event;
