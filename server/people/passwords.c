#include "server/people/passwords.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

_Static_assert(PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES, "a hash fits");

cc_status passwords_init(cc_error *err) {
    return sodium_init() < 0 ? cc_fail(err, CC_IO, "libsodium cannot start") : CC_OK;
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += ((uint8_t)*text & 0xC0) != 0x80;
    return count;
}

cc_status password_check_new(const char *password, const char *name, cc_error *err) {
    if (strlen(password) > PASSWORD_BYTE_LIMIT || !text_is_utf8(text_span(password)))
        return cc_fail(err, CC_INVALID, "a password must be at most %d bytes of UTF-8 text",
                       PASSWORD_BYTE_LIMIT);
    if (count_characters(password) < SHORTEST_PASSWORD)
        return cc_fail(err, CC_INVALID, "a password must have at least %d characters",
                       SHORTEST_PASSWORD);
    if (text_equal_folded(password, name))
        return cc_fail(err, CC_INVALID, "a password must not be your name");
    return CC_OK;
}

cc_status password_hash(const char *password, char hash[PASSWORD_HASH_SIZE], cc_error *err) {
    char *plain = text_normalise(password);
    bool made =
        plain && crypto_pwhash_argon2id_str(hash, plain, strlen(plain),
                                            crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                            crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) == 0;
    free(plain);
    return made ? CC_OK : cc_out_of_memory(err);
}

static bool has_memory_to_hash(void) {
    size_t size = crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory != MAP_FAILED && munmap(memory, size) == 0;
}

/* libsodium reports a lack of memory exactly as it does a wrong password, errno and all. */
cc_status password_verify(const char *password, const char *hash, cc_error *err) {
    if (strlen(password) > PASSWORD_BYTE_LIMIT || !text_is_utf8(text_span(password)))
        return CC_UNAUTHORISED;
    char whole_hash[PASSWORD_HASH_SIZE] = "", *plain = text_normalise(password);
    if (!plain)
        return cc_out_of_memory(err);
    text_copy(whole_hash, sizeof whole_hash, hash);
    bool matches = crypto_pwhash_argon2id_str_verify(whole_hash, plain, strlen(plain)) == 0;
    free(plain);
    if (matches)
        return CC_OK;
    return has_memory_to_hash() ? CC_UNAUTHORISED : cc_out_of_memory(err);
}

void recovery_code_create(char code[RECOVERY_CODE_SIZE]) {
    secret_id(code, RECOVERY_CODE_SIZE);
    for (int i = 4; i < RECOVERY_CODE_SIZE - 1; i += 5)
        code[i] = '-';
}

void recovery_code_hash(const char *typed, char hash[SHA256_HEX_SIZE]) {
    uint8_t plain[RECOVERY_CODE_SIZE];
    size_t size = 0;
    for (const uint8_t *at = (const uint8_t *)typed; *at && size < sizeof plain; at++)
        if (isalnum(*at))
            plain[size++] = (uint8_t)tolower(*at);
    sha256_hex((cc_span){plain, size}, hash);
}
