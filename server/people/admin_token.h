/* The secret behind the admin routes. */
#pragma once

#include "server/base/secret.h"

/* Hashes the token in DATA_DIR/admin-token, which is made first if there is none. If that cannot be
 * done, it logs why and leaves `hash` empty, which no token matches. */
void admin_token_load(const char *data_dir, char hash[SHA256_HEX_SIZE]);
