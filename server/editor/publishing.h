/* Turning a draft into a cave of the community set. */
#pragma once

#include "server/caves/catalog.h"
#include "server/replay/match_file.h"
#include "server/store/store.h"

/* Puts the stored caves into the catalog. Blocks. */
cc_status publishing_load(store *from, catalog *sets, cc_error *err);
/* Moves *cave into the catalog. */
cc_status publishing_offer(catalog *sets, int number, cc_cave *cave, cc_error *err);

cc_status publishing_check_size(const cc_cave *cave, cc_error *err);
/* Checks that it has a name, and makes the publisher its author, after whoever was. */
cc_status publishing_prepare(cc_cave *cave, const char *publisher, cc_error *err);
/* Each adds a win to `cave` as its replay, if that was won on the same cave. */
cc_status publishing_accept_win(cc_cave *cave, const cc_cave *won_on, const cc_cave_replay *win,
                                cc_error *err);
cc_status publishing_accept_match(cc_cave *cave, match_file *file, cc_error *err);
/* The win that a published cave was stored with. */
cc_status publishing_accept_published(cc_cave *cave, database *db, int number, cc_error *err);
