#include "server/replay/import.h"

#include <inttypes.h>
#include <string.h>

#include "core/rules/cave_replay.h"

int64_t replay_import_work(const cc_cave *cave, const cc_cave_replay *replay) {
    return (int64_t)replay->moves.ticks * cave->width * cave->height;
}

/* A text that is too long is cut, and one that cannot be shown is left out: neither spoils the run.
 * `text` may be NULL, and `out` holds TEXT_SIZE(max_letters). */
static void take_text(const char *text, int max_letters, char *out) {
    char line[TEXT_SIZE(IMPORT_COMMENT_LIMIT)];
    text_copy(line, TEXT_SIZE((size_t)max_letters), text ? text : "");
    for (char *each = line; (each = strpbrk(each, "\r\n\t"));)
        *each = ' ';
    if (text_take_line(line, max_letters, "", out, NULL) == CC_OK)
        return;
    char cut[IMPORT_COMMENT_LIMIT + 1];
    text_copy(cut, (size_t)max_letters + 1, line);
    if (text_take_line(cut, max_letters, "", out, NULL))
        *out = 0;
}

static match_entrant entrant_of(const cc_cave_replay *replay) {
    match_entrant entrant = {0};
    take_text(replay->player, PLAYER_NAME_LIMIT, entrant.name);
    if (!entrant.name[0])
        text_copy(entrant.name, sizeof entrant.name, replay->has_result ? "Unnamed" : "Demo");
    text_copy(entrant.bot, sizeof entrant.bot, bot_kind_name(BOT_REPLAY));
    return entrant;
}

/* A replay may stop while its miner lives, but a match must end. */
static void play_to_the_end(cc_match *match, const cc_moves *moves) {
    cc_playback playback = {.moves = {moves}};
    cc_playback_seek(&playback, match, CC_MAX_MATCH_MS);
    while (!cc_match_over(match))
        cc_match_step(match, &(cc_input){.buttons = CC_BUTTON_RETIRE});
}

static cc_status play(const cave_ref *cave, const cc_cave_replay *replay, match_file *out,
                      cc_error *err) {
    cc_match_setup setup = {.mode = cc_mode_find("solo"),
                            .cave = cave->cave,
                            .level = replay->level,
                            .seed = replay->seed,
                            .seat_count = 1};
    cc_match *match;
    cc_status status = cc_match_create(&setup, &match, err);
    if (status)
        return status;
    play_to_the_end(match, &replay->moves);
    match_entrant entrant = entrant_of(replay);
    bool should_win = replay->success || !replay->has_result;
    if (should_win && cc_match_standings(match)->status != CC_SEAT_EXITED)
        status = cc_fail(err, CC_CONFLICT, "its moves do not reach the exit");
    else
        status = match_file_from_match(out, match, cave, &entrant, err);
    cc_match_destroy(match);
    return status;
}

static cc_status take_fingerprint(imported_replay *self, cc_error *err) {
    cc_buffer text = {0};
    cc_buffer_printf(&text, "%d %" PRIu32 " ", self->file.setup.level, self->file.setup.seed);
    cc_moves_write(&self->file.moves[0], &text);
    sha256_hex(cc_buffer_span(&text), self->fingerprint);
    cc_status status = text.failed ? cc_out_of_memory(err) : CC_OK;
    cc_buffer_free(&text);
    return status;
}

cc_status replay_import(const cave_ref *cave, const cc_cave_replay *replay, imported_replay *out,
                        cc_error *err) {
    *out = (imported_replay){0};
    if (replay->moves.ticks == 0)
        return cc_fail(err, CC_INVALID, "it has no Movements");
    if (replay_import_work(cave->cave, replay) > IMPORT_WORK_LIMIT)
        return cc_fail(err, CC_INVALID, "a replay of this cave is at most %d ticks long",
                       IMPORT_WORK_LIMIT / (cave->cave->width * cave->cave->height));
    cc_status status = replay->has_result ? cc_cave_replay_verify(cave->cave, replay, err) : CC_OK;
    if (!status)
        status = play(cave, replay, &out->file, err);
    if (!status)
        status = take_fingerprint(out, err);
    if (status)
        match_file_free(&out->file);
    take_text(replay->date, IMPORT_DATE_LIMIT, out->date);
    take_text(replay->comment, IMPORT_COMMENT_LIMIT, out->comment);
    return status;
}
