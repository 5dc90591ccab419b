/* What the numbers in an expedition's scene mean. All of them travel on the wire: add only at the
 * end. A new floor restarts the board. Cell (x, y) covers positions from CC_EX_SUBCELLS * (x, y),
 * and an actor's position is the middle of its shadow. */
#pragma once

enum {
    CC_EX_SUBCELLS = 32,
    CC_EX_TICKS_PER_SECOND = 30, /* ticks last 33, 33 and 34 ms */
    CC_EX_TURN = 256,            /* angles run clockwise from up, so 64 is right */
    CC_EX_FLOORS = 10,           /* below the camp, which is floor 0 */
};

/* A cell is a terrain, plus 8 times a trail, plus CC_EX_SEEN once it is on the minimap. */
typedef enum {
    CC_EX_BEDROCK,
    CC_EX_GROUND,
    CC_EX_SAND,         /* slows those who walk on it */
    CC_EX_GROWTH,       /* breaks at one hit */
    CC_EX_ROCK,         /* cracks at one hit */
    CC_EX_CRACKED_ROCK, /* breaks at the next */
} cc_ex_terrain;

typedef enum { CC_EX_NO_TRAIL, CC_EX_GREEN_TRAIL, CC_EX_RED_TRAIL, CC_EX_SCRAPE } cc_ex_trail;

enum { CC_EX_TERRAIN_MASK = 7, CC_EX_TRAIL_SHIFT = 3, CC_EX_TRAIL_MASK = 3 << 3, CC_EX_SEEN = 32 };

/* `facing` is an angle and `pose` is made of the fields below, unless a kind says otherwise. The
 * figures are radii in cells at CC_EX_NORMAL size. */
typedef enum {
    CC_EX_MINER,           /* 0.34; always present, with id 0 */
    CC_EX_BOOMERANG,       /* 0.34; MOVING in flight, IDLE where it dropped; `facing` is 0 */
    CC_EX_HEAVY_BOOMERANG, /* 0.44; likewise */
    CC_EX_SLIME,           /* 0.41; `facing` is 0 */
    CC_EX_RED_SLIME,       /* 0.41; likewise */
    CC_EX_JUMPER,          /* 0.41; WINDING_UP crouches, RUSHING is in the air */
    CC_EX_SHIELDER,        /* 0.47; the shield is at `facing`; RUSHING is the charge */
    CC_EX_THIEF,           /* 0.41; the armour is opposite `facing`; COLOSSAL when enraged */
    CC_EX_KEEPER,          /* 0.44 */
    CC_EX_COIN,            /* 0.22; `facing` is its worth, 1 or 5 */
    CC_EX_HEART,           /* 0.28 */
    CC_EX_WARE,            /* 0.38; `facing` is a cc_ex_ware and `pose` its price */
    CC_EX_PORTAL,          /* 0.50; `facing` is a cc_ex_portal and `pose` the floor it leads to */
    CC_EX_KIND_COUNT,
} cc_ex_kind;

typedef enum {
    CC_EX_IDLE,
    CC_EX_MOVING,
    CC_EX_WINDING_UP, /* the warning before a rush */
    CC_EX_RUSHING,    /* a dash, a jump or a charge */
    CC_EX_DAZED,      /* after a rush; the thief also, while he swells */
    CC_EX_FALLEN,     /* the miner, dead */
} cc_ex_action;

/* 0.7, 1, 2 and 4 times the radius. */
typedef enum { CC_EX_SMALL, CC_EX_NORMAL, CC_EX_GIANT, CC_EX_COLOSSAL } cc_ex_size;

enum {
    CC_EX_ACTION_MASK = 7,
    CC_EX_FLASH = 1 << 3,   /* just hit; on the miner, for the whole second of safety */
    CC_EX_HEIGHT_SHIFT = 4, /* above the shadow, in sixteenths of a cell */
    CC_EX_HEIGHT_MASK = 31 << 4,
    CC_EX_SIZE_SHIFT = 9,
    CC_EX_SIZE_MASK = 3 << 9,
    CC_EX_FAINT = 1 << 11,   /* nearly invisible, but for its shadow */
    CC_EX_LOOTING = 1 << 12, /* the thief holds the stolen heart */
};

/* In the camp they cost 5, 40, 50 and 90 coins. */
typedef enum {
    CC_EX_WARE_HEART,
    CC_EX_WARE_BOOMERANG,
    CC_EX_WARE_CONTAINER,
    CC_EX_WARE_HEAVY,
    CC_EX_WARE_COUNT,
} cc_ex_ware;

