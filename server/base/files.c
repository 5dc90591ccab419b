#include "server/base/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static cc_status io_failure(const char *path, int code, cc_error *err) {
    return cc_fail(err, code == ENOENT ? CC_NOT_FOUND : CC_IO, "%s: %s", path, strerror(code));
}

cc_status file_read(const char *path, size_t limit_bytes, cc_buffer *out, cc_error *err) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return io_failure(path, errno, err);
    cc_status status = CC_OK;
    uint8_t chunk[16384];
    for (size_t total = 0; !status && !feof(file);) {
        size_t size = fread(chunk, 1, sizeof chunk, file);
        total += size;
        if (ferror(file)) {
            status = io_failure(path, errno, err);
        } else if (total > limit_bytes) {
            status =
                cc_fail(err, CC_LIMIT, "%s: larger than the limit of %zu bytes", path, limit_bytes);
        } else {
            cc_buffer_append(out, chunk, size);
        }
    }
    fclose(file);
    return !status && out->failed ? cc_out_of_memory(err) : status;
}

/* Closes the file. Returns 0 or an errno. */
static int write_and_close(FILE *file, cc_span bytes, bool durable) {
    bool written = fwrite(bytes.bytes, 1, bytes.size, file) == bytes.size && fflush(file) == 0 &&
                   (!durable || fsync(fileno(file)) == 0);
    int code = written ? 0 : errno;
    return fclose(file) == 0 || code ? code : errno;
}

/* Writes beside `path`, then renames. `old` is the file being replaced, or NULL. */
static int replace(const char *path, const struct stat *old, cc_span bytes) {
    char *draft;
    if (asprintf(&draft, "%s.%d.tmp", path, (int)getpid()) < 0)
        return ENOMEM;
    FILE *file = fopen(draft, "wbx");
    int code = file ? write_and_close(file, bytes, true) : errno;
    if (!code && old && chmod(draft, old->st_mode & ACCESSPERMS) != 0)
        code = errno;
    if (!code && rename(draft, path) != 0)
        code = errno;
    if (code && file)
        unlink(draft);
    free(draft);
    return code;
}

cc_status file_write(const char *path, cc_span bytes, cc_error *err) {
    struct stat old;
    int code;
    if (stat(path, &old) != 0) {
        code = replace(path, NULL, bytes);
    } else if (S_ISREG(old.st_mode)) {
        /* Resolved, so that a link stays a link. */
        char *target = realpath(path, NULL);
        code = target && access(target, W_OK) == 0 ? replace(target, &old, bytes) : errno;
        free(target);
    } else {
        /* A pipe or device is written to, never replaced. */
        FILE *file = fopen(path, "wb");
        code = file ? write_and_close(file, bytes, false) : errno;
    }
    return code ? io_failure(path, code, err) : CC_OK;
}
