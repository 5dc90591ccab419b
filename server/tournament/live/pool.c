#include "server/tournament/live/pool.h"

#include <string.h>

#include "server/room/mode.h"

static cc_status append(tournament_settings *settings, pool_cave cave, cc_error *err) {
    if (settings->cave_count == POOL_LIMIT)
        return cc_fail(err, CC_INVALID, "a pool holds at most %d caves", POOL_LIMIT);
    settings->caves[settings->cave_count++] = cave;
    return CC_OK;
}

static cc_status add_cave(tournament_settings *settings, const catalog *sets, const char *set_id,
                          int number, cc_error *err) {
    cave_ref ref;
    cc_status status = catalog_pick(sets, set_id, number, &ref, err);
    if (status)
        return status;
    cc_match *trial = NULL;
    cc_error why;
    status = cc_match_create(&(cc_match_setup){.mode = cc_mode_find(settings->mode->rules),
                                               .cave = ref.cave,
                                               .level = settings->level,
                                               .seat_count = 2},
                             &trial, &why);
    cc_match_destroy(trial);
    if (status)
        return cc_fail(err, CC_UNSUPPORTED, "cave %d of %s: %s", number, ref.set_id, why.message);
    return append(settings, pool_cave_of(&ref), err);
}

static cc_status add_set(tournament_settings *settings, const catalog *sets, const char *set_id,
                         cc_error *err) {
    const catalog_set *set;
    cc_status status = catalog_require(sets, set_id, &set, err);
    for (int number = 0; !status && (number = catalog_next_playable(set, number));)
        status = add_cave(settings, sets, set->id, number, err);
    return status;
}

/* `cave` is one cave or, with no number, a whole set. */
static cc_status add_choice(tournament_settings *settings, const catalog *sets, pool_cave cave,
                            cc_error *err) {
    if (strcmp(cave.set, FRESH_SET_ID) == 0) /* picking one now would use it up */
        return append(settings, (pool_cave){FRESH_SET_ID, "A fresh cave", 1}, err);
    return cave.number ? add_cave(settings, sets, cave.set, cave.number, err)
                       : add_set(settings, sets, cave.set, err);
}

cc_status pool_choose(tournament_settings *settings, const catalog *sets, const cJSON *wanted,
                      cc_error *err) {
    settings->cave_count = 0;
    if (!wanted)
        return add_set(settings, sets, settings->mode->default_set, err);
    for (const cJSON *item = cJSON_IsArray(wanted) ? wanted->child : NULL; item;
         item = item->next) {
        pool_cave cave;
        if (pool_cave_read(&cave, item, err))
            return CC_INVALID;
        cc_status status = add_choice(settings, sets, cave, err);
        if (status)
            return status;
    }
    if (settings->cave_count == 0)
        return cc_fail(err, CC_INVALID, "\"caves\" must be a list with a playable cave in it");
    return CC_OK;
}

cc_status pool_recheck(tournament_settings *settings, const catalog *sets, cc_error *err) {
    int count = settings->cave_count;
    cc_status status = CC_OK;
    settings->cave_count = 0; /* each cave goes back into its own place */
    for (int i = 0; !status && i < count; i++)
        status = add_choice(settings, sets, settings->caves[i], err);
    return status;
}
