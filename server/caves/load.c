#include "server/caves/load.h"

#include <string.h>

#include "server/base/assets/assets.h"

static const char *const BUILTIN_ORDER[] = {"campaign.bd", "old_workings.bd", "races.bd",
                                            "arenas.bd"};

static cc_status load_asset(catalog *self, const asset *file, cc_error *err) {
    cc_cave_set *caves;
    cc_status status = cc_cave_set_read(file->plain, NULL, &caves, err);
    return status ? status : catalog_add(self, file->name, caves, true, err);
}

/* Files that BUILTIN_ORDER does not name come last. */
static size_t place_of(const asset *file) {
    size_t place = 0;
    while (place < CC_COUNT_OF(BUILTIN_ORDER) && strcmp(BUILTIN_ORDER[place], file->name) != 0)
        place++;
    return place;
}

cc_status catalog_load_builtin(catalog *self, cc_error *err) {
    cc_status status = CC_OK;
    for (size_t place = 0; place <= CC_COUNT_OF(BUILTIN_ORDER); place++)
        for (const asset *file = CAVE_ASSETS; file->name && !status; file++)
            if (place_of(file) == place)
                status = load_asset(self, file, err);
    return status;
}
