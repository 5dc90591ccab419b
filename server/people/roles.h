/* The roles in force. Nothing here changes the store. */
#pragma once

#include "server/base/player.h"
#include "server/store/store.h"

typedef enum { ROLE_MODERATOR, ROLE_ORGANISER, ROLE_REFEREE } role_kind;

/* By role_kind, and then NULL. */
extern const char *const ROLE_NAMES[];

enum { ROLE_LIMIT = 10000, ROLE_TOURNAMENT_SIZE = 16 };

/* An organiser with no tournament may create them, and is granted each that they create. */
typedef struct {
    char player_id[PLAYER_ID_SIZE];
    role_kind kind;
    char tournament[ROLE_TOURNAMENT_SIZE]; /* or empty */
} role_grant;

typedef struct roles roles;

/* NULL if out of memory. */
roles *roles_create(void);
void roles_destroy(roles *self);
/* Puts the stored roles in force. Blocks. */
cc_status roles_restore(roles *self, store *from, cc_error *err);

/* From the fields `player`, `role` and `tournament`. */
cc_status role_grant_read(const cJSON *json, role_grant *out, cc_error *err);

cc_status roles_grant(roles *self, const role_grant *grant, cc_error *err);
/* Whether revoking `revoked` ends `held`. An empty player or tournament stands for all. */
bool role_grant_covers(const role_grant *revoked, const role_grant *held);
/* Ends every grant that `revoked` covers. */
void roles_revoke(roles *self, const role_grant *revoked);
/* Ends every grant in that tournament. */
void roles_revoke_in(roles *self, const char *tournament);

bool roles_allow(const roles *self, const char *player_id, role_kind kind, const char *tournament);
int roles_count(const roles *self);
/* Borrowed until the next change. */
const role_grant *roles_at(const roles *self, int index);
int roles_count_held(const roles *self, const char *player_id);
/* A list of {"role", "tournament"}. The caller frees it. */
cJSON *roles_held_json(const roles *self, const char *player_id);
