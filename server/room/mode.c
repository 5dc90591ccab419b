#include "server/room/mode.h"

#include <string.h>

#include "server/room/modes/contest.h"
#include "server/room/modes/duel.h"
#include "server/room/modes/expedition.h"
#include "server/room/modes/one_try.h"
#include "server/room/modes/practice.h"
#include "server/room/modes/rerun.h"
#include "server/room/modes/rescue.h"
#include "server/room/modes/rivals.h"
#include "server/room/modes/solo.h"

static const room_mode *const PUBLIC_MODES[] = {&SOLO_MODE, &RACE_MODE, &COOP_MODE, &VERSUS_MODE,
                                                &EXPEDITION_MODE};

const room_mode *room_mode_find(const char *name) {
    for (size_t i = 0; i < CC_COUNT_OF(PUBLIC_MODES); i++)
        if (strcmp(PUBLIC_MODES[i]->name, name) == 0)
            return PUBLIC_MODES[i];
    return NULL;
}

const room_mode *room_mode_find_stored(const char *name) {
    const room_mode *const others[] = {
        &SPEEDRUN_MODE,      &RERUN_MODE,           &PRACTICE_MODE,      &ONE_TRY_MODE,
        &HEAT_MODE,          duel_mode("race"),     duel_mode("versus"), rivals_mode("race"),
        rivals_mode("coop"), rivals_mode("versus"), &RESCUE_MODE};
    for (size_t i = 0; i < CC_COUNT_OF(others); i++)
        if (strcmp(others[i]->stored_name, name) == 0)
            return others[i];
    return room_mode_find(name);
}
