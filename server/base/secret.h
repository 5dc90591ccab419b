/* Randomness that players cannot predict, and hashes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/buffer.h"

enum { SHA256_HEX_SIZE = 65 };

uint32_t secret_seed(void);
/* Fills `out` with `size` - 1 lower-case letters and digits, five random bits each, and a NUL. */
void secret_id(char *out, size_t size);
void sha256_hex(cc_span bytes, char out[SHA256_HEX_SIZE]);
/* Takes the same time wherever they differ. */
bool sha256_equal(const char a[SHA256_HEX_SIZE], const char b[SHA256_HEX_SIZE]);

/* Enough of a token to identify its player, and of no use in its place. */
typedef struct {
    char hash[SHA256_HEX_SIZE];
    bool was_issued; /* to a device that signed in */
} token_digest;
