#include "server/cli/verify/verify.h"

#include <stdio.h>

#include "server/base/files.h"
#include "server/cli/cli.h"

static void print_failure(void *context, const char *which, const char *why) {
    const char *const *path = context;
    printf("%s: %s: %s\n", *path, which, why);
}

static void print_summary(const char *path, const verify_tally *tally) {
    printf("%s: %d verified, %d failed", path, tally->passed, tally->failed);
    if (tally->skipped)
        printf(", %d skipped for stating no result", tally->skipped);
    if (tally->unfinished)
        printf("; the tournament is unfinished, so these are not its final standings");
    putchar('\n');
}

/* True if the file could be read and none of its replays is wrong. */
static bool verify_file(const char *path, int *passed) {
    verify_tally tally = {.on_failure = print_failure, .context = &path};
    cc_buffer bytes = {0};
    cc_error err;
    bool sound = false;
    if (file_read(path, VERIFY_MAX_FILE_BYTES, &bytes, &err)) {
        cli_fail("%s", err.message);
    } else if (verify_bytes(cc_buffer_span(&bytes), &tally, &err)) {
        cli_fail("%s: %s", path, err.message);
    } else {
        print_summary(path, &tally);
        sound = tally.failed == 0;
    }
    cc_buffer_free(&bytes);
    *passed += tally.passed;
    return sound;
}

static int run(const cli_args *args) {
    int passed = 0;
    bool sound = true;
    for (int i = 0; cli_operand(args, i); i++)
        sound &= verify_file(cli_operand(args, i), &passed);
    if (sound && passed == 0)
        return cli_fail("there are no replays to verify");
    return sound ? CLI_OK : CLI_FAILED;
}

const cli_command verify_command = {
    .name = "verify",
    .summary = "Check the replays in cave sets, match files and tournament archives",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT32_MAX,
    .run = run,
};
