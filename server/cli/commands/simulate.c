#include <cjson/cJSON.h>
#include <stdio.h>
#include <string.h>

#include "core/cave/limits.h"
#include "core/rules/sim.h"
#include "core/rules/trace.h"
#include "server/caves/set_file.h"
#include "server/cli/cli.h"

static void add_map(cJSON *line, const cc_sim *sim, bool codes) {
    const cc_scene *scene = cc_sim_scene(sim);
    const uint8_t *element = cc_sim_elements(sim);
    size_t cell_size = codes ? 2 : 1;
    cJSON *map = cJSON_AddArrayToObject(line, "map");
    char row[2 * CC_MAX_SIDE + 1] = "";
    for (int y = 0; y < scene->height; y++) {
        for (int x = 0; x < scene->width; x++)
            memcpy(row + x * cell_size, cc_trace_code(*element++), cell_size);
        cJSON_AddItemToArray(map, cJSON_CreateString(row));
    }
}

static cc_status print_tick(const cc_sim *sim, bool codes, cc_error *err) {
    const cc_scene *scene = cc_sim_scene(sim);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "tick", scene->tick);
    cJSON_AddNumberToObject(line, "score", cc_player_counter_of(scene, 0, CC_PLAYER_SCORE));
    cJSON_AddNumberToObject(line, "diamonds", scene->counters[CC_COUNTER_DIAMONDS]);
    cJSON_AddNumberToObject(line, "time_ms", cc_sim_time_left_ms(sim));
    cJSON_AddStringToObject(line, "state", cc_cave_state_name(cc_sim_state(sim)));
    add_map(line, sim, codes);
    char *text = cJSON_PrintUnformatted(line);
    cJSON_Delete(line);
    if (!text)
        return cc_out_of_memory(err);
    bool written = puts(text) >= 0;
    cJSON_free(text);
    return written ? CC_OK : cc_fail(err, CC_IO, "cannot write to standard output");
}

static cc_status play(cc_sim *sim, const cc_moves *moves, bool trace, bool codes, cc_error *err) {
    cc_moves_cursor cursor = {0};
    cc_input input;
    while (!cc_sim_over(sim) && cc_moves_next(moves, &cursor, &input)) {
        cc_status status = trace ? print_tick(sim, codes, err) : CC_OK;
        if (status)
            return status;
        cc_sim_step(sim, &input);
    }
    return print_tick(sim, codes, err);
}

static int run(const cli_args *args) {
    const char *path = cli_operand(args, 0);
    int number = cli_number(args, "cave", 1);
    cc_cave_set *set = NULL;
    cc_sim *sim = NULL;
    cc_moves moves = {0};
    cc_error err;

    cc_status status = cc_moves_parse(&moves, cli_text(args, "moves", ""), &err);
    if (!status)
        status = file_load_cave_set(path, NULL, &set, &err);
    if (!status && number > set->cave_count)
        status = cc_fail(&err, CC_NOT_FOUND, "%s has no cave %d: it holds %d", path, number,
                         set->cave_count);
    if (!status)
        status = cc_sim_create(&set->caves[number - 1], cli_number(args, "level", 1),
                               cli_number(args, "seed", 0), 1, &sim, &err);
    if (!status)
        status = play(sim, &moves, cli_has(args, "trace"), cli_has(args, "cells"), &err);

    cc_sim_destroy(sim);
    cc_cave_set_destroy(set);
    cc_moves_free(&moves);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

static const cli_flag FLAGS[] = {
    {"cave", "N", "which cave of the set (default 1)", .min = 1, .max = CC_MAX_CAVES},
    {"level", "L", "the difficulty (default 1)", .min = 1, .max = CC_LEVELS},
    {"seed", "S", "seeds the cave's randomness (default 0)", .min = 0, .max = UINT32_MAX},
    {"moves", "STRING", .help = "the inputs as BDCFF movements, such as \".22 r7 D\""},
    {"trace", .help = "print every tick, not only the last"},
    {"cells", .help = "print two characters a cell, which tell every element apart"},
    {0},
};

const cli_command simulate_command = {
    .name = "simulate",
    .summary = "Play given moves in a cave and print the outcome as JSON",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS,
    .run = run,
};
