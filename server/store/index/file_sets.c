/* A summary is {"later_kind", "sets": [{"member", "edition", "outline"}], "skipped": [{"member",
 * "why", "faulty"}]}. A member is what follows the file's path: "" or, in a zip, "/NAME". */
#include "server/store/index/file_sets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "core/cave/gds/gds.h"
#include "server/base/json.h"
#include "server/base/log.h"
#include "server/base/secret.h"
#include "server/caves/set_file.h"
#include "server/caves/set_outline.h"
#include "server/store/index/index_file.h"

int file_sets_count(const file_sets *self) {
    return (int)(self->sets.size / sizeof(found_set));
}

found_set *file_sets_at(const file_sets *self, int index) {
    return (found_set *)self->sets.bytes + index;
}

static void forget_sets(file_sets *self) {
    for (int i = 0; i < file_sets_count(self); i++)
        catalog_set_destroy(file_sets_at(self, i)->set);
    cc_buffer_free(&self->sets);
    cJSON_Delete(self->summary);
    self->summary = self->skipped = NULL;
}

void file_sets_free(file_sets *self) {
    forget_sets(self);
    cc_buffer_free(&self->content);
}

/* As text for people. The caller frees it. */
static char *folder_of(const char *below) {
    cc_buffer text = {0};
    size_t length = (size_t)(basename(below) - below);
    cc_utf8_append_clean(&text, below, strlen(below) * 3);
    char *slash = length ? strrchr(cc_buffer_text(&text), '/') : NULL;
    char *folder = strndup(cc_buffer_text(&text), slash ? slash - cc_buffer_text(&text) : 0);
    cc_buffer_free(&text);
    return folder;
}

/* Takes over `set`, which may be NULL. False if out of memory. */
static bool add_set(file_sets *self, catalog_set *set, const char *member) {
    const listed_file *file = self->file;
    if (set && asprintf(&set->path, "%s%s", file->path, member) < 0)
        set->path = NULL;
    found_set found = {set, set && set->path ? set->path + (file->below - file->path) : NULL};
    if (!found.below || !(set->folder = folder_of(found.below)) ||
        !cc_buffer_reserve(&self->sets, sizeof found)) {
        catalog_set_destroy(set);
        return false;
    }
    set->named = file->named && !*member;
    cc_buffer_append(&self->sets, &found, sizeof found);
    return true;
}

static bool follow_summary(file_sets *self) {
    if (!self->summary)
        return false;
    self->skipped = cJSON_GetObjectItem(self->summary, "skipped");
    self->later_kind = cJSON_IsTrue(cJSON_GetObjectItem(self->summary, "later_kind"));
    const cJSON *each;
    cJSON_ArrayForEach(each, cJSON_GetObjectItem(self->summary, "sets")) {
        catalog_set *set = catalog_set_read_outline(cJSON_GetObjectItem(each, "outline"));
        if (!add_set(self, set, json_text(each, "member")) ||
            json_int64(each, "edition", 1, INT32_MAX, &set->edition, NULL)) {
            forget_sets(self);
            return false;
        }
    }
    return true;
}

bool file_sets_recall(file_sets *self) {
    if (self->index)
        index_summary_of_file(self->index, self->file->path, self->file->stamp, &self->summary,
                              &self->trouble);
    return follow_summary(self);
}

static void note_file(file_sets *self) {
    index_note_file(self->index, self->file->path, self->file->stamp,
                    cc_buffer_text(&self->content), &self->trouble);
}

