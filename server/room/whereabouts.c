#include "server/room/whereabouts.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/room/audience.h"
#include "server/room/documents.h"
#include "server/room/seats.h"

typedef struct {
    const char *id;
    cJSON *json;
    const room *found_in;
} sought;

static int by_id(const void *a, const void *b) {
    return strcmp(((const sought *)a)->id, ((const sought *)b)->id);
}

/* Someone with a second tab may be in two rooms, and is shown in the one with more to see. */
static void look_in(const room *candidate, sought *all, size_t count) {
    if (candidate->state.visibility != ROOM_PUBLIC)
        return;
    for (int i = 0; i < candidate->state.capacity; i++) {
        if (!candidate->connections[i].link)
            continue;
        sought key = {.id = candidate->state.seats[i].who.id};
        sought *one = bsearch(&key, all, count, sizeof *all, by_id);
        if (one &&
            (!one->found_in || directory_appeal(candidate) > directory_appeal(one->found_in)))
            one->found_in = candidate;
    }
}

static cJSON *describe(const room *where) {
    const cave_ref *cave = room_cave(where);
    char watch_id[ROOM_WATCH_ID_SIZE];
    audience_watch_id(where, watch_id);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "room", watch_id);
    cJSON_AddStringToObject(json, "mode", where->mode->name);
    cJSON_AddStringToObject(json, "phase", room_phase_name(where));
    json_add_optional(json, "cave_name", cave ? cave->cave->name : NULL);
    return json;
}

cc_status whereabouts_add(const directory *rooms, cJSON *people, cc_error *err) {
    sought *all = calloc((size_t)cJSON_GetArraySize(people) + 1, sizeof *all);
    if (!all)
        return cc_out_of_memory(err);
    size_t count = 0;
    cJSON *each;
    cJSON_ArrayForEach(each, people) {
        all[count++] = (sought){.id = json_text(each, "player"), .json = each};
    }
    qsort(all, count, sizeof *all, by_id);
    for (int i = 0; count && i < directory_count(rooms); i++)
        look_in(directory_at(rooms, i), all, count);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToObject(all[i].json, "playing",
                              all[i].found_in ? describe(all[i].found_in) : cJSON_CreateNull());
    free(all);
    return CC_OK;
}
