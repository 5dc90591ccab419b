#include <stdio.h>

#include "server/cli/cli.h"
#include "server/store/store.h"

static const cli_flag FLAGS[] = {
    {.name = "data", .value = "DIR", .help = "the server's data folder (default ./data)"},
    {0},
};

static int run(const cli_args *args) {
    cc_error err;
    if (store_backup(cli_text(args, "data", "data"), cli_operand(args, 0), &err))
        return cli_fail("no backup was made: %s", err.message);
    printf("wrote %s\n", cli_operand(args, 0));
    return CLI_OK;
}

const cli_command backup_command = {
    .name = "backup",
    .summary = "Copy the database to a new file, even while the server runs",
    .operands = "OUT",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS,
    .run = run,
};
