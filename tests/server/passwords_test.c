#include "server/people/passwords.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/support/test.h"

static rlim_t mapped_bytes(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtoull(line, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static void a_lack_of_memory_is_not_a_wrong_password(void **state) {
    (void)state;
    char hash[PASSWORD_HASH_SIZE];
    assert_ok(passwords_init(NULL));
    assert_ok(password_hash("deep seam", hash, NULL));

    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_AS, &usual), 0);
    struct rlimit tight = {mapped_bytes() + (32 << 20), usual.rlim_max};
    assert_int_equal(setrlimit(RLIMIT_AS, &tight), 0);
    cc_status starved = password_verify("deep seam", hash, NULL);
    assert_int_equal(setrlimit(RLIMIT_AS, &usual), 0);

    assert_int_equal(starved, CC_NO_MEMORY);
    assert_ok(password_verify("deep seam", hash, NULL));
    assert_int_equal(password_verify("deep seal", hash, NULL), CC_UNAUTHORISED);
    assert_int_equal(password_verify("\xff", hash, NULL), CC_UNAUTHORISED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lack_of_memory_is_not_a_wrong_password),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
