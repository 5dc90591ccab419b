#include "server/room/permit.h"

#include "server/caves/days.h"

static bool is_private(const room_host *host, const cave_ref *cave) {
    return cave && (cave->origin == CAVE_DRAFT || catalog_has_removed(host->catalog, cave));
}

cc_status room_permit(const room_host *host, room_options *terms, cc_error *err) {
    bool private_cave = is_private(host, terms->cave);
    terms->unranked |= private_cave || terms->unrecorded;
    /* A day's board is final at midnight. Only a game alone could change it. */
    terms->unranked |= day_of_cave_is_over(terms->cave) && terms->mode->max_players == 1;
    if (private_cave && terms->visibility == ROOM_PUBLIC)
        terms->visibility = ROOM_UNLISTED;

    if (host->draining)
        return cc_fail(err, CC_IO, "the server is about to stop; try again later");
    if (terms->owner && bans_exclude(host->banned, terms->owner))
        return cc_fail(err, CC_FORBIDDEN, BANNED_MESSAGE);
    /* Others could be invited to see it. A tournament's seats are fixed, and so is its pool. */
    if (private_cave && terms->mode->admits)
        return cc_fail(err, CC_CONFLICT, "this cave is not on offer any more; choose another");
    return CC_OK;
}