/* The name is part of the content, because a .gds set is named after its file. */
static bool needs_parsing(void *context, cc_span bytes) {
    file_sets *self = context;
    char hash[SHA256_HEX_SIZE];
    sha256_hex(bytes, hash);
    cc_buffer_printf(&self->content, "%s %s", hash, basename(self->file->path));
    if (self->index && !set_file_is_in_zip(self->file->path))
        index_summary_of_content(self->index, cc_buffer_text(&self->content), &self->summary,
                                 &self->trouble);
    if (follow_summary(self)) {
        note_file(self);
        cc_buffer_clear(&self->content);
        return false;
    }
    self->later_kind = zip_recognise(bytes) || cc_gds_recognise(bytes);
    self->summary = cJSON_CreateObject();
    self->skipped = cJSON_AddArrayToObject(self->summary, "skipped");
    cJSON_AddBoolToObject(self->summary, "later_kind", self->later_kind);
    cJSON_AddArrayToObject(self->summary, "sets");
    return true;
}

static void count_warning(void *context, const char *path, int line, const char *message) {
    (void)path, (void)line, (void)message;
    ((file_sets *)context)->warnings++;
}

static void note_skipped(void *context, const char *path, const char *why, bool faulty) {
    file_sets *self = context;
    cJSON *skipped = json_append_object(self->skipped);
    cJSON_AddStringToObject(skipped, "member", path + strlen(self->file->path));
    cJSON_AddStringToObject(skipped, "why", why);
    cJSON_AddBoolToObject(skipped, "faulty", faulty);
    self->warnings = 0;
}

static void log_faults(const char *path, const cc_cave_set *caves, int warnings) {
    for (int i = 0; i < caves->cave_count; i++)
        if (!caves->caves[i].playable)
            log_info("cave %d of %s is not playable: %s", i + 1, path, caves->caves[i].reason);
    if (warnings)
        log_info("%s has %d warning%s; see `cavecast check`", path, warnings,
                 warnings == 1 ? "" : "s");
}

static void move_to_index(file_sets *self, catalog_set *set, const char *member, cc_span source) {
    int64_t edition = 0;
    if (!self->index || !source.size ||
        index_add_set(self->index, set, source, &edition, &self->trouble)) {
        cc_buffer_clear(&self->content);
        return;
    }
    set->edition = edition;
    cc_cave_set_destroy(set->caves);
    set->caves = NULL;
    cJSON *entry = json_append_object(cJSON_GetObjectItem(self->summary, "sets"));
    cJSON_AddStringToObject(entry, "member", member);
    cJSON_AddNumberToObject(entry, "edition", (double)edition);
    cJSON_AddItemToObject(entry, "outline", catalog_set_write_outline(set));
}

static void take(void *context, const char *path, cc_cave_set *caves, cc_span source) {
    file_sets *self = context;
    const char *member = path + strlen(self->file->path);
    log_faults(path, caves, self->warnings);
    self->warnings = 0;
    catalog_set *set = catalog_set_create(caves);
    if (add_set(self, set, member)) {
        move_to_index(self, set, member, source);
    } else {
        note_skipped(self, path, "out of memory", true);
        cc_buffer_clear(&self->content);
    }
}

/* `content` is emptied when there is no summary to add: it is known, or it is not the whole. */
void file_sets_read(file_sets *self) {
    const listed_file *file = self->file;
    set_visitor visitor = {count_warning, take, note_skipped, self, needs_parsing, self->stopping};
    cc_error err;
    if (set_file_visit(file->path, &visitor, &err)) {
        self->list->skipped[file->root]++;
        file_list_note_unreadable(self->list, file->path);
        log_warn("skipped a cave file: %s", err.message);
    } else if (self->index && self->content.size && !self->content.failed &&
               !index_add_content(self->index, cc_buffer_text(&self->content), self->summary,
                                  &self->trouble)) {
        note_file(self);
    }
}

void file_sets_report_skipped(const file_sets *self) {
    cc_buffer path = {0};
    const cJSON *each;
    cJSON_ArrayForEach(each, self->skipped) {
        cc_buffer_clear(&path);
        cc_buffer_printf(&path, "%s%s", self->file->path, json_text(each, "member"));
        file_list_skip(self->list, self->file->root, cc_buffer_text(&path), json_text(each, "why"),
                       cJSON_IsTrue(cJSON_GetObjectItem(each, "faulty")));
    }
    cc_buffer_free(&path);
}
