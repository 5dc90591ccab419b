/* Usage: bench_archive_tree OUT FILE...
 * Makes OUT/AUTHOR/SET: the given files as they are, and then sets of the generator's candidates,
 * which nobody has proved winnable, until there are 1,800 sets and 37,000 distinct caves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/cave/limits.h"
#include "core/cave/write.h"
#include "core/generator/compose.h"
#include "server/base/files.h"
#include "server/base/key_tree.h"
#include "server/caves/cave_ref.h"
#include "server/caves/set_file.h"

enum { SETS = 1800, CAVES = 37000, TEXT_BYTES = 512 };

static const char *const GIVEN_NAMES[] = {"Knibble", "Zoë",  "Björn", "Mole", "André", "Pebble",
                                          "Łucja",   "Grit", "Ömer",  "Dusk", "Flint", "Iñigo"};
static const char *const SURNAMES[] = {"",        " Soft",  " Müller", " Crew", " Dash", " Señor",
                                       " Mining", " & Son", " Labs",   " 64",   " Team", " Jr"};
static const char *const TITLES[] = {"Boulder", "Diamond", "Cavern", "Höhle", "Rock", "Tunnel"};

typedef struct {
    const char *out;
    key_tree keys;
    int sets, caves;
} tree;

static void require(cc_status status, const cc_error *err) {
    if (!status)
        return;
    fprintf(stderr, "%s\n", err->message);
    exit(1);
}

static bool count_if_new(tree *self, const cc_cave *cave) {
    char key[CAVE_KEY_SIZE];
    cave_key(cave, key);
    if (key_tree_find(&self->keys, key))
        return false;
    self->caves += key_tree_add(&self->keys, strdup(key));
    return true;
}

static void name_author(const tree *self, char out[TEXT_BYTES]) {
    size_t author = (size_t)self->sets % (CC_COUNT_OF(GIVEN_NAMES) * CC_COUNT_OF(SURNAMES));
    snprintf(out, TEXT_BYTES, "%s%s", GIVEN_NAMES[author % CC_COUNT_OF(GIVEN_NAMES)],
             SURNAMES[author / CC_COUNT_OF(GIVEN_NAMES)]);
}

static void write_set(tree *self, const char *name, const cc_buffer *bytes) {
    char author[TEXT_BYTES];
    cc_buffer path = {0};
    cc_error err;
    name_author(self, author);
    cc_buffer_printf(&path, "%s/%s", self->out, author);
    mkdir(cc_buffer_text(&path), 0777);
    cc_buffer_printf(&path, "/%s", name);
    require(file_write(cc_buffer_text(&path), cc_buffer_span(bytes), &err), &err);
    cc_buffer_free(&path);
    self->sets++;
}

static void copy_set(tree *self, const char *path) {
    cc_buffer bytes = {0};
    cc_cave_set *set;
    cc_error err;
    require(file_read(path, CC_MAX_FILE_BYTES, &bytes, &err), &err);
    require(set_file_read(cc_buffer_span(&bytes), path, NULL, &set, &err), &err);
    for (int i = 0; i < set->cave_count; i++)
        count_if_new(self, &set->caves[i]);
    write_set(self, basename(path), &bytes);
    cc_cave_set_destroy(set);
    cc_buffer_free(&bytes);
}

/* No two have one name, and every name has "Cave": both are the worst for a search. */
static void add_cave(tree *self, cc_cave_set *set, cc_dice *dice) {
    cc_cave cave;
    cc_error err;
    char name[TEXT_BYTES];
    const cc_cave_style *style = cc_cave_style_at((uint64_t)self->caves);
    require(cc_compose_cave(style, 1 + self->caves % 5, dice, &cave, &err), &err);
    snprintf(name, sizeof name, "Cave %d. %s", self->caves, cave.name);
    require(cc_text_replace(&cave.name, name, &err), &err);
    require(cc_text_replace(&cave.author, "", &err), &err);
    if (count_if_new(self, &cave))
        require(cc_cave_set_add(set, &cave, &err), &err);
    cc_cave_free(&cave);
}

/* Two sets in three leave their author to the folder, and many share a file name. */
static void generate_set(tree *self) {
    cc_cave_set *set;
    cc_error err;
    cc_dice dice = {cc_scramble((uint64_t)self->sets)};
    char text[TEXT_BYTES];
    require(cc_cave_set_create(&set, &err), &err);
    for (int count = (CAVES - self->caves) / (SETS - self->sets); set->cave_count < count;)
        add_cave(self, set, &dice);
    name_author(self, text);
    require(cc_text_replace(&set->author, self->sets % 3 ? "" : text, &err), &err);
    snprintf(text, sizeof text, "Date=%d-%02d-01\n", 1984 + self->sets % 41, 1 + self->sets % 12);
    require(cc_text_replace(&set->other_keys, text, &err), &err);
    const char *title = TITLES[(size_t)self->sets / 7 % CC_COUNT_OF(TITLES)];
    snprintf(text, sizeof text, "%s Dash %d", title, 1 + self->sets / 100);
    require(cc_text_replace(&set->name, text, &err), &err);
    cc_buffer bytes = {0};
    require(cc_cave_set_write(set, false, &bytes, &err), &err);
    snprintf(text, sizeof text, "%s.bd", set->name);
    write_set(self, text, &bytes);
    cc_buffer_free(&bytes);
    cc_cave_set_destroy(set);
}

int main(int count, char **args) {
    if (count < 2 || mkdir(args[1], 0777) != 0) {
        fprintf(stderr, "usage: bench_archive_tree NEW_FOLDER FILE...\n");
        return 2;
    }
    tree self = {.out = args[1]};
    for (int i = 2; i < count; i++)
        copy_set(&self, args[i]);
    int given = self.caves;
    while (self.sets < SETS)
        generate_set(&self);
    printf("%d sets and %d distinct caves, %d of them given\n", self.sets, self.caves, given);
    tdestroy(self.keys.root, free);
    return 0;
}
