#include "server/cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/cli/args.h"

#define COMMAND(name) extern const cli_command name##_command;
#include "command_list.inc"
#undef COMMAND

static const cli_command *const COMMANDS[] = {
#define COMMAND(name) &name##_command,
#include "command_list.inc"
#undef COMMAND
    NULL,
};

int cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cavecast: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return CLI_FAILED;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void print_overview(FILE *to) {
    fputs("Usage: cavecast COMMAND [flags]\n\nCommands:\n", to);
    for (const cli_command *const *command = COMMANDS; *command; command++)
        fprintf(to, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\nSee `cavecast COMMAND --help` for its flags, and `cavecast --version`.\n", to);
}

static void print_help(const cli_command *command) {
    printf("Usage: cavecast %s%s%s%s\n\n%s\n", command->name, command->operands ? " " : "",
           command->operands ? command->operands : "", command->flags ? " [flags]" : "",
           command->summary);
    if (command->flags)
        puts("\nFlags:");
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++) {
        char usage[64];
        snprintf(usage, sizeof usage, "--%s %s", flag->name, flag->value ? flag->value : "");
        printf("  %-32s %s\n", usage, flag->help);
    }
}

static int run_command(const cli_command *command, int argc, char **argv) {
    for (int i = 0; i < argc; i++) {
        if (asks_for_help(argv[i])) {
            print_help(command);
            return CLI_OK;
        }
    }
    cli_args *args;
    cc_error err;
    if (cli_args_create(command, argc, argv, &args, &err)) {
        cli_fail("%s (see `cavecast %s --help`)", err.message, command->name);
        return CLI_USAGE;
    }
    int status = command->run(args);
    cli_args_destroy(args);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail("could not write to standard output");
    return status;
}

int cli_main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return CLI_USAGE;
    }
    if (asks_for_help(argv[1])) {
        print_overview(stdout);
        return CLI_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("cavecast " CAVECAST_VERSION);
        return CLI_OK;
    }
    for (const cli_command *const *command = COMMANDS; *command; command++)
        if (strcmp((*command)->name, argv[1]) == 0)
            return run_command(*command, argc - 2, argv + 2);
    cli_fail("unknown command \"%s\" (see `cavecast --help`)", argv[1]);
    return CLI_USAGE;
}
