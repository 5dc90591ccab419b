#include "server/store/index/listing.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/log.h"
#include "server/base/text.h"
#include "server/caves/cave_facts.h"
#include "server/caves/set_file.h"
#include "server/store/index/index_file.h"
#include "server/store/index/listing_update.h"

static const char DIGITS[] = "0123456789";

static void destroy_set(listed_set *set) {
    for (int i = 0; i < set->count; i++)
        free(set->caves[i].words);
    free(set->caves);
    free(set->words);
    free(set->folder);
    free(set);
}

void listing_free(cave_listing *self) {
    for (int i = 0; i < self->count; i++) {
        key_tree_remove(&self->by_id, self->sets[i]);
        destroy_set(self->sets[i]);
    }
    free((void *)self->sets);
    tdestroy(self->authors.root, free);
    marks_free(&self->marks);
    db_close(self->on_disk);
    db_close(self->in_memory);
}

/* Folded, with each number led by its length, so that "Cave 9" sorts before "Cave 10". What has no
 * name sorts last. */
static void append_sort_name(cc_buffer *out, const char *name) {
    char *folded = text_fold_plain(name);
    for (const char *at = folded && *folded ? folded : "\xFF"; *at;) {
        size_t length = strcspn(at, DIGITS);
        if (length == 0) {
            at += strspn(at, "0");
            length = strspn(at, DIGITS);
            cc_buffer_byte(out, (uint8_t)DIGITS[length < 9 ? length : 9]);
        }
        cc_buffer_append(out, at, length);
        at += length;
    }
    free(folded);
}

/* One allocation for both. NULL if out of memory. */
static char *join_texts(const char *words, const char *name, const char **sort_name) {
    cc_buffer text = {0};
    cc_buffer_append(&text, words, strlen(words) + 1);
    append_sort_name(&text, name);
    char *joined = text.failed ? NULL : malloc(text.size + 1);
    if (joined)
        *sort_name = (char *)memcpy(joined, text.bytes, text.size + 1) + strlen(words) + 1;
    cc_buffer_free(&text);
    return joined;
}

/* NULL for an empty name. */
static listed_author *find_or_add_author(cave_listing *self, const char *name) {
    if (!*name)
        return NULL;
    listed_author wanted = {0};
    text_copy(wanted.name, sizeof wanted.name, name);
    char *folded = text_fold_plain(wanted.name);
    text_copy(wanted.folded, sizeof wanted.folded, folded ? folded : "");
    free(folded);
    listed_author *author = key_tree_find(&self->authors, wanted.folded);
    if (author || !wanted.folded[0] || !(author = malloc(sizeof *author)))
        return author;
    *author = wanted;
    if (key_tree_add(&self->authors, author))
        return author;
    free(author);
    return NULL;
}

/* The innermost folder that is not a zip, with spaces for underscores. */
static listed_author *author_of_folder(cave_listing *self, const char *folder) {
    char name[AUTHOR_SIZE] = "", *copy = strdup(folder);
    for (char *rest = copy, *part; (part = strsep(&rest, "/"));)
        if (strspn(part, ".") < strlen(part) && !set_file_has_extension(part, ".zip"))
            text_copy(name, sizeof name, part);
    free(copy);
    for (char *at = name; (at = strchr(at, '_'));)
        *at = ' ';
    return find_or_add_author(self, name);
}

static cc_status take_row(cave_listing *self, listed_set *set, const cJSON *row, cc_error *err) {
    int number = 1, stated = DIFFICULTY_UNRATED;
    if (json_int(row, "number", 1, set->count, &number, err) ||
        json_choice(row, "difficulty", DIFFICULTY_NAMES, &stated, err))
        return CC_IO;
    listed_author *own = find_or_add_author(self, json_text(row, "author"));
    listed_cave cave = {.marks = marks_of(&self->marks, json_text(row, "key")),
                        .credit = own ? own : set->credit,
                        .date = date_as_number(json_text(row, "date")),
                        .levels = (uint8_t)json_number(row, "levels"),
                        .stated_difficulty = (uint8_t)stated,
                        .playable = cJSON_IsTrue(cJSON_GetObjectItem(row, "playable"))};
    const cJSON *element;
    cJSON_ArrayForEach(element, cJSON_GetObjectItem(row, "elements")) {
        if (element->valueint >= 0 && element->valueint < CC_ELEMENT_COUNT)
            cave.elements[element->valueint / 64] |= (uint64_t)1 << element->valueint % 64;
    }
    if (!cave.marks || !(cave.words = join_texts(json_text(row, "words"), json_text(row, "name"),
                                                 &cave.sort_name)))
        return cc_out_of_memory(err);
    free(set->caves[number - 1].words);
    set->caves[number - 1] = cave;
    return CC_OK;
}

