#include <limits.h>
#include <stdio.h>

#include "server/base/files.h"
#include "server/base/json.h"
#include "server/cli/cli.h"

static int print_json(const cc_cave_set *set) {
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

static int check_file(const char *path, bool as_json) {
    cc_warnings warnings = file_warning_printer(path);
    cc_cave_set *set;
    cc_error err;
    if (file_load_cave_set(path, &warnings, &set, &err))
        return cli_fail("%s", err.message);
    int result = as_json ? print_json(set) : print_list(path, set);
    cc_cave_set_destroy(set);
    /* Keeps each file's report next to its warnings when both go to one place. */
    return fflush(stdout) == 0 ? result : cli_fail("could not write the report");
}

static int run(const cli_args *args) {
    int result = CLI_OK;
    for (int i = 0; cli_operand(args, i); i++) {
        if (check_file(cli_operand(args, i), cli_has(args, "json")))
            result = CLI_FAILED;
    }
    return result;
}

static const cli_flag FLAGS[] = {
    {.name = "json", .help = "print one line of JSON for each file"},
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
