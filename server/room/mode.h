/* What makes one kind of room differ from another. Each is a file in modes/. How a game is played
 * and ranked is core's cc_mode; this is what happens before, between and after games. */
#pragma once

#include <cjson/cJSON.h>

#include "core/board/input.h"
#include "server/base/fields.h"
#include "server/replay/record.h"
#include "server/room/messages.h"
#include "server/room/savings.h"
#include "server/room/script.h"

typedef struct room room;
typedef struct seat seat;
typedef struct room_mode room_mode;

typedef enum { ROOM_PUBLIC, ROOM_UNLISTED, ROOM_HIDDEN } room_visibility;

/* Borrowed while the room is opened. */
typedef struct {
    const room_mode *mode;
    room_visibility visibility; /* no public route gives a hidden room's feed or document */
    const player *owner;        /* gets the first seat; may be NULL */
    const char *address;        /* the owner's, for quick match; may be NULL */
    const cave_ref *cave;       /* NULL in a caveless mode */
    int level, capacity;
    bool unranked;
    bool unrecorded;     /* its games are not stored, and so not ranked */
    const void *details; /* of the type that the mode's header names, if it names one */
} room_options;

/* A message that a seated player may send. CC_INVALID closes the socket as malformed; any other
 * failure is a refusal that leaves it open. */
typedef struct {
    message_type type;
    cc_status (*handle)(room *self, seat *sender, const room_message *message, cc_error *err);
    bool owner_only;
    bool begins_game; /* and so is refused in a drain, which leaves the room as it is */
} room_action;

struct room_mode {
    const char *name;        /* as in the protocol */
    const char *stored_name; /* its own, and never to change; NULL if its rooms are not stored */
    const char *game;        /* which painter and controls a client needs */
    const char *rules;       /* the name of its cc_mode */
    const char *default_set; /* NULL for the server's first */
    bool caveless;
    bool rated;                /* its ranked games move ratings */
    const room_mode *speedrun; /* its variant against the clock; may be NULL */
    const room_mode *practice; /* likewise, to practise in */
    int min_players, max_players;
    size_t state_size; /* of `room->mode_state`, which starts zeroed and has no pointers */
    const stored_field *state_fields; /* those that outlive a restart; may be NULL */
    const room_action *actions; /* besides the common ones; ends with a zeroed row; may be NULL */
    bool permanent;             /* stays open with nobody in it */
    bool secret;                /* its rooms are not listed even to the host */

    cc_status (*open)(room *self, const room_options *options, cc_error *err);
    /* The game has ended. Sets the next phase, and may add to `record`, which is then saved unless
     * its `match` was set to NULL. A game that is to be saved must be left in place. */
    void (*finished)(room *self, game_record *record);

    /* The rest may be NULL. */
    /* Whether someone without a seat may take a free one now. NULL means never. */
    bool (*admits)(const room *self);
    /* A seat is about to be emptied. */
    void (*seat_leaving)(room *self, const seat *place);
    /* A seat was taken, connected, dropped or emptied. */
    void (*seats_changed)(room *self);
    void (*phase_ended)(room *self);
    void (*standings_changed)(room *self);
    /* The game has moved on by a tick or more. */
    void (*ticked)(room *self);
    /* Needed by a mode that uses the host's savings service. */
    void (*savings_answered)(room *self, const savings_answer *answer);
    /* A person's input for one tick, if it does not come from the cave keys. */
    cc_input (*read_input)(room *self, seat *from);
    void (*describe)(const room *self, cJSON *document);
    /* A seat's link has ended or is being replaced. Runs before `seats_changed`. */
    void (*link_changed)(room *self);
    /* Its lone player has got somewhere, and could go on another time. */
    bool (*can_wait)(const room *self);
    void (*close)(room *self);
};

/* A mode that anyone may open a room in, or NULL. */
const room_mode *room_mode_find(const char *name);
/* By its `stored_name`, or NULL. */
const room_mode *room_mode_find_stored(const char *name);
