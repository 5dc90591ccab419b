/* The presets of the Engine key: each stands for the habits of one historical program. */
#include "core/cave/bdcff/keys.h"
#include "core/cave/words.h"

enum { ENGINE_COUNT = 6 };
static const char *const ENGINES[ENGINE_COUNT + 1] = {"BD1", "BD2", "PLCK", "1stB", "CrDr", "CrLi"};

/* One value for each engine; NULL leaves the key as it is. */
static const struct {
    const char *key;
    const char *values[ENGINE_COUNT];
} PRESETS[] = {
    {"PALTiming", {"1", "1", "1", "1", "1", "1"}},
    {"BorderProperties.lineshift", {"1", "1", "1", "1", "1", "1"}},
    {"BorderProperties.objectwraparound", {"1", "1", "1", "1", "1", "1"}},
    {"BorderProperties.scan", {NULL, NULL, "0"}},
    {"CaveScheduling", {"bd1", "bd2", "plck", "plck", "crdr7", "plck"}},
    {"CaveDelay", {"12 6 3 1 0", "9 8 7 6 6"}},
    {"ShortExplosions", {"1", "1", "1", "0", "0", "0"}},
    {"ActiveGuyIsFirst", {"0", "0", "0", "1", "1", "1"}},
    {"AmoebaProperties.immediately", {"1", "0", "0", "0", "0", "0"}},
    {"AmoebaProperties.waitforhatching", {"0", "0", "0", "1", "1", "1"}},
    {"MagicWallProperties.waitforhatching", {"0", "0", "0", "1", "1", "1"}},
    {"DummyProperties.diamondcollector", {"0", "0", "0", "1", "1", "1"}},
    {"DummyProperties.penalty", {"0", "0", "0", "1", "1", "1"}},
    {"MagicWallProperties.convertamoeba", {"0", "0", "0"}},
    {"MagicWallProperties.breakscan", {"1"}},
    {"MagicWallProperties.zeroisinfinite", {"1", "1", "1", "1", "0", "0"}},
    {"AMOEBADIAMONDeffect", {NULL, NULL, NULL, "DIAMONDBIRTH1", "DIAMONDBIRTH1", "DIAMONDBIRTH1"}},
    {"EnemyDirectionProperties.changeathatching", {NULL, NULL, NULL, "1"}},
    {"DIRTLOOKSLIKEeffect", {NULL, NULL, NULL, "DIRT2"}},
    {"WaterProperties.doesnotflowdown", {NULL, NULL, NULL, NULL, "1"}},
    {"SkeletonsWorthDiamonds", {NULL, NULL, NULL, NULL, "1"}},
    {"GravityAffectsAll", {NULL, NULL, NULL, NULL, "0"}},
};

cc_status cc_engine_apply(cc_cave *cave, const char *engine, cc_error *err) {
    int column = cc_word_choice(engine, ENGINES);
    if (column < 0) {
        return cc_fail(err, CC_INVALID, "ignored, as it is not BD1, BD2, PLCK, 1stB, CrDr or CrLi");
    }
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < CC_COUNT_OF(PRESETS); i++) {
        const char *value = PRESETS[i].values[column];
        const cc_key *key = cc_key_find(CC_CAVE_KEYS, PRESETS[i].key, false);
        if (!key)
            key = cc_key_find(CC_CAVE_KEYS, PRESETS[i].key, true);
        if (value)
            status = cc_key_read(key, value, cave, cave, err);
    }
    return status;
}
