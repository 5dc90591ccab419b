/* What the numbers in a cave's scene mean. All of them travel on the wire: add only at the end.
 * Cells hold a classic cc_element. Only a later cave has details, which hold any cc_element but a
 * disguised one, and extras. Each player is one actor of kind 0, always present, whose position is
 * a cell and whose `facing` is the cc_direction last moved or pushed in. */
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
    CC_EXTRA_GRAVITY,         /* a cc_direction */
    CC_EXTRA_NEXT_GRAVITY,    /* CC_STILL unless a change is coming */
    CC_EXTRA_GRAVITY_SECONDS, /* cave seconds until then, rounded up */
    CC_EXTRA_KEYS,            /* one for each of CC_KEY_KINDS */
    CC_EXTRA_SKELETONS = CC_EXTRA_KEYS + 3,
    CC_EXTRA_SKELETONS_FOR_POT,
    CC_EXTRA_FLAGS, /* of cc_cave_flag */
    CC_EXTRA_BITER_DELAY,
    CC_EXTRA_COUNT,
} cc_cave_extra;

enum { CC_KEY_KINDS = CC_EXTRA_SKELETONS - CC_EXTRA_KEYS };

typedef enum {
    CC_SWEET_EATEN = 1 << 0,
    CC_RELEASE_KEY_HELD = 1 << 1,
    CC_HAMMER_HELD = 1 << 2,
    CC_CREATURES_REVERSED = 1 << 3,
    CC_WALLS_SWAPPED = 1 << 4,
    CC_REPLICATORS_ON = 1 << 5,
    CC_BELTS_ON = 1 << 6,
    CC_BELTS_REVERSED = 1 << 7,
    CC_GRAVITY_SWITCH_ARMED = 1 << 8,
    CC_WEIGHTLESS = 1 << 9,
    CC_AMOEBA_2_GROWING = 1 << 10,
} cc_cave_flag;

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
    CC_DEATH_LAVA,
    CC_DEATH_WALL, /* one that fell, or grew back */
    CC_DEATH_GHOST,
    CC_DEATH_MEGA_BOULDER,
    CC_DEATH_FLYING_BOULDER,
    CC_DEATH_FLYING_DIAMOND,
    CC_DEATH_NUT,
    CC_DEATH_STONEFLY,
    CC_DEATH_DRAGONFLY,
    CC_DEATH_NITRO,
    CC_DEATH_BOMB,
    CC_DEATH_ROCKET,
    CC_DEATH_AMOEBA_2,
} cc_death_cause;

/* Digging has no event: it shows as dirt replaced. */
typedef enum {
    CC_EVENT_SCORE,     /* value: points gained */
    CC_EVENT_TIMER,     /* the clock changed; value: the clock */
    CC_EVENT_DIAMOND,   /* collected at x, y */
    CC_EVENT_EXIT_OPEN, /* the quota is met */
    CC_EVENT_EXPLOSION, /* centred on x, y; value: the classic look of what it leaves */
    CC_EVENT_LANDING,   /* value: CC_BOULDER or CC_DIAMOND */
    CC_EVENT_DEATH,     /* value: a cc_death_cause */
    CC_EVENT_HATCH,     /* the player appears */
    CC_EVENT_EXITED,    /* value: the time bonus */
    CC_EVENT_PUSH,      /* something was pushed to x, y */
    CC_EVENT_MILL,      /* something fell into the magic wall at x, y */
    /* Only in later caves. Each has a position. */
    CC_EVENT_TAKE,     /* value: the key, door, tool or other later element taken or used up */
    CC_EVENT_SWITCH,   /* value: the switch that was touched */
    CC_EVENT_TELEPORT, /* the player arrived; value: the index of the cell they left */
    CC_EVENT_USE,      /* value: the lit bomb, rocket or active hammer that appeared */
    CC_EVENT_GRAVITY,  /* value: the new cc_direction */
    CC_EVENT_THUD,     /* a later element landed; value: its resting form, as shown */
    CC_EVENT_BREAK,    /* value: CC_NUT, cracked, or CC_WALL, hammered */
    CC_EVENT_WORK,     /* value: the biter, acid, replicator, spender or bladder that acted */
} cc_cave_event;
