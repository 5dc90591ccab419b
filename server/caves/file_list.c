/* Release 1.0 gave ids in name order and stored none. So the host's paths are walked twice: .gds
 * files and zips come second, where they cannot take an id from the kinds of file that it read. */
#include "server/caves/file_list.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/caves/set_file.h"

enum {
    GDS_WEIGHT = 4,
    ZIP_WEIGHT = 16,
    /* File times are coarse, so a file this new could change again and keep its stamp. */
    SETTLED_SECONDS = 2,
};

typedef struct {
    file_list *list;
    cc_buffer files; /* of listed_file */
    int root;
    bool second;
} walker;

void file_list_note_unreadable(file_list *self, const char *path) {
    cc_buffer_append(&self->unreadable, path, strlen(path) + 1);
}

bool file_list_was_unreadable(const void *list, const char *path) {
    const cc_buffer *paths = &((const file_list *)list)->unreadable;
    const char *each = cc_buffer_text(paths), *end = each + paths->size;
    for (; each < end; each += strlen(each) + 1) {
        size_t size = strlen(each);
        if (strncmp(path, each, size) == 0 &&
            (!path[size] || path[size] == '/' || each[size - 1] == '/'))
            return true;
    }
    return false;
}

void file_list_skip(file_list *self, int root, const char *path, const char *why, bool faulty) {
    self->skipped[root]++;
    if (faulty) {
        file_list_note_unreadable(self, path);
        log_warn("skipped a cave file: %s: %s", path, why);
    } else {
        log_info("skipped %s: %s", path, why);
    }
}

static int weight_of_kind(const FTSENT *entry) {
    bool goes_into_zip = entry->fts_info == FTS_NS && entry->fts_errno == ENOTDIR;
    if (goes_into_zip || set_file_has_extension(entry->fts_name, ".zip"))
        return ZIP_WEIGHT;
    return set_file_has_extension(entry->fts_name, ".gds") ? GDS_WEIGHT : 1;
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

static const char *part_below_root(const FTSENT *entry, const char *path) {
    if (entry->fts_level == FTS_ROOTLEVEL)
        return basename(path);
    while (entry->fts_level > FTS_ROOTLEVEL + 1)
        entry = entry->fts_parent;
    return path + entry->fts_pathlen - entry->fts_namelen;
}

static void add_file(walker *self, const FTSENT *entry) {
    listed_file file = {.path = strdup(entry->fts_path),
                        .root = self->root,
                        .later_name = self->second,
                        .named = entry->fts_level == FTS_ROOTLEVEL};
    self->files.failed |= !file.path;
    if (!file.path || !cc_buffer_reserve(&self->files, sizeof file)) {
        free(file.path);
        return;
    }
    file.below = part_below_root(entry, file.path);
    const struct stat *info = entry->fts_info == FTS_F ? entry->fts_statp : NULL;
    file.weight = info ? info->st_size * weight_of_kind(entry) : 0;
    if (info && llabs(time(NULL) - info->st_ctime) >= SETTLED_SECONDS)
        snprintf(file.stamp, sizeof file.stamp, "%jx %jx %jx %jx", (uintmax_t)info->st_ino,
                 (uintmax_t)info->st_size, (uintmax_t)info->st_mtime, (uintmax_t)info->st_ctime);
    cc_buffer_append(&self->files, &file, sizeof file);
}

static void visit(walker *self, FTS *walk, FTSENT *entry) {
    bool hidden = entry->fts_level != FTS_ROOTLEVEL && entry->fts_name[0] == '.';
    if (entry->fts_info == FTS_DP || (entry->fts_info == FTS_D && !hidden))
        return;
    fts_set(walk, entry, FTS_SKIP);
    if ((weight_of_kind(entry) > 1) != self->second)
        return;
    const char *why = why_skipped(entry);
    if (why)
        file_list_skip(self->list, self->root, entry->fts_path, why, entry->fts_errno != 0);
    else
        add_file(self, entry);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static cc_status walk_path(walker *self, const char *path, cc_error *err) {
    char *roots[] = {(char *)path, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        return cc_fail(err, CC_IO, "%s: %s", path, strerror(errno));
    for (FTSENT *entry; (entry = fts_read(walk));)
        visit(self, walk, entry);
    fts_close(walk);
    return CC_OK;
}

cc_status file_list_check(const char *const *paths, int count, cc_error *err) {
    for (int i = 0; i < count; i++)
        if (!set_file_is_in_zip(paths[i]) && access(paths[i], F_OK) != 0)
            return cc_fail(err, CC_IO, "%s: %s", paths[i], strerror(errno));
    return CC_OK;
}

cc_status file_list_make(const char *const *paths, int count, file_list *out, cc_error *err) {
    *out = (file_list){.skipped = calloc((size_t)count + 1, sizeof *out->skipped)};
    walker self = {.list = out};
    cc_status status = out->skipped ? file_list_check(paths, count, err) : cc_out_of_memory(err);
    for (int i = 0; !status && i < 2 * count; i++) {
        self.second = i >= count;
        self.root = i % count;
        status = walk_path(&self, paths[self.root], err);
    }
    out->files = (listed_file *)self.files.bytes;
    out->count = (int)(self.files.size / sizeof *out->files);
    return !status && self.files.failed ? cc_out_of_memory(err) : status;
}

void file_list_free(file_list *self) {
    for (int i = 0; i < self->count; i++)
        free(self->files[i].path);
    free(self->files);
    free(self->skipped);
    cc_buffer_free(&self->unreadable);
    *self = (file_list){0};
}
