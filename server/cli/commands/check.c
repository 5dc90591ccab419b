#include <limits.h>
#include <stdio.h>

#include "server/base/json.h"
#include "server/caves/set_file.h"
#include "server/cli/cli.h"

static int print_json(const char *path, const cc_cave_set *set) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "name", set->name);
    cJSON *caves = cJSON_AddArrayToObject(root, "caves");
    for (int i = 0; i < set->cave_count; i++) {
        const cc_cave *cave = &set->caves[i];
        cJSON *item = json_append_object(caves);
        cJSON_AddNumberToObject(item, "number", i + 1);
        cJSON_AddStringToObject(item, "name", cave->name);
        cJSON_AddBoolToObject(item, "playable", cave->playable);
        json_add_optional(item, "reason", cave->reason);
    }
    if (set_file_is_in_zip(path))
        cJSON_AddStringToObject(root, "path", path);
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    if (!text)
        return cli_fail("out of memory");
    puts(text);
    cJSON_free(text);
    return CLI_OK;
}

static int print_list(const char *path, const cc_cave_set *set) {
    int playable = 0;
    for (int i = 0; i < set->cave_count; i++)
        playable += set->caves[i].playable;
    if (*set->name && set_file_is_in_zip(path))
        printf("%s\n", path);
    printf("%s: %d of %d caves playable\n", *set->name ? set->name : path, playable,
           set->cave_count);
    for (int i = 0; i < set->cave_count; i++) {
        const cc_cave *cave = &set->caves[i];
        printf("%4d  %s", i + 1, *cave->name ? cave->name : "(no name)");
        if (!cave->playable)
            printf(" - not playable: %s", cave->reason);
        putchar('\n');
    }
    return CLI_OK;
}

typedef struct {
    bool as_json, failed;
} checker;

static void print_warning(void *context, const char *path, int line, const char *message) {
    (void)context;
    cc_warnings printer = file_warning_printer(path);
    printer.warn(printer.context, line, message);
}

static void print_set(void *context, const char *path, cc_cave_set *set, cc_span source) {
    checker *self = context;
    (void)source;
    int result = self->as_json ? print_json(path, set) : print_list(path, set);
    cc_cave_set_destroy(set);
    /* Keeps each file's report next to its warnings when both go to one place. */
    if (fflush(stdout) != 0)
        result = cli_fail("could not write the report");
    self->failed |= result != CLI_OK;
}

static void print_skipped(void *context, const char *path, const char *why, bool faulty) {
    checker *self = context;
    if (faulty)
        cli_fail("%s: %s", path, why);
    else
        fprintf(stderr, "%s: skipped, as %s\n", path, why);
    self->failed |= faulty;
}

static int run(const cli_args *args) {
    checker self = {.as_json = cli_has(args, "json")};
    set_visitor visitor = {
        .warn = print_warning, .take = print_set, .skip = print_skipped, .context = &self};
    for (int i = 0; cli_operand(args, i); i++) {
        cc_error err;
        if (set_file_visit(cli_operand(args, i), &visitor, &err) == CC_OK)
            continue;
        cli_fail("%s", err.message);
        self.failed = true;
    }
    return self.failed ? CLI_FAILED : CLI_OK;
}

static const cli_flag FLAGS[] = {
    {.name = "json", .help = "print one line of JSON for each set"},
    {0},
};

const cli_command check_command = {
    .name = "check",
    .summary = "List the caves in a file, and warn of anything that had to be ignored",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .flags = FLAGS,
    .run = run,
};
