#include "server/editor/publishing.h"

#include <string.h>

#include "core/advice/problems.h"
#include "core/base/utf8.h"
#include "core/cave/limits.h"
#include "server/base/log.h"
#include "server/store/caves/published.h"

enum { LONGEST_SIDE = 128 };

/* The winning replay stays in the store: in the catalog it would be shown on the TV. */
cc_status publishing_offer(catalog *sets, int number, cc_cave *cave, cc_error *err) {
    cc_cave_clear_replays(cave);
    return catalog_put_cave(sets, COMMUNITY_SET_ID, number, cave, err);
}

static cc_status load_all(database *db, void *context, cc_error *err) {
    cc_buffer text = {0};
    cc_status status;
    for (int number = 0; !(status = published_next(db, &number, &text, err)) && number;) {
        cc_cave_set *set;
        if (cc_cave_set_read(cc_buffer_span(&text), NULL, &set, err) ||
            (set->cave_count > 0 && publishing_offer(context, number, &set->caves[0], err)))
            log_error("skipped published cave %d: %s", number, err->message);
        cc_cave_set_destroy(set);
        cc_buffer_clear(&text);
    }
    cc_buffer_free(&text);
    return status;
}

cc_status publishing_load(store *from, catalog *sets, cc_error *err) {
    return store_read_now(from, load_all, sets, err);
}

cc_status publishing_check_size(const cc_cave *cave, cc_error *err) {
    if (cave->width > LONGEST_SIDE || cave->height > LONGEST_SIDE)
        return cc_fail(err, CC_INVALID, "a published cave is at most %d cells a side",
                       LONGEST_SIDE);
    return CC_OK;
}

/* "Ada", or "Ada, after Bob" for a cave that named Bob as its author. */
static cc_status credit(cc_cave *cave, const char *publisher, cc_error *err) {
    cc_buffer text = {0};
    cc_buffer_printf(&text, "%s, after ", publisher);
    bool credited = strncmp(cave->author, cc_buffer_text(&text), text.size) == 0;
    bool own = !*cave->author || text_equal_folded(cave->author, publisher);
    cc_utf8_append_clean(&text, cave->author, CC_MAX_NAME_BYTES - text.size);
    cc_status status = text.failed ? cc_out_of_memory(err) : CC_OK;
    if (!status && !credited)
        status = cc_text_replace(&cave->author, own ? publisher : cc_buffer_text(&text), err);
    cc_buffer_free(&text);
    return status;
}

cc_status publishing_prepare(cc_cave *cave, const char *publisher, cc_error *err) {
    if (!*cave->name)
        return cc_fail(err, CC_INVALID, "give the cave a name before publishing it");
    return credit(cave, publisher, err);
}

static void keep_fatal(void *first, bool fatal, const char *message) {
    if (fatal && !((cc_error *)first)->message[0])
        cc_describe(first, "%s", message);
}

/* Everyone meets a cave at difficulty 1 first. A win there overrules any problem that is found. */
static cc_status check_first_level(const cc_cave *cave, const cc_cave_replay *win, cc_error *err) {
    cc_error problem = {""};
    cc_status status = win->level == 1
                           ? CC_OK
                           : cc_find_problems(cave, (cc_problem_sink){keep_fatal, &problem}, err);
    if (!status && problem.message[0])
        return cc_fail(err, CC_CONFLICT, "it cannot be won at difficulty 1. %s", problem.message);
    return status;
}

cc_status publishing_accept_win(cc_cave *cave, const cc_cave *won_on, const cc_cave_replay *win,
                                cc_error *err) {
    char key[CAVE_KEY_SIZE], won_key[CAVE_KEY_SIZE];
    cave_key(cave, key);
    cave_key(won_on, won_key);
    if (strcmp(key, won_key) != 0)
        return cc_fail(err, CC_CONFLICT, "the cave has changed since that win; win it again");
    cc_status status = check_first_level(cave, win, err);
    return status ? status : cc_cave_add_replay(cave, win, err);
}

cc_status publishing_accept_published(cc_cave *cave, database *db, int number, cc_error *err) {
    cc_buffer text = {0};
    cc_cave_set *set = NULL;
    int found = number - 1;
    cc_status status = published_next(db, &found, &text, err);
    if (!status && found == number)
        status = cc_cave_set_read(cc_buffer_span(&text), NULL, &set, err);
    if (!status && set && set->cave_count > 0 && set->caves->replay_count > 0)
        status = publishing_accept_win(cave, set->caves, set->caves->replays, err);
    else if (!status)
        status = cc_fail(err, CC_CONFLICT, "its win went when it was withdrawn; win it again");
    cc_cave_set_destroy(set);
    cc_buffer_free(&text);
    return status;
}

cc_status publishing_accept_match(cc_cave *cave, match_file *file, cc_error *err) {
    if (file->setup.seat_count != 1 || !file->cave.owned ||
        file->standings[0].status != CC_SEAT_EXITED)
        return cc_fail(err, CC_CONFLICT, "that match is not a solo win");
    cc_cave_replay win = {.level = file->setup.level,
                          .seed = file->setup.seed,
                          .moves = file->moves[0],
                          .has_result = true,
                          .score = file->standings[0].score,
                          .success = true,
                          .player = file->entrants[0].name};
    return publishing_accept_win(cave, file->cave.owned, &win, err);
}
