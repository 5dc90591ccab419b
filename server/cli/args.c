#include "server/cli/args.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/number.h"

typedef struct {
    const cli_flag *flag; /* NULL for an operand */
    const char *value;
} argument;

struct cli_args {
    int count;
    argument items[];
};

static const cli_flag *find_flag(const cli_command *command, const char *name, size_t length) {
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        if (strlen(flag->name) == length && strncmp(flag->name, name, length) == 0)
            return flag;
    return NULL;
}

/* Takes `--flag`, `--flag value` or `--flag=value` at argv[*at]. */
static cc_status take_flag(const cli_command *command, int argc, char **argv, int *at,
                           argument *out, cc_error *err) {
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const cli_flag *flag = word[1] == '-' ? find_flag(command, word + 2, length - 2) : NULL;
    if (!flag)
        return cc_fail(err, CC_INVALID, "unknown flag %.*s", (int)length, word);
    const char *value = word[length] ? word + length + 1 : NULL;
    if (!flag->value && value)
        return cc_fail(err, CC_INVALID, "--%s takes no value", flag->name);
    if (flag->value && !value && *at + 1 == argc)
        return cc_fail(err, CC_INVALID, "--%s needs a value (%s)", flag->name, flag->value);
    if (!value)
        value = flag->value ? argv[++*at] : "";
    int64_t number;
    if (flag->max > flag->min && !number_parse(value, flag->min, flag->max, &number))
        return cc_fail(err, CC_INVALID,
                       "--%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                       flag->name, flag->min, flag->max, value);
    *out = (argument){flag, value};
    return CC_OK;
}

static cc_status check_complete(const cli_command *command, const cli_args *args, cc_error *err) {
    if (command->min_operands > 0 && !cli_operand(args, command->min_operands - 1))
        return cc_fail(err, CC_INVALID, "%s needs %s", command->name, command->operands);
    const char *extra = cli_operand(args, command->max_operands);
    if (extra)
        return cc_fail(err, CC_INVALID, "unexpected argument \"%s\"", extra);
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        if (flag->required && !cli_has(args, flag->name))
            return cc_fail(err, CC_INVALID, "%s needs --%s", command->name, flag->name);
    return CC_OK;
}

cc_status cli_args_create(const cli_command *command, int argc, char **argv, cli_args **out,
                          cc_error *err) {
    *out = NULL;
    cli_args *args = calloc(1, sizeof *args + (size_t)argc * sizeof(argument));
    if (!args)
        return cc_out_of_memory(err);
    cc_status status = CC_OK;
    for (int at = 0; at < argc && !status; at++) {
        argument *item = &args->items[args->count++];
        if (argv[at][0] == '-' && argv[at][1])
            status = take_flag(command, argc, argv, &at, item, err);
        else
            item->value = argv[at];
    }
    if (!status)
        status = check_complete(command, args, err);
    if (status)
        free(args);
    else
        *out = args;
    return status;
}

void cli_args_destroy(cli_args *args) {
    free(args);
}

const char *cli_operand(const cli_args *args, int index) {
    for (int i = 0; i < args->count; i++)
        if (!args->items[i].flag && index-- == 0)
            return args->items[i].value;
    return NULL;
}

static bool is_flag(const argument *item, const char *name) {
    return item->flag && strcmp(item->flag->name, name) == 0;
}

const char *cli_nth(const cli_args *args, const char *flag, int index) {
    for (int i = 0; i < args->count; i++)
        if (is_flag(&args->items[i], flag) && index-- == 0)
            return args->items[i].value;
    return NULL;
}

bool cli_has(const cli_args *args, const char *flag) {
    return cli_nth(args, flag, 0) != NULL;
}

const char *cli_text(const cli_args *args, const char *flag, const char *fallback) {
    for (int i = args->count - 1; i >= 0; i--)
        if (is_flag(&args->items[i], flag))
            return args->items[i].value;
    return fallback;
}

int64_t cli_number(const cli_args *args, const char *flag, int64_t fallback) {
    int64_t number;
    return number_parse(cli_text(args, flag, ""), INT64_MIN, INT64_MAX, &number) ? number
                                                                                 : fallback;
}
