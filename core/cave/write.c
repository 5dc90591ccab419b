#include "core/cave/write.h"

#include <string.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/bdcff/objects.h"
#include "core/cave/edit.h"
#include "core/cave/element_names.h"

/* The characters that [mapcodes] lends, for the whole file, to elements that have none. */
typedef struct {
    const char *names['~' + 1];
    bool reserved['~' + 1];
} map_codes;

/* The element's character, which is chosen now if need be. 0 if they have run out. */
static char map_char(map_codes *codes, const cc_cave *cave, uint8_t element) {
    char own = element < CC_ELEMENT_COUNT ? cc_element_map_char(element) : 0;
    if (own)
        return own;
    const char *name = cc_cave_element_name(cave, element);
    for (int code = '!'; code <= '~'; code++) {
        if (codes->reserved[code])
            continue;
        if (!codes->names[code])
            codes->names[code] = name;
        if (strcmp(codes->names[code], name) == 0)
            return (char)code;
    }
    return 0;
}

static void reserve_chars(map_codes *codes) {
    for (const char *at = "[;="; *at; at++)
        codes->reserved[(int)*at] = true;
    for (int element = 0; element < CC_ELEMENT_COUNT; element++) {
        codes->reserved[(int)cc_element_map_char(element)] = true;
    }
}

/* Ends a line with the x and y of each cell of `grid` that holds `value`. */
static void write_cells(const cc_cave *cave, const uint8_t *grid, uint8_t value, cc_buffer *out) {
    int count = 0;
    for (int at = 0; at < cave->width * cave->height; at++)
        if (grid[at] == value)
            cc_buffer_printf(out, "%s%d %d", count++ ? " " : "", at % cave->width,
                             at / cave->width);
    cc_buffer_byte(out, '\n');
}

/* There are more elements than characters. One that gets none stands in the map as steel, and is
 * put right by a key of our own. */
static void write_map(const cc_cave *cave, map_codes *codes, cc_buffer *out) {
    char chars[UINT8_MAX + 1] = {0};
    for (int at = 0; at < cave->width * cave->height; at++) {
        uint8_t element = cave->map[at];
        if (chars[element] || (chars[element] = map_char(codes, cave, element)))
            continue;
        chars[element] = cc_element_map_char(CC_STEEL);
        cc_buffer_printf(out, "MapCells=%s ", cc_cave_element_name(cave, element));
        write_cells(cave, cave->map, element, out);
    }
    cc_buffer_printf(out, "[map]\n");
    for (int at = 0; at < cave->width * cave->height; at++) {
        cc_buffer_byte(out, (uint8_t)chars[cave->map[at]]);
        if ((at + 1) % cave->width == 0)
            cc_buffer_byte(out, '\n');
    }
    cc_buffer_printf(out, "[/map]\n");
}

static void write_map_codes(const map_codes *codes, cc_buffer *out) {
    bool any = false;
    for (int code = '!'; code <= '~'; code++) {
        if (!codes->names[code])
            continue;
        cc_buffer_printf(out, "%s%c=%s\n", any ? "" : "[mapcodes]\nLength=1\n", code,
                         codes->names[code]);
        any = true;
    }
    if (any)
        cc_buffer_printf(out, "[/mapcodes]\n");
}

static void switch_levels(unsigned from, unsigned to, cc_buffer *out) {
    if (from == to)
        return;
    if (from != CC_ALL_LEVELS)
        cc_buffer_printf(out, "[/Level]\n");
    if (to == CC_ALL_LEVELS)
        return;
    cc_buffer_printf(out, "[Level=");
    for (int level = 1; level <= CC_LEVELS; level++) {
        if (to >> (level - 1) & 1)
            cc_buffer_printf(out, "%d%s", level, to >> level ? "," : "");
    }
    cc_buffer_printf(out, "]\n");
}

static void write_objects(const cc_cave *cave, cc_buffer *out) {
    if (cave->object_count == 0)
        return;
    cc_buffer_printf(out, "[objects]\n");
    unsigned levels = CC_ALL_LEVELS;
    for (int i = 0; i < cave->object_count; i++) {
        switch_levels(levels, cave->objects[i].levels, out);
        levels = cave->objects[i].levels;
        cc_object_write(cave, &cave->objects[i], out);
    }
    switch_levels(levels, CC_ALL_LEVELS, out);
    cc_buffer_printf(out, "[/objects]\n");
}

static bool is_named(const cc_key *key, const char *name) {
    return strcmp(key->name, name) == 0;
}

