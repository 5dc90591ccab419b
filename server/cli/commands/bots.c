#include <stdio.h>
#include <string.h>

#include "core/cave/limits.h"
#include "core/cave/settings.h"
#include "server/base/files.h"
#include "server/base/text.h"
#include "server/cli/bots/modes.h"
#include "server/cli/cli.h"

enum { TOKEN_FILE_BYTES = 4096 };

static const cli_flag FLAGS[] = {
    {.name = "url", .value = "URL", .help = "the server, as http://HOST:PORT", .required = true},
    {.name = "mode", .value = "MODE", .help = "what to play, such as race", .required = true},
    {.name = "players",
     .value = "N",
     .help = "bots in a room (default: the fewest the mode allows)",
     .min = 1,
     .max = 100000},
    {.name = "set", .value = "NAME", .help = "a cave set's id or name (default: the mode's own)"},
    {.name = "cave", .value = "K", .help = "the cave's number", .min = 1, .max = CC_MAX_CAVES},
    {.name = "level", .value = "L", .help = "difficulty (default 1)", .min = 1, .max = CC_LEVELS},
    {.name = "strength", .value = "S", .help = "easy, medium or hard (default hard)"},
    {.name = "room", .value = "ID", .help = "join this room and open none"},
    {.name = "rooms", .value = "N", .help = "rooms at one time (default 1)", .min = 1, .max = 2000},
    {.name = "seconds",
     .value = "S",
     .help = "keep opening rooms for this long, then leave",
     .min = 1,
     .max = 86400},
    {.name = "admin-token-file", .value = "FILE", .help = "for modes that need the admin token"},
    {0},
};

static cc_status find_mode(const char *name, const bots_mode **out, cc_error *err) {
    cc_buffer names = {0};
    for (size_t i = 0; (*out = bots_mode_at(i)) && strcmp((*out)->name, name) != 0; i++)
        cc_buffer_printf(&names, "%s%s", i ? ", " : "", (*out)->name);
    cc_status status =
        *out ? CC_OK : cc_fail(err, CC_INVALID, "--mode must be one of %s", cc_buffer_text(&names));
    cc_buffer_free(&names);
    return status;
}

static cc_status read_options(const cli_args *args, bots_options *options, cc_error *err) {
    static const char *const FOR_NEW_ROOMS[] = {"set", "cave", "level", "rooms", "seconds"};
    const bots_mode *mode;
    if (find_mode(cli_text(args, "mode", ""), &mode, err))
        return CC_INVALID;
    const char *room = cli_text(args, "room", NULL);
    int fewest = room ? 1 : mode->min_players;
    *options = (bots_options){.url = cli_text(args, "url", ""),
                              .mode = mode,
                              .players = (int)cli_number(args, "players", fewest),
                              .set = cli_text(args, "set", NULL),
                              .cave = (int)cli_number(args, "cave", 0),
                              .level = (int)cli_number(args, "level", 0),
                              .room = room,
                              .rooms = (int)cli_number(args, "rooms", 1),
                              .seconds = (int)cli_number(args, "seconds", 0)};
    if (options->players < fewest || options->players > mode->max_players)
        return cc_fail(err, CC_INVALID, "--players must be from %d to %d for %s", fewest,
                       mode->max_players, mode->name);
    if (!cc_bot_strength_parse(cli_text(args, "strength", "hard"), &options->strength))
        return cc_fail(err, CC_INVALID, "--strength must be easy, medium or hard");
    for (size_t i = 0; room && i < CC_COUNT_OF(FOR_NEW_ROOMS); i++)
        if (cli_has(args, FOR_NEW_ROOMS[i]))
            return cc_fail(err, CC_INVALID, "--%s does not go with --room", FOR_NEW_ROOMS[i]);
    if (mode->needs_admin_token && !cli_has(args, "admin-token-file"))
        return cc_fail(err, CC_INVALID, "%s needs --admin-token-file", mode->name);
    return CC_OK;
}

static cc_status read_token(const char *path, cc_buffer *token, cc_error *err) {
    cc_buffer file = {0};
    cc_status status = file_read(path, TOKEN_FILE_BYTES, &file, err);
    cc_span line = text_trim(cc_buffer_text(&file));
    cc_buffer_append(token, line.bytes, line.size);
    cc_buffer_free(&file);
    return status;
}

static int run(const cli_args *args) {
    bots_options options;
    cc_error err;
    if (read_options(args, &options, &err)) {
        cli_fail("%s", err.message);
        return CLI_USAGE;
    }
    cc_buffer token = {0};
    cc_status status = CC_OK;
    if (cli_has(args, "admin-token-file")) {
        status = read_token(cli_text(args, "admin-token-file", ""), &token, &err);
        options.admin_token = cc_buffer_text(&token);
    }
    if (!status)
        status = bots_run_to_end(&options, &err);
    cc_buffer_free(&token);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

const cli_command bots_command = {
    .name = "bots",
    .summary = "Let bots open a room on a server and play it to its end",
    .flags = FLAGS,
    .run = run,
};
