/* The context of a store's job that saves one piece of JSON for a tournament: its first entry, its
 * outcome or its summary. */
#pragma once

#include "server/tournament/live/slots.h"

typedef struct {
    tournaments *all;
    char id[TOURNAMENT_ID_SIZE];
    char *text;
    int count;
    int64_t clock_ms;
    tournament_waiter *waiter;
} writing;

/* NULL if out of memory. */
writing *writing_create(tournaments *all, const char *id, const cJSON *json);
void writing_destroy(writing *self);
