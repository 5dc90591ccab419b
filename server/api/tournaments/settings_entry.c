#include "server/api/tournaments/settings_entry.h"

#include <string.h>

#include "server/base/json.h"

/* A form takes a while to fill in, and its clock may be off. */
enum { PAST_START_MS = 5 * 60 * 1000 };

static cc_status change_settings(tournament_settings *settings, pool_source source,
                                 const cJSON *body, cc_error *err) {
    const room_mode *mode_before = settings->mode;
    bool was_premiere = settings_are_premiere(settings);
    int level_before = settings->level;
    const char *name = NULL;
    if (json_string(body, "name", &name, err) ||
        (name && text_take_line(name, TOURNAMENT_NAME_LIMIT, "the name", settings->name, err)) ||
        settings_read(settings, body, err))
        return CC_INVALID;
    if (json_require(body, "caves", NULL) == CC_OK)
        return pool_choose(settings, source, cJSON_GetObjectItemCaseSensitive(body, "caves"), err);
    if (settings->cave_count == 0 || settings->mode != mode_before ||
        was_premiere != settings_are_premiere(settings))
        return pool_choose(settings, source, NULL, err);
    return settings->level != level_before ? pool_recheck(settings, source, err) : CC_OK;
}

cc_status settings_entry(const api_call *call, const char *type, tournament_settings *settings,
                         const cJSON *pinned, const cJSON *asked, cJSON **out, cc_error *err) {
    pool_source source = {call->services->catalog, pinned};
    int64_t starts_before = settings->starts_at;
    cc_status status = change_settings(settings, source, asked, err);
    if (status)
        return status;
    if (settings->starts_at && settings->starts_at != starts_before &&
        settings->starts_at < tournaments_now(call->services->tournaments) - PAST_START_MS)
        return cc_fail(err, CC_INVALID,
                       "that start has passed (\"starts_at\" is in milliseconds since 1970)");
    cJSON *entry = entry_create(type);
    cJSON_AddItemToObject(entry, "settings", settings_json(settings));
    status = pool_pin(settings, source, entry, err);
    if (status) {
        cJSON_Delete(entry);
        return status;
    }
    if (strcmp(type, "create") == 0)
        pool_carry_over(settings, pinned, entry);
    *out = entry;
    return CC_OK;
}
