#include "server/people/roles.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/store/moderation/roles.h"

const char *const ROLE_NAMES[] = {"moderator", "organiser", "referee", NULL};

struct roles {
    role_grant *grants;
    int count;
};

roles *roles_create(void) {
    return calloc(1, sizeof(roles));
}

void roles_destroy(roles *self) {
    if (self)
        free(self->grants);
    free(self);
}

cc_status role_grant_read(const cJSON *json, role_grant *out, cc_error *err) {
    const char *id = "", *tournament = "";
    int kind = 0;
    if (json_string(json, "player", &id, err) || player_id_parse(id, out->player_id, err) ||
        json_require(json, "role", err) || json_choice(json, "role", ROLE_NAMES, &kind, err) ||
        json_string(json, "tournament", &tournament, err))
        return CC_INVALID;
    if (kind == ROLE_REFEREE && !*tournament)
        return cc_fail(err, CC_INVALID, "a referee needs a \"tournament\"");
    if (kind == ROLE_MODERATOR && *tournament)
        return cc_fail(err, CC_INVALID, "a moderator has no \"tournament\"");
    out->kind = (role_kind)kind;
    text_copy(out->tournament, sizeof out->tournament, tournament);
    return CC_OK;
}

void roles_revoke_in(roles *self, const char *tournament) {
    role_grant ended = {0};
    text_copy(ended.tournament, sizeof ended.tournament, tournament);
    for (ended.kind = 0; ROLE_NAMES[ended.kind]; ended.kind++)
        roles_revoke(self, &ended);
}

bool roles_allow(const roles *self, const char *player_id, role_kind kind, const char *tournament) {
    for (int i = 0; i < self->count; i++) {
        const role_grant *held = &self->grants[i];
        if (held->kind == kind && strcmp(held->player_id, player_id) == 0 &&
            strcmp(held->tournament, tournament) == 0)
            return true;
    }
    return false;
}

cc_status roles_grant(roles *self, const role_grant *grant, cc_error *err) {
    if (roles_allow(self, grant->player_id, grant->kind, grant->tournament))
        return CC_OK;
    role_grant *grown = reallocarray(self->grants, (size_t)self->count + 1, sizeof *grown);
    if (!grown)
        return cc_out_of_memory(err);
    self->grants = grown;
    grown[self->count++] = *grant;
    return CC_OK;
}

bool role_grant_covers(const role_grant *revoked, const role_grant *held) {
    return revoked->kind == held->kind &&
           (!revoked->player_id[0] || strcmp(revoked->player_id, held->player_id) == 0) &&
           (!revoked->tournament[0] || strcmp(revoked->tournament, held->tournament) == 0);
}

void roles_revoke(roles *self, const role_grant *revoked) {
    int kept = 0;
    for (int i = 0; i < self->count; i++)
        if (!role_grant_covers(revoked, &self->grants[i]))
            self->grants[kept++] = self->grants[i];
    self->count = kept;
}

int roles_count(const roles *self) {
    return self->count;
}

const role_grant *roles_at(const roles *self, int index) {
    return &self->grants[index];
}

int roles_count_held(const roles *self, const char *player_id) {
    int count = 0;
    for (int i = 0; i < self->count; i++)
        count += strcmp(self->grants[i].player_id, player_id) == 0;
    return count;
}

cJSON *roles_held_json(const roles *self, const char *player_id) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < self->count; i++) {
        const role_grant *held = &self->grants[i];
        if (strcmp(held->player_id, player_id) != 0)
            continue;
        cJSON *json = json_append_object(list);
        cJSON_AddStringToObject(json, "role", ROLE_NAMES[held->kind]);
        json_add_optional(json, "tournament", held->tournament);
    }
    return list;
}

static cc_status grant_stored(database *db, void *context, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = rows ? roles_read(db, 0, -1, rows, err) : cc_out_of_memory(err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); row && !status; row = row->next) {
        role_grant stored;
        status = role_grant_read(row, &stored, NULL) ? db_report_damage(db, "a role", err)
                                                     : roles_grant(context, &stored, err);
    }
    cJSON_Delete(rows);
    return status;
}

cc_status roles_restore(roles *self, store *from, cc_error *err) {
    return store_read_now(from, grant_stored, self, err);
}