static cc_status read_rows(cave_listing *self, listed_set *set, int first, int last,
                           cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status =
        index_read_rows(listing_index_of(self, set), set->edition, first, last, rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next)
        status = take_row(self, set, row, err);
    cJSON_Delete(rows);
    return status;
}

static cc_status take_set_facts(cave_listing *self, listed_set *set, cc_error *err) {
    cJSON *facts;
    cc_status status = index_read_set(listing_index_of(self, set), set->edition, &facts, err);
    if (status)
        return status;
    listed_author *named = find_or_add_author(self, json_text(facts, "author"));
    set->credit = named ? named : author_of_folder(self, set->folder);
    set->date = date_as_number(json_text(facts, "date"));
    cc_buffer text = {0};
    cc_buffer_printf(&text, "%s %s %s", set->name, json_text(facts, "author"), set->folder);
    char *words = text_fold_plain(cc_buffer_text(&text));
    set->words = words ? join_texts(words, set->name, &set->sort_name) : NULL;
    free(words);
    cc_buffer_free(&text);
    cJSON_Delete(facts);
    return set->words ? CC_OK : cc_out_of_memory(err);
}

static cc_status start_set(cave_listing *self, listed_set *set, const set_change *change,
                           cc_error *err) {
    memcpy(set->name, change->name, sizeof set->name);
    set->origin = change->origin;
    set->in_memory = !change->edition;
    set->edition = change->edition;
    if (!(set->folder = strdup(change->folder)))
        return cc_out_of_memory(err);
    cc_status status = CC_OK;
    if (!set->in_memory)
        status = index_connect(self->index_path, &self->on_disk, err);
    else if (self->in_memory || !(status = index_open_in_memory(&self->in_memory, err)))
        status = index_add_edition(self->in_memory, change->facts, &set->edition, err);
    return status ? status : take_set_facts(self, set, err);
}

static cc_status grow(listed_set *set, int count, cc_error *err) {
    listed_cave *caves = realloc(set->caves, ((size_t)count + 1) * sizeof *caves);
    if (!caves)
        return cc_out_of_memory(err);
    for (set->caves = caves; set->count < count; set->count++)
        caves[set->count] = (listed_cave){0};
    return CC_OK;
}

static cc_status change_caves(cave_listing *self, listed_set *set, const set_change *change,
                              cc_error *err) {
    cc_status status = grow(set, change->count, err);
    if (!status && !set->in_memory)
        status = read_rows(self, set, 1, set->count, err);
    for (int i = 0; !status && i < change->change_count; i++) {
        const cave_change *each = &change->caves[i];
        set->caves[each->number - 1].marks = NULL;
        status = index_put_cave(self->in_memory, set->edition, each->number,
                                each->cave.owned ? &each->cave.ref : NULL, change->other_keys, err);
        if (!status)
            status = read_rows(self, set, each->number, each->number, err);
    }
    return status;
}

static void drop_set(cave_listing *self, listed_set *set) {
    if (set->in_memory && set->edition)
        index_remove_edition(self->in_memory, set->edition, NULL);
    destroy_set(set);
}

/* Takes it out of `by_id` if it goes on. NULL if it is not to be listed. */
static listed_set *bring_up_to_date(cave_listing *self, const char *id, const set_change *change) {
    bool is_new = change && change->is_new;
    listed_set *set = is_new ? calloc(1, sizeof *set) : key_tree_find(&self->by_id, id);
    if (set && !is_new)
        key_tree_remove(&self->by_id, set);
    if (!set || !change)
        return set;
    cc_error err;
    text_copy(set->id, sizeof set->id, id);
    if ((is_new && start_set(self, set, change, &err)) || change_caves(self, set, change, &err)) {
        log_error("the set %s is left out of searches: %s", id, err.message);
        drop_set(self, set);
        return NULL;
    }
    return set;
}

void listing_apply(cave_listing *self, const listing_update *update) {
    listed_set **sets = (listed_set **)calloc((size_t)update->count + 1, sizeof *sets);
    if (!sets)
        return;
    self->count = 0;
    for (int i = 0; i < update->count; i++)
        if ((sets[self->count] =
                 bring_up_to_date(self, update->sets[i].id, update->sets[i].change)))
            self->count++;
    for (listed_set *gone; (gone = key_tree_any(&self->by_id));) {
        key_tree_remove(&self->by_id, gone);
        drop_set(self, gone);
    }
    for (int i = 0; i < self->count; i++)
        key_tree_add(&self->by_id, sets[i]);
    free((void *)self->sets);
    self->sets = sets;
    index_remove_if_damaged(self->index_path, self->on_disk);
}
