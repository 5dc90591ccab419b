/* What a permanent page is about. All that it says comes from the public routes, asked without a
 * token at each request, so it can show nothing that they would not. */
#pragma once

#include "server/api/cards/card.h"
#include "server/api/subrequests.h"

typedef struct subject subject;

typedef struct {
    const char *folder; /* of its page, such as "c"; empty for the site itself */
    const char *screen; /* of the client */
    const char *noun;
    const char *route, *route_end; /* around its id, the route of `main`; NULL for the site */
    bool (*is_id)(const char *text);
    /* Once `main` is in, adds what else it needs. False if it is not to be shown. */
    bool (*ask_more)(subject *self);
    /* Fills in `shown` and the texts. False if it is not to be shown after all. */
    bool (*describe)(subject *self);
} subject_kind;

extern const subject_kind SUBJECT_SITE, SUBJECT_CAVE, SUBJECT_MATCH, SUBJECT_TOURNAMENT,
    SUBJECT_PLAYER;

enum { SUBJECT_ID_SIZE = 33 };

struct subject {
    subrequests asked; /* first, as subrequests_run needs */
    const api_services *services;
    const subject_kind *kind;
    char id[SUBJECT_ID_SIZE]; /* letters and digits; empty if what was given cannot be an id */
    bool wants_picture;
    api_step *then;

    cJSON *main;
    const subrequest *picture, *publisher, *board, *medals; /* each may be NULL */

    bool is_unknown; /* a route could not answer just now */
    bool is_public;  /* if not, none of the rest may be used */
    card shown;
    cc_buffer title, description;
};

/* NULL if no kind has that folder. */
const subject_kind *subject_kind_in(cc_span folder);
/* Ends a step. `then` finds the subject in call->state, and its cave too if `wants_picture`. */
cc_status subject_find(api_call *call, const subject_kind *kind, const char *id, bool wants_picture,
                       api_step *then, cc_error *err);

/* For the kinds. */
/* Takes one of our own caves for its picture, for a subject that has none of its own to show. */
void subject_ask_for_scenery(subject *self);
/* If that cave object is of a published cave, it must still be on offer, by someone not banned. */
void subject_ask_for_publisher(subject *self, const cJSON *cave);
/* Whether the object's `player` is. */
bool subject_is_banned(const subject *self, const cJSON *person);
/* Its `name`, or a stand-in for that of a banned player. */
const char *subject_name_of(const subject *self, const cJSON *person);
/* Does nothing once the card is full. */
void subject_add_row(subject *self, card_medal medal, const char *label, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
