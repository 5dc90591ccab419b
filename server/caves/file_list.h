/* The cave files under the host's paths, in the order that gives new sets their ids. It blocks. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"

typedef struct {
    char *path;
    const char *below; /* the end of `path`: below the host's folder, or else the file's name */
    int root;          /* which of the host's paths it is under */
    bool named;        /* it is that path itself */
    bool later_name;   /* release 1.0 passed over files with such a name */
    int64_t weight;    /* the bytes of BDCFF that take about as long to read */
    char stamp[80];    /* changes with the file; empty if that cannot be relied on */
} listed_file;

typedef struct {
    listed_file *files;
    int count;
    int *skipped;         /* a count for each of the host's paths */
    cc_buffer unreadable; /* paths, each followed by a NUL */
} file_list;

/* Fails for the first path that does not exist. */
cc_status file_list_check(const char *const *paths, int count, cc_error *err);
/* What is passed over is logged. Free *out even on failure. */
cc_status file_list_make(const char *const *paths, int count, file_list *out, cc_error *err);
void file_list_free(file_list *self);

/* Counts and logs a file or a zip's member. `faulty` if it was meant to be a set. */
void file_list_skip(file_list *self, int root, const char *path, const char *why, bool faulty);
/* Records that a file, zip or folder is there but could not be read. */
void file_list_note_unreadable(file_list *self, const char *path);
/* Whether that, or the folder or zip that it is in, has been recorded. `list` is a file_list. */
bool file_list_was_unreadable(const void *list, const char *path);
