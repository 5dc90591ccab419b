/* Cave sets in files. A file holds one set, or is a zip of them, and a path may go on into a zip:
 * "all.zip/fans/mine.gds". These block, and their messages start with the path. */
#pragma once

#include <stdatomic.h>

#include "core/cave/set.h"
#include "server/caves/zip.h"

/* The one set at `path`. A zip of several is refused, with a message on how to name one. */
cc_status file_load_cave_set(const char *path, const cc_warnings *warnings, cc_cave_set **out,
                             cc_error *err);
/* Warnings that go to standard error as "PATH:LINE: warning: MESSAGE". Borrows `path`. */
cc_warnings file_warning_printer(const char *path);

typedef struct {
    void (*warn)(void *context, const char *path, int line, const char *message);
    /* Takes over `set`. `source` is what it was read from; empty if the path named a member. */
    void (*take)(void *context, const char *path, cc_cave_set *set, cc_span source);
    /* A member of a zip that is not loaded; `faulty` if it was meant to be a set. */
    void (*skip)(void *context, const char *path, const char *why, bool faulty);
    void *context;
    /* Both may be NULL. The first sees the whole file, and false ends the visit there. */
    bool (*wants)(void *context, cc_span bytes);
    const atomic_bool *stopping;
} set_visitor;

/* Every set at `path`, in name order. Fails for the file as a whole, perhaps after some sets. */
cc_status set_file_visit(const char *path, const set_visitor *visitor, cc_error *err);
/* Whether `path` goes on past a file, as the path of a zip's member does. */
bool set_file_is_in_zip(const char *path);

/* In any letter case. `extension` has its dot. */
bool set_file_has_extension(const char *name, const char *extension);
/* Why a folder's file of this name is passed over, or NULL if it is read. */
const char *set_file_why_skipped(const char *name);

/* As cc_cave_set_read, but a .gds set, which stores no name, takes that of its file. */
cc_status set_file_read(cc_span bytes, const char *file_name, const cc_warnings *warnings,
                        cc_cave_set **out, cc_error *err);
/* The set in one member of a zip, if it unpacks to at most `limit_bytes`. */
cc_status set_file_read_member(cc_span zip, const char *name, size_t limit_bytes,
                               const cc_warnings *warnings, cc_cave_set **out, cc_error *err);
/* The members of a zip that are named as sets, without their bytes. Fails if there is none. Free
 * *out even on failure. */
cc_status set_file_list_members(cc_span zip, zip_contents *out, cc_error *err);
