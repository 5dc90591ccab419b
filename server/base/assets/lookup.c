#include <assert.h>
#include <string.h>

#include "server/base/assets/assets.h"

const asset *asset_named(const char *name) {
    for (const asset *file = WEB_ASSETS; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
}

const asset *asset_in_bundle(const char *name) {
    const asset *file = WEB_ASSETS;
    for (; file->name; file++) {
        const char *slash = strrchr(file->name, '/');
        if (slash && strcmp(slash + 1, name) == 0)
            break;
    }
    assert(file->name);
    return file;
}
