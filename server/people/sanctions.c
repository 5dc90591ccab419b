#include "server/people/sanctions.h"

#include <stdlib.h>
#include <time.h>

#include "server/base/json.h"
#include "server/base/key_tree.h"

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, DAY_S = 24 * HOUR_S };

struct sanctions {
    key_tree by_player;
};

sanctions *sanctions_create(void) {
    return calloc(1, sizeof(sanctions));
}

void sanctions_destroy(sanctions *self) {
    if (self)
        tdestroy(self->by_player.root, free);
    free(self);
}

static sanction *find(const sanctions *self, const char *player_id) {
    return self ? key_tree_find(&self->by_player, player_id) : NULL;
}

sanction *sanctions_edit(sanctions *self, const char *player_id) {
    sanction *own = find(self, player_id);
    if (own || !(own = calloc(1, sizeof *own)))
        return own;
    text_copy(own->player_id, sizeof own->player_id, player_id);
    if (key_tree_add(&self->by_player, own))
        return own;
    free(own);
    return NULL;
}

static cc_status impose_row(sanctions *self, const cJSON *row, cc_error *err) {
    const char *id = "", *name = "";
    json_string(row, "player", &id, NULL);
    json_string(row, "held_name", &name, NULL);
    sanction *own = sanctions_edit(self, id);
    if (!own)
        return cc_out_of_memory(err);
    text_copy(own->held_name, sizeof own->held_name, name);
    json_int64(row, "muted_until", 0, INT64_MAX / 2, &own->muted_until, NULL);
    json_int64(row, "name_held_until", 0, INT64_MAX / 2, &own->name_held_until, NULL);
    return CC_OK;
}

static cc_status impose_stored(database *db, void *context, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = rows ? sanctions_read(db, rows, err) : cc_out_of_memory(err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); row && !status; row = row->next)
        status = impose_row(context, row, err);
    cJSON_Delete(rows);
    return status;
}

cc_status sanctions_restore(sanctions *self, store *from, cc_error *err) {
    return store_read_now(from, impose_stored, self, err);
}

static cc_status refuse_until(int64_t until, const char *what, cc_error *err) {
    int64_t left = until - time(NULL);
    if (left <= 0)
        return CC_OK;
    int unit = left > 2 * (int64_t)DAY_S ? DAY_S : left > 2 * (int64_t)HOUR_S ? HOUR_S : MINUTE_S;
    long long count = (left + unit - 1) / unit;
    const char *unit_name = unit == DAY_S ? "day" : unit == HOUR_S ? "hour" : "minute";
    return cc_fail(err, CC_FORBIDDEN, "a moderator has %s for %lld more %s%s", what, count,
                   unit_name, count == 1 ? "" : "s");
}

cc_status sanctions_check_chat(const sanctions *self, const player *who, cc_error *err) {
    const sanction *own = find(self, who->id);
    return own ? refuse_until(own->muted_until, "muted you", err) : CC_OK;
}

cc_status sanctions_check_name(const sanctions *self, const player *who, cc_error *err) {
    const sanction *own = find(self, who->id);
    if (!own || strcmp(own->held_name, who->name) == 0)
        return CC_OK;
    return refuse_until(own->name_held_until, "set your name", err);
}

void sanctions_impose_name(const sanctions *self, player *who) {
    const sanction *own = find(self, who->id);
    if (own && own->name_held_until > time(NULL))
        memcpy(who->name, own->held_name, sizeof who->name);
}
