#include "server/base/secret.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "server/base/log.h"

static void fill_randomly(void *bytes, size_t size) {
    int failure = uv_random(NULL, NULL, bytes, size, 0, NULL);
    if (failure) { /* carrying on would hand out guessable ids */
        log_error("the system gives no random bytes: %s", uv_strerror(failure));
        abort();
    }
}

uint32_t secret_seed(void) {
    uint32_t seed;
    fill_randomly(&seed, sizeof seed);
    return seed;
}

void secret_id(char *out, size_t size) {
    static const char ALPHABET[] = "abcdefghijkmnpqrstuvwxyz23456789"; /* no l, o, 0 or 1 */
    fill_randomly(out, size - 1);
    for (size_t i = 0; i + 1 < size; i++)
        out[i] = ALPHABET[(unsigned char)out[i] % 32];
    out[size - 1] = 0;
}

void sha256_hex(cc_span bytes, char out[SHA256_HEX_SIZE]) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256(bytes.bytes, bytes.size, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(out + 2 * i, 3, "%02x", digest[i]);
}

bool sha256_equal(const char a[SHA256_HEX_SIZE], const char b[SHA256_HEX_SIZE]) {
    return CRYPTO_memcmp(a, b, SHA256_HEX_SIZE) == 0;
}