typedef enum {
    CC_EX_PORTAL_START,
    CC_EX_PORTAL_WARP,
    CC_EX_PORTAL_SPEEDRUN,
    CC_EX_PORTAL_DOWN,
    CC_EX_PORTAL_HOME, /* opened by the last kill of floor ten */
} cc_ex_portal;

typedef enum {
    CC_EX_OPENING, /* the thief's scene, about 4 s, in which the miner cannot act */
    CC_EX_PLAYING,
    CC_EX_DEAD,
    CC_EX_WON,
} cc_ex_state;

typedef enum {
    CC_EX_COUNTER_STATE, /* a cc_ex_state */
    CC_EX_COUNTER_FLOOR,
    CC_EX_COUNTER_HEALTH,     /* in half hearts */
    CC_EX_COUNTER_MAX_HEALTH, /* likewise */
    CC_EX_COUNTER_COINS,      /* to spend now */
    CC_EX_COUNTER_FOES,       /* left on this floor */
    CC_EX_COUNTER_HELD,       /* ordinary boomerangs in hand */
    CC_EX_COUNTER_HELD_HEAVY, /* these are thrown first, so show one on the back if there is any */
    CC_EX_COUNTER_OWNED,
    CC_EX_COUNTER_OWNED_HEAVY,
    CC_EX_COUNTER_DASH,        /* ticks until the next dash, from 90; 0 when it is ready */
    CC_EX_COUNTER_BOSS_HEALTH, /* 0 with no boss on the floor */
    CC_EX_COUNTER_BOSS_MAX_HEALTH,
    CC_EX_COUNTER_SPEEDRUN,  /* 1 in a speedrun */
    CC_EX_COUNTER_RUN_TICKS, /* since leaving the camp */
    CC_EX_COUNTER_KILLS,
    CC_EX_COUNTER_SAVED_COINS,  /* the coins that outlast the run; a speedrun leaves them alone */
    CC_EX_COUNTER_DEEPEST,      /* floor ever reached */
    CC_EX_COUNTER_HAS_WON,      /* 1 after the first win */
    CC_EX_COUNTER_UNUSED_WARES, /* bought in the camp, and not yet taken on a run: a bit for each */
    CC_EX_COUNTER_KILLER,       /* once the miner is dead, the kind that did it */
    CC_EX_COUNTER_ARRIVED_TICKS, /* CC_EX_COUNTER_RUN_TICKS on reaching this floor */
    CC_EX_COUNTER_COUNT,
} cc_ex_counter;

/* Each has the position where it happened, and no player. */
typedef enum {
    CC_EX_EVENT_THROW,      /* value: the boomerang's kind */
    CC_EX_EVENT_CATCH,      /* or picked up; value: its kind */
    CC_EX_EVENT_DROP,       /* a boomerang fell to the ground */
    CC_EX_EVENT_BOUNCE,     /* off bedrock or rock */
    CC_EX_EVENT_DEFLECT,    /* off a shield or armour */
    CC_EX_EVENT_HIT,        /* value: the victim's kind */
    CC_EX_EVENT_KILL,       /* value: the victim's kind */
    CC_EX_EVENT_HURT,       /* the miner; value: the health left */
    CC_EX_EVENT_DEATH,      /* value: the killer's kind */
    CC_EX_EVENT_DASH,       /* value: its angle */
    CC_EX_EVENT_DASH_READY, /* recharged */
    CC_EX_EVENT_SMASH,      /* value: the terrain that broke or cracked */
    CC_EX_EVENT_COIN,       /* value: its worth */
    CC_EX_EVENT_HEAL,       /* a heart was picked up */
    CC_EX_EVENT_BUY,        /* value: a cc_ex_ware */
    CC_EX_EVENT_REFUSE,     /* value: the coins lacking, or 0 if the ware is of no use now */
    CC_EX_EVENT_RUSH,       /* a jump or a charge begins; value: the kind */
    CC_EX_EVENT_LAND,       /* a jump or a charge ends; value: the kind */
    CC_EX_EVENT_PORTAL,     /* one has opened */
    CC_EX_EVENT_ARRIVE,     /* with the restarted board; value: the floor */
    CC_EX_EVENT_STEAL,      /* the thief takes the heart, or destroys a pickup; value: its kind */
    CC_EX_EVENT_ENRAGE,
    CC_EX_EVENT_WIN,
} cc_ex_event;
