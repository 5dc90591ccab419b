/* The command line. Each file in commands/ describes one command and its flags as data. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/status.h"

enum { CLI_OK, CLI_FAILED, CLI_USAGE };

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* its placeholder in the help; NULL for a switch */
    const char *help;
    int64_t min, max; /* if max > min, the value must be a whole number in this range */
    bool required;
} cli_flag;

typedef struct cli_args cli_args;

typedef struct {
    const char *name, *summary;
    const char *operands; /* as shown in the help, such as "FILE..." */
    int min_operands, max_operands;
    const cli_flag *flags; /* ends with a zeroed row; may be NULL */
    int (*run)(const cli_args *args);
} cli_command;

int cli_main(int argc, char **argv);

/* NULL past the last one. */
const char *cli_operand(const cli_args *args, int index);
bool cli_has(const cli_args *args, const char *flag);
/* When a flag is repeated, the last one counts. */
const char *cli_text(const cli_args *args, const char *flag, const char *fallback);
int64_t cli_number(const cli_args *args, const char *flag, int64_t fallback);
/* Each value of a repeatable flag; NULL past the last one. */
const char *cli_nth(const cli_args *args, const char *flag, int index);

/* Prints "cavecast: MESSAGE" on standard error and returns CLI_FAILED. */
int cli_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
