#include "server/editor/publishing.h"

#include <string.h>

#include "server/base/log.h"
#include "server/store/published.h"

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
            log_warn("skipped published cave %d: %s", number, err->message);
        cc_cave_set_destroy(set);
        cc_buffer_clear(&text);
    }
    cc_buffer_free(&text);
    return status;
}

void publishing_load(const store *from, catalog *sets) {
    cc_error err;
    if (store_read_now(from, load_all, sets, &err))
        log_warn("published caves could not be read: %s", err.message);
}

cc_status publishing_prepare(cc_cave *cave, const char *author_name, cc_error *err) {
    if (!*cave->name)
        return cc_fail(err, CC_INVALID, "give the cave a name before publishing it");
    if (cave->width > LONGEST_SIDE || cave->height > LONGEST_SIDE)
        return cc_fail(err, CC_INVALID, "a published cave is at most %d cells a side",
                       LONGEST_SIDE);
    return *cave->author ? CC_OK : cc_text_replace(&cave->author, author_name, err);
}

cc_status publishing_accept_win(cc_cave *cave, const cc_cave *won_on, const cc_cave_replay *win,
                                cc_error *err) {
    char key[CAVE_KEY_SIZE], won_key[CAVE_KEY_SIZE];
    cave_key(cave, key);
    cave_key(won_on, won_key);
    if (strcmp(key, won_key) != 0)
        return cc_fail(err, CC_CONFLICT, "the cave has changed since that win; win it again");
    return cc_cave_add_replay(cave, win, err);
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
