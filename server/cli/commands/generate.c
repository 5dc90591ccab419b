#include <inttypes.h>
#include <stdio.h>

#include "core/cave/write.h"
#include "core/generator/generator.h"
#include "server/base/secret.h"
#include "server/cli/cli.h"

static const cli_flag FLAGS[] = {
    {.name = "seed",
     .value = "S",
     .help = "the same seed gives the same caves (default: random)",
     .max = UINT32_MAX},
    {.name = "count", .value = "N", .help = "how many caves (default 1)", .min = 1, .max = 1000},
    {.name = "difficulty",
     .value = "D",
     .help = "1 to 5 (default: rising through the set)",
     .min = 1,
     .max = CC_MAX_DIFFICULTY},
    {0},
};

static cc_status fill_set(const cli_args *args, cc_cave_set *set, cc_error *err) {
    int64_t seed = cli_number(args, "seed", secret_seed());
    int count = (int)cli_number(args, "count", 1);
    char name[64];
    snprintf(name, sizeof name, "Generated from seed %" PRId64, seed);
    cc_status status = cc_text_replace(&set->name, name, err);
    for (int i = 0; i < count && !status; i++) {
        int rising = 1 + i * CC_MAX_DIFFICULTY / count;
        /* The low bits count up, which takes the set through every style in turn. */
        cc_cave_order order = {.seed = (uint64_t)seed * 1009 + (uint64_t)i,
                               .difficulty = (int)cli_number(args, "difficulty", rising)};
        cc_cave cave;
        status = cc_generate_cave(&order, &cave, err);
        if (status)
            break;
        fprintf(stderr, "%d of %d: %s\n", i + 1, count, cave.name);
        status = cc_cave_set_add(set, &cave, err);
    }
    return status;
}

static int run(const cli_args *args) {
    cc_error err;
    cc_cave_set *set;
    cc_buffer text = {0};
    cc_status status = cc_cave_set_create(&set, &err);
    if (!status)
        status = fill_set(args, set, &err);
    if (!status)
        status = cc_cave_set_write(set, true, &text, &err);
    if (!status)
        fputs(cc_buffer_text(&text), stdout);
    cc_buffer_free(&text);
    cc_cave_set_destroy(set);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

const cli_command generate_command = {
    .name = "generate",
    .summary = "Print a set of new caves, each with a winning replay",
    .flags = FLAGS,
    .run = run,
};
