#include "server/base/secret.h"

#include <sodium.h>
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

/* libsodium's, as OpenSSL's first hash loads 2 MB that a server without TLS never needs. */
void sha256_hex(cc_span bytes, char out[SHA256_HEX_SIZE]) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, bytes.bytes, bytes.size);
    sodium_bin2hex(out, SHA256_HEX_SIZE, digest, sizeof digest);
}

bool sha256_equal(const char a[SHA256_HEX_SIZE], const char b[SHA256_HEX_SIZE]) {
    return sodium_memcmp(a, b, SHA256_HEX_SIZE) == 0;
}
