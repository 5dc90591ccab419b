#include "server/caves/load.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "server/base/assets/assets.h"
#include "server/base/files.h"
#include "server/base/log.h"

static const char *const EXTENSIONS[] = {".bd", ".bdcff", ".bin"};
static const char *const BUILTIN_ORDER[] = {"campaign.bd", "races.bd", "arenas.bd"};

static bool has_cave_extension(const char *name) {
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < CC_COUNT_OF(EXTENSIONS); i++)
        if (strcasecmp(extension, EXTENSIONS[i]) == 0)
            return true;
    return false;
}

static void count_warning(void *context, int line, const char *message) {
    (void)line;
    (void)message;
    ++*(int *)context;
}

static void load_file(catalog *self, const char *path) {
    int warnings = 0;
    cc_cave_set *caves;
    cc_error err;
    if (file_load_cave_set(path, &(cc_warnings){count_warning, &warnings}, &caves, &err) ||
        catalog_add(self, basename(path), caves, false, &err))
        log_warn("skipped a cave file: %s", err.message);
    else if (warnings)
        log_info("%s has %d warning%s; see `cavecast check`", path, warnings,
                 warnings == 1 ? "" : "s");
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static void visit(catalog *self, FTS *walk, FTSENT *entry) {
    bool named = entry->fts_level == FTS_ROOTLEVEL;
    if (!named && entry->fts_name[0] == '.')
        fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
        log_warn("skipped %s: %s", entry->fts_path, strerror(entry->fts_errno));
    else if (entry->fts_info == FTS_F && (named || has_cave_extension(entry->fts_name)))
        load_file(self, entry->fts_path);
}

cc_status catalog_load_path(catalog *self, const char *path, cc_error *err) {
    char *roots[] = {(char *)path, NULL};
    FTS *walk =
        access(path, F_OK) == 0 ? fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name) : NULL;
    if (!walk)
        return cc_fail(err, CC_IO, "%s: %s", path, strerror(errno));
    int before = catalog_count(self);
    for (FTSENT *entry; (entry = fts_read(walk));)
        visit(self, walk, entry);
    fts_close(walk);
    if (catalog_count(self) == before)
        log_warn("found no cave set in %s", path);
    return CC_OK;
}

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
