#include "core/cave/gds/patched_games.h"

#include <assert.h>
#include <string.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/bdcff/objects.h"
#include "core/cave/edit.h"

/* A BDCFF key, effect or object, for the cave with that number or name, or else for all. */
struct cc_gds_patch {
    const char *key, *value;
    int number;
    const char *name;
};

/* clang-format off */
static const cc_gds_patch CRAZY_DREAM_1[] = {{"DiagonalMovement", "true", 0, NULL}, {0}};

static const cc_gds_patch MASTERS[] = {{"HatchingTime", "3", .number = 2}, {0}};

static const cc_gds_patch DELUXE_CAVES_3[] = {
    {"DiagonalMovement", "true", 0, NULL},
    {"SnapEffect", "EXPLOSION1", 0, NULL},
    {"BOULDERbouncingeffect", "BUTTERFLYl", .number = 7},
    {"DIAMONDfallingeffect", "EXPLOSION3", .number = 7},
    {"BOULDERbouncingeffect", "FIREFLYl", .number = 14},
    {"DIAMONDbouncingeffect", "BOULDER", .number = 19},
    {0},
};

static const cc_gds_patch CRAZY_DREAM_7[] = {{"SkeletonsForPot", "0", .name = "Crazy maze"}, {0}};

#define ANY_SEEDS " -1 -1 -1 -1 -1 "

static const cc_gds_patch CRAZY_DREAM_9[] = {
    {"RandomFill", "0 0 39 21" ANY_SEEDS "DIRT DIAMOND 37 BOULDER 32 ACID 2 BLADDERSPENDER",
     .name = "Rockfall"},
    {"RandomFill", "0 0 39 21" ANY_SEEDS "DIRT BOULDER 24 BUTTERFLYr 8 BLADDERSPENDER",
     .name = "Roll dice now!"},
    {"Maze", "1 4 35 20 1 1 50" ANY_SEEDS "NONE DIRT perfect", .name = "Random maze"},
    {"Maze", "4 1 38 19 1 3 50" ANY_SEEDS "NONE BLADDERSPENDER perfect", .name = "Metamorphosis"},
    {"RandomFill", "4 1 38 19" ANY_SEEDS "DIRT BOULDER 24 BLADDERSPENDER", .name = "Metamorphosis"},
    {"EnemyDirectionProperties.startbackwards", "true", .name = "Metamorphosis"},
    {"Maze", "1 1 35 19 1 1 50" ANY_SEEDS "WALL DIAMONDBIRTH1 unicursal", .name = "All the way"},
    {"Point", "35 18 WALL", .name = "All the way"},
    {0},
};
/* clang-format on */

static const cc_gds_patched_game GAMES[] = {
    {"PLC", 10240, 0xbdec, CC_GDS_EARLY, CRAZY_DREAM_1},
    {"BD1", 1241, 0x926f, CC_GDS_EARLY, MASTERS},
    {"BD1", 1634, 0xf725, CC_GDS_DELUXE_CAVES_1, NULL},
    {"BD1", 1452, 0xb4a6, CC_GDS_DELUXE_CAVES_3, DELUXE_CAVES_3},
    {"CD7", 3759, 0x16b5, CC_GDS_CRAZY_DREAM_7, CRAZY_DREAM_7},
    {"CRL", 9895, 0xbc4e, CC_GDS_LATE, CRAZY_DREAM_9},
};

static unsigned sum_of(cc_span data) {
    enum { MODULUS = 251 };
    unsigned sum = 1, sum_of_sums = 0;
    for (size_t at = 0; at < data.size; at++) {
        sum = (sum + data.bytes[at]) % MODULUS;
        sum_of_sums = (sum_of_sums + sum) % MODULUS;
    }
    return sum_of_sums << 8 | sum;
}

const cc_gds_patched_game *cc_gds_find_patched_game(const char *tag, cc_span data) {
    for (const cc_gds_patched_game *game = GAMES; game < GAMES + CC_COUNT_OF(GAMES); game++)
        if (strcmp(game->tag, tag) == 0 && game->size == data.size && game->sum == sum_of(data))
            return game;
    return NULL;
}

static cc_status apply(const cc_gds_patch *patch, cc_cave *cave, cc_error *err) {
    int kind = cc_object_kind_named(patch->key);
    if (kind >= 0) {
        cc_object object;
        cc_status status = cc_object_read(cave, kind, patch->value, &object, err);
        object.levels = CC_ALL_LEVELS;
        return status ? status : cc_cave_add_object(cave, &object, err);
    }
    const cc_key *key = cc_key_find(CC_CAVE_KEYS, patch->key, false);
    if (!key)
        key = cc_key_find(CC_CAVE_KEYS, patch->key, true);
    assert(key);
    return cc_key_read(key, patch->value, cave, cave, err);
}

static bool is_for(const cc_gds_patch *patch, const cc_cave *cave, int number) {
    if (patch->name)
        return strcmp(patch->name, cave->name) == 0;
    return patch->number == 0 || patch->number == number;
}

cc_status cc_gds_apply_patches(const cc_gds_patched_game *game, cc_cave_set *set, cc_error *err) {
    cc_status status = CC_OK;
    for (const cc_gds_patch *patch = game->patches; patch && patch->key; patch++)
        for (int i = 0; !status && i < set->cave_count; i++)
            if (is_for(patch, &set->caves[i], i + 1))
                status = apply(patch, &set->caves[i], err);
    return status;
}
