/* One cave as its file describes it. It owns everything it points to, and stands alone. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/status.h"
#include "core/cave/element.h"
#include "core/cave/moves.h"
#include "core/cave/object.h"
#include "core/cave/settings.h"

/* Besides a cc_element, an element field may hold one of these. Neither reaches play: a cave that
 * could produce one does not start. */
enum {
    CC_FIRST_FOREIGN =
        CC_ELEMENT_COUNT, /* from here up: an index into the cave's `foreign` names */
    CC_NO_ELEMENT = 255,  /* BDCFF's NONE */
};

/* Border, background, dirt, steel and boulders, highlights, amoeba, slime. */
enum { CC_COLOR_COUNT = 7 };

typedef struct {
    char text[40];
} cc_foreign_name;

/* A setting's other spelling of a later element, such as CLOCKBIRTH0. Release 1.0 made a cave's key
 * from such names as they stood, so they are written back as they were read. */
typedef struct {
    uint16_t offset; /* of the setting in a cc_cave */
    uint8_t element;
    cc_foreign_name name;
} cc_spelling;

typedef struct {
    int32_t x1, y1, x2, y2; /* inclusive */
} cc_rect;

/* One [replay] or [demo]. Its texts may be NULL. */
typedef struct {
    int32_t level; /* from 1 */
    uint32_t seed;
    cc_moves moves;
    bool has_result; /* `score` and `success` were recorded; a [demo] has neither */
    int32_t score;
    bool success;
    uint32_t checksum; /* cc_grid_checksum of the starting grid; 0 if not recorded */
    char *player, *date, *comment;
    char *other_keys; /* lines that mean nothing here, kept for writing */
} cc_cave_replay;

/* Texts are valid UTF-8 and never NULL. `story` and `remark` may hold line breaks. */
typedef struct cc_cave {
    char *name, *author, *hint, *story, *remark; /* the hint is BDCFF's Description */
    int32_t width, height;
    cc_rect window;                  /* the part that is shown; always within the cave */
    uint32_t colors[CC_COLOR_COUNT]; /* 0xRRGGBB */
    uint8_t dirt_looks_like, expanding_wall_looks_like, amoeba_2_looks_like; /* see looks.h */
    bool selectable;                /* a game may begin here */
    bool instant_life, reward_life; /* an intermission gives a life on entry; on success */
    cc_cave_settings settings;

    uint8_t *map;    /* width * height elements; NULL for a cave that starts from a random fill */
    uint8_t *marked; /* NULL, or width * height flags: what starts there loses its first turn */
    cc_object *objects;
    int object_count;
    cc_cave_replay *replays;
    int replay_count;

    /* cc_cave_assess sets these four. */
    bool classic;     /* no later element or setting can come into play */
    uint64_t unusual; /* see cc_cave_unusual */
    bool playable;
    char *reason;   /* why not; NULL if playable */
    bool truncated; /* it passed a limit, so part of it was not read and it cannot be written */
    int line;       /* of its [cave] tag; 0 if it has none */

    cc_foreign_name *foreign; /* the names it uses that no element has */
    int foreign_count;
    cc_spelling *spellings;
    int spelling_count;
    char *other_keys; /* lines that mean nothing here, kept for writing; may be NULL */
} cc_cave;

/* A 40 by 22 cave of dirt with every default. Release it with cc_cave_free, even on failure. */
cc_status cc_cave_init(cc_cave *cave, cc_error *err);
/* A deep copy. On failure *copy is zeroed. */
cc_status cc_cave_copy(cc_cave *copy, const cc_cave *cave, bool with_replays, cc_error *err);
/* Releases what the cave owns, and zeroes it. A zeroed cave is fine. */
void cc_cave_free(cc_cave *cave);

/* Appends a deep copy of `replay`. */
cc_status cc_cave_add_replay(cc_cave *cave, const cc_cave_replay *replay, cc_error *err);
void cc_cave_clear_replays(cc_cave *cave);
/* Replaces one of a cave's, set's or replay's texts with a cleaned copy of `text`. */
cc_status cc_text_replace(char **field, const char *text, cc_error *err);

/* The BDCFF name of anything that an element field can hold. */
const char *cc_cave_element_name(const cc_cave *cave, uint8_t element);
