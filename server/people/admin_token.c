#include "server/people/admin_token.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "server/base/files.h"
#include "server/base/log.h"
#include "server/base/text.h"

enum { NEW_TOKEN_LENGTH = 40, SHORTEST_TOKEN = 16, FILE_LIMIT_BYTES = 256 };

static cc_status create_if_missing(const char *path, cc_error *err) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno == EEXIST ? CC_OK : cc_fail(err, CC_IO, "%s: %m", path);
    char token[NEW_TOKEN_LENGTH + 1];
    secret_id(token, sizeof token);
    bool written = dprintf(file, "%s\n", token) == NEW_TOKEN_LENGTH + 1 && fsync(file) == 0;
    cc_status status = written ? CC_OK : cc_fail(err, CC_IO, "%s: %m", path);
    close(file);
    if (status)
        unlink(path);
    else
        log_info("made the admin token in %s", path);
    return status;
}

void admin_token_load(const char *data_dir, char hash[SHA256_HEX_SIZE]) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/admin-token", data_dir);
    cc_buffer text = {0};
    cc_error err;
    cc_status status = create_if_missing(path, &err);
    if (!status)
        status = file_read(path, FILE_LIMIT_BYTES, &text, &err);
    cc_span token = text_trim(cc_buffer_text(&text));
    if (!status && token.size < SHORTEST_TOKEN)
        status =
            cc_fail(&err, CC_INVALID, "%s is shorter than %d characters", path, SHORTEST_TOKEN);
    hash[0] = 0;
    if (status)
        log_warn("the admin routes are closed: %s", err.message);
    else
        sha256_hex(token, hash);
    cc_buffer_free(&text);
}
