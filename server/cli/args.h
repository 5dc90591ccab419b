/* Checks a command line against a command's description. */
#pragma once

#include "server/cli/cli.h"

/* `argv` starts after the command's name and must outlive the result. */
cc_status cli_args_create(const cli_command *command, int argc, char **argv, cli_args **out,
                          cc_error *err);
void cli_args_destroy(cli_args *args);
