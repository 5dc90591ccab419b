/* A set's id comes from its file's name, with a number added if that is taken, and links and stored
 * speedruns hang on it. So the host's paths are walked twice: .gds files and zips come second,
 * where they cannot take an id from the kinds of file that release 1.0 read. */
#include "server/caves/load.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "server/base/assets/assets.h"
#include "server/base/log.h"
#include "server/caves/set_file.h"

static const char *const BUILTIN_ORDER[] = {"campaign.bd", "workings.bd", "races.bd", "arenas.bd"};

typedef struct {
    catalog *sets;
    bool second_walk;
    int loaded, caves, unplayable, skipped;
    int warnings; /* of the set that is being read */
} loader;

static void count_warning(void *context, const char *path, int line, const char *message) {
    (void)path;
    (void)line;
    (void)message;
    ((loader *)context)->warnings++;
}

static void skip(void *context, const char *path, const char *why, bool faulty) {
    loader *self = context;
    self->skipped++;
    if (faulty) {
        catalog_note_unreadable(self->sets, path);
        log_warn("skipped a cave file: %s: %s", path, why);
    } else {
        log_info("skipped %s: %s", path, why);
    }
    self->warnings = 0;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void take(void *context, const char *path, cc_cave_set *set) {
    loader *self = context;
    cc_error err;
    if (catalog_add(self->sets, path, set, false, &err)) {
        skip(self, path, err.message, true);
        return;
    }
    self->loaded++;
    self->caves += set->cave_count;
    for (int i = 0; i < set->cave_count; i++) {
        if (set->caves[i].playable)
            continue;
        self->unplayable++;
        log_info("cave %d of %s is not playable: %s", i + 1, path, set->caves[i].reason);
    }
    if (self->warnings)
        log_info("%s has %d warning%s; see `cavecast check`", path, self->warnings,
                 plural(self->warnings));
    self->warnings = 0;
}

static void load_file(loader *self, const char *path) {
    cc_error err;
    if (set_file_visit(path, &(set_visitor){count_warning, take, skip, self}, &err) == CC_OK)
        return;
    self->skipped++;
    self->warnings = 0;
    catalog_note_unreadable(self->sets, path);
    log_warn("skipped a cave file: %s", err.message);
}

static bool waits_for_second_walk(const FTSENT *entry) {
    if (entry->fts_info == FTS_NS && entry->fts_errno == ENOTDIR) /* a path into a zip */
        return true;
    const char *extension = strrchr(entry->fts_name, '.');
    return extension && (strcasecmp(extension, ".gds") == 0 || strcasecmp(extension, ".zip") == 0);
}

/* NULL for a file to load. */
static const char *why_skipped(const FTSENT *entry) {
    bool named_by_host = entry->fts_level == FTS_ROOTLEVEL;
    switch (entry->fts_info) {
    case FTS_F:
        return named_by_host ? NULL : set_file_why_skipped(entry->fts_name);
    case FTS_NS: /* a path into a zip is nothing to the file system */
        return named_by_host ? NULL : strerror(entry->fts_errno);
    case FTS_DNR:
    case FTS_ERR:
        return strerror(entry->fts_errno);
    case FTS_D:
        return "it is hidden";
    case FTS_DC:
        return "it links to a folder that it is in";
    case FTS_SLNONE:
        return "it links to nothing";
    default:
        return "it is neither a file nor a folder";
    }
}

static void visit(loader *self, FTS *walk, FTSENT *entry) {
    bool hidden = entry->fts_level != FTS_ROOTLEVEL && entry->fts_name[0] == '.';
    if (entry->fts_info == FTS_DP || (entry->fts_info == FTS_D && !hidden))
        return;
    fts_set(walk, entry, FTS_SKIP);
    if (waits_for_second_walk(entry) != self->second_walk)
        return;
    const char *why = why_skipped(entry);
    if (why)
        skip(self, entry->fts_path, why, entry->fts_errno != 0);
    else
        load_file(self, entry->fts_path);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static cc_status walk_path(loader *self, const char *path, cc_error *err) {
    char *roots[] = {(char *)path, NULL};
    bool exists = set_file_is_in_zip(path) || access(path, F_OK) == 0;
    FTS *walk = exists ? fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name) : NULL;
    if (!walk)
        return cc_fail(err, CC_IO, "%s: %s", path, strerror(errno));
    for (FTSENT *entry; (entry = fts_read(walk));)
        visit(self, walk, entry);
    fts_close(walk);
    return CC_OK;
}

static void log_totals(const loader *self, const char *path) {
    if (self->loaded == 0)
        log_warn("found no cave set in %s; skipped %d file%s", path, self->skipped,
                 plural(self->skipped));
    else
        log_info("loaded %d set%s from %s: %d cave%s, %d not playable; skipped %d file%s",
                 self->loaded, plural(self->loaded), path, self->caves, plural(self->caves),
                 self->unplayable, self->skipped, plural(self->skipped));
}

cc_status catalog_load_paths(catalog *self, const char *const *paths, int count, cc_error *err) {
    loader *loaders = calloc((size_t)count + 1, sizeof *loaders);
    if (!loaders)
        return cc_out_of_memory(err);
    cc_status status = CC_OK;
    for (int i = 0; !status && i < count; i++) {
        loaders[i].sets = self;
        status = walk_path(&loaders[i], paths[i], err);
    }
    for (int i = 0; !status && i < count; i++) {
        loaders[i].second_walk = true;
        status = walk_path(&loaders[i], paths[i], err);
        log_totals(&loaders[i], paths[i]);
    }
    free(loaders);
    return status;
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
