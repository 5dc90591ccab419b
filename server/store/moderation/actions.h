/* The log of what the host and those with a role have done. Nothing is ever taken out of it. */
#pragma once

#include "server/store/database.h"

extern const char ACTIONS_MIGRATION[];

typedef struct {
    const char *role;
    const char *actor_id;   /* empty for the host */
    const char *subject_id; /* the player whom it was done to, or empty */
    const char *method, *route, *path;
    const char *body; /* JSON, or NULL */
} logged_action;

cc_status action_save(database *db, const logged_action *action, cc_error *err);

/* An empty text matches every action. */
typedef struct {
    const char *role, *subject_id;
    int offset, limit;
} action_filter;

/* Appends a page, newest first, in the form of docs/reference/api.md. */
cc_status actions_read(database *db, action_filter filter, cJSON *array, int64_t *total,
                       cc_error *err);
