/* The SQL of the index: a database of its own, made from the host's files, so that writing it never
 * holds up the results and losing it loses nothing. It keeps each set's bytes, so what is served
 * does not change when a file does. An edition is one set as it was read. */
#pragma once

#include "server/caves/catalog.h"
#include "server/store/database.h"

#define INDEX_FILE_NAME "index.db"

/* One that is damaged, or that another version made, is replaced with an empty one. */
cc_status index_open_to_write(const char *path, database **out, cc_error *err);
cc_status index_open_in_memory(database **out, cc_error *err);
/* Opens it for reading, unless *db is open already. */
cc_status index_connect(const char *path, database **db, cc_error *err);
/* If `db`, which may be NULL, has met damage, removes the file, for the next start to make anew. */
void index_remove_if_damaged(const char *path, const database *db);

/* A content is a file's bytes and name, and its summary is what reading it gave. These two leave
 * *out as it is if there is none. */
cc_status index_summary_of_file(database *db, const char *path, const char *stamp, cJSON **out,
                                cc_error *err);
cc_status index_summary_of_content(database *db, const char *content, cJSON **out, cc_error *err);
/* The summary must have "sets", each with its "edition". */
cc_status index_add_content(database *db, const char *content, const cJSON *summary, cc_error *err);
cc_status index_note_file(database *db, const char *path, const char *stamp, const char *content,
                          cc_error *err);
/* Forgets every file that is not in the array `paths`, and appends to `unused`, as int64_t, the
 * editions that no file leads to any more. */
cc_status index_keep_files(database *db, const cJSON *paths, cc_buffer *unused, cc_error *err);

/* The whole of a loaded set, in one transaction. */
cc_status index_add_set(database *db, const catalog_set *set, cc_span source, int64_t *edition,
                        cc_error *err);
/* An edition with no caves yet, and no bytes to load them from. */
cc_status index_add_edition(database *db, const cJSON *facts, int64_t *edition, cc_error *err);
/* A NULL `cave` empties the place. See cave_json_with_facts for `set_keys`. */
cc_status index_put_cave(database *db, int64_t edition, int number, const cave_ref *cave,
                         const char *set_keys, cc_error *err);
cc_status index_remove_edition(database *db, int64_t edition, cc_error *err);

/* *bytes is about the memory that the set takes. */
cc_status index_load_set(database *db, int64_t edition, cc_cave_set **out, size_t *bytes,
                         cc_error *err);
/* As set_facts_json gave it. The caller frees *out. */
cc_status index_read_set(database *db, int64_t edition, cJSON **out, cc_error *err);
/* Fills an empty buffer with the text of what cave_json_with_facts gave, less what can change while
 * the file does not: `set`, `set_name`, `count` and `difficulty`. */
cc_status index_read_cave(database *db, int64_t edition, int number, cc_buffer *out, cc_error *err);
/* Appends to `rows`, for each cave from `first` to `last`, the fields that searches go by, with its
 * `number` and its folded `words`. */
cc_status index_read_rows(database *db, int64_t edition, int first, int last, cJSON *rows,
                          cc_error *err);

enum { INDEX_NUMBER_BITS = 14, INDEX_SHORTEST_WORD = 3 };
/* A cave's id is this plus its number. */
static inline int64_t index_id_base(int64_t edition) {
    return edition << INDEX_NUMBER_BITS;
}
/* Appends, as int64_t and in order, the ids of up to `limit` caves with this folded word in their
 * name or author. It has at least INDEX_SHORTEST_WORD characters. */
cc_status index_find_word(database *db, const char *word, int limit, cc_buffer *ids, cc_error *err);
