/* Passwords and recovery codes, and their hashes. */
#pragma once

#include "server/base/player.h"

enum {
    SHORTEST_PASSWORD = 8, /* in characters */
    PASSWORD_BYTE_LIMIT = 1024,
    PASSWORD_HASH_SIZE = 128,
    RECOVERY_CODE_SIZE = 25,
};

/* Before any of the others. */
cc_status passwords_init(cc_error *err);

/* Whether it will do as a new password for someone of this name. */
cc_status password_check_new(const char *password, const char *name, cc_error *err);
/* These two are Argon2id: each takes 64 MiB, and too long for the loop. A password is the same
 * however a keyboard composes its accents. */
cc_status password_hash(const char *password, char hash[PASSWORD_HASH_SIZE], cc_error *err);
/* CC_UNAUTHORISED, with no message, if it is not the password of that hash. */
cc_status password_verify(const char *password, const char *hash, cc_error *err);

/* Five groups of four letters and digits: 100 random bits, so a fast hash is enough. */
void recovery_code_create(char code[RECOVERY_CODE_SIZE]);
/* Whatever its letter case, and whatever was typed between its groups. */
void recovery_code_hash(const char *typed, char hash[SHA256_HEX_SIZE]);