/* Defaults are left out, except where a key's presence has a meaning of its own. */
static void write_cave_keys(const cc_cave *cave, unsigned skipped_flags, cc_buffer *out) {
    bool predictable = cave->settings.slime_predictable;
    for (const cc_key *key = CC_CAVE_KEYS; key->name; key++) {
        if (key->flags & skipped_flags)
            continue;
        if (is_named(key, predictable ? "SlimePermeability" : "SlimePermeabilityC64"))
            continue;
        bool always = is_named(key, "Size") || is_named(key, "CaveScheduling") ||
                      is_named(key, "SlimePermeability");
        cc_key_write(key, cave, always ? NULL : cc_cave_defaults(), cave, out);
    }
}

static void write_marked(const cc_cave *cave, cc_buffer *out) {
    if (!cave->marked || !memchr(cave->marked, true, (size_t)cave->width * cave->height))
        return;
    cc_buffer_printf(out, "MarkedAtStart=");
    write_cells(cave, cave->marked, true, out);
}

static void write_kept(const char *other_keys, cc_buffer *out) {
    if (other_keys)
        cc_buffer_append(out, other_keys, strlen(other_keys));
}

static void write_replay(const cc_cave_replay *replay, cc_buffer *out) {
    cc_buffer_printf(out, "[replay]\n");
    for (const cc_key *key = CC_REPLAY_KEYS; key->name; key++) {
        if (!replay->has_result && (is_named(key, "Score") || is_named(key, "Success")))
            continue;
        if (!replay->checksum && is_named(key, "CheckSum"))
            continue;
        cc_key_write(key, replay, NULL, NULL, out);
    }
    write_kept(replay->other_keys, out);
    cc_buffer_printf(out, "Movements=");
    cc_moves_write(&replay->moves, out);
    cc_buffer_printf(out, "\n[/replay]\n");
}

static void write_cave(const cc_cave *cave, bool with_replays, map_codes *codes, cc_buffer *out) {
    cc_buffer_printf(out, "\n[cave]\n");
    write_cave_keys(cave, CC_KEY_OLD, out);
    write_marked(cave, out);
    write_kept(cave->other_keys, out);
    if (cave->map)
        write_map(cave, codes, out);
    write_objects(cave, out);
    for (int i = 0; with_replays && i < cave->replay_count; i++)
        write_replay(&cave->replays[i], out);
    cc_buffer_printf(out, "[/cave]\n");
}

/* `set` is NULL for a cave on its own. */
static cc_status write_file(const cc_cave_set *set, const cc_cave *caves, int count,
                            bool with_replays, cc_buffer *out, cc_error *err) {
    map_codes codes = {0};
    reserve_chars(&codes);
    /* The caves choose the map codes, which must stand before them. */
    cc_buffer body = {0};
    cc_status status = CC_OK;
    for (int i = 0; !status && i < count; i++) {
        if (caves[i].truncated)
            status =
                cc_fail(err, CC_LIMIT, "cave %d was not read in full: %s", i + 1, caves[i].reason);
        else
            write_cave(&caves[i], with_replays, &codes, &body);
    }
    if (!status) {
        cc_buffer_printf(out, "[BDCFF]\nVersion=0.5\n");
        write_map_codes(&codes, out);
        cc_buffer_printf(out, "[game]\n");
        for (const cc_key *key = CC_SET_KEYS; set && key->name; key++)
            cc_key_write(key, set, NULL, NULL, out);
        write_kept(set ? set->other_keys : NULL, out);
        cc_buffer_printf(out, "%s[/game]\n[/BDCFF]\n", cc_buffer_text(&body));
        if (body.failed || out->failed)
            status = cc_out_of_memory(err);
    }
    cc_buffer_free(&body);
    return status;
}

cc_status cc_cave_set_write(const cc_cave_set *set, bool with_replays, cc_buffer *out,
                            cc_error *err) {
    return write_file(set, set->caves, set->cave_count, with_replays, out, err);
}

cc_status cc_cave_write(const cc_cave *cave, bool with_replays, cc_buffer *out, cc_error *err) {
    return write_file(NULL, cave, 1, with_replays, out, err);
}

void cc_cave_write_canonical(const cc_cave *cave, cc_buffer *out) {
    cc_buffer_printf(out, "cavecast cave 1\nSize=%d %d\n", (int)cave->width, (int)cave->height);
    write_cave_keys(cave, CC_KEY_OLD | CC_KEY_COSMETIC | (cave->classic ? CC_KEY_LATER : 0), out);
    write_marked(cave, out);
    for (int at = 0; cave->map && at < cave->width * cave->height; at++) {
        uint8_t element = cave->map[at];
        if (element < CC_CLASSIC_COUNT && cc_element_map_char(element)) {
            cc_buffer_byte(out, (uint8_t)cc_element_map_char(element));
        } else {
            cc_buffer_printf(out, "{%s}", cc_cave_element_name(cave, element));
        }
        if ((at + 1) % cave->width == 0)
            cc_buffer_byte(out, '\n');
    }
    write_objects(cave, out);
}
