#include "core/cave/c64.h"

#include <stdio.h>

#include "core/cave/bdcff/keys.h"
#include "core/cave/colors.h"
#include "core/cave/edit.h"

enum { FIRST_INTERMISSION = 17, LAST_NUMBER = 20, END_OF_OBJECTS = 0xff, SCORELINE_ROWS = 2 };

typedef struct {
    uint8_t number, magic_wall_and_amoeba_time, diamond_value, extra_diamond_value;
    uint8_t seeds[CC_LEVELS], diamonds_required[CC_LEVELS], cave_time[CC_LEVELS];
    uint8_t colors[3], unused[2];
    uint8_t fill_codes[CC_FILL_PAIRS], fill_limits[CC_FILL_PAIRS];
} cave_header;
_Static_assert(sizeof(cave_header) == 32, "the header is read in place");

static const struct {
    uint8_t code, element;
} CODES[] = {
    {0x00, CC_SPACE},
    {0x01, CC_DIRT},
    {0x02, CC_WALL},
    {0x03, CC_MAGIC_WALL},
    {0x04, CC_EXIT},
    {0x05, CC_EXIT_OPEN},
    {0x07, CC_STEEL},
    {0x08, CC_FIREFLY_LEFT},
    {0x09, CC_FIREFLY_UP},
    {0x0a, CC_FIREFLY_RIGHT},
    {0x0b, CC_FIREFLY_DOWN},
    {0x10, CC_BOULDER},
    {0x12, CC_BOULDER_FALLING},
    {0x14, CC_DIAMOND},
    {0x16, CC_DIAMOND_FALLING},
    {0x25, CC_INBOX},
    {0x30, CC_BUTTERFLY_DOWN},
    {0x31, CC_BUTTERFLY_LEFT},
    {0x32, CC_BUTTERFLY_UP},
    {0x33, CC_BUTTERFLY_RIGHT},
    {0x38, CC_PLAYER},
    {0x3a, CC_AMOEBA},
};

/* By the top two bits of an object's first byte. */
static const struct {
    cc_object_kind kind;
    size_t size;
} SHAPES[4] = {
    {CC_OBJECT_POINT, 3},
    {CC_OBJECT_LINE, 5},
    {CC_OBJECT_FILL_RECT, 6},
    {CC_OBJECT_RECTANGLE, 5},
};

static bool is_cave_number(uint8_t byte) {
    return byte >= 1 && byte <= LAST_NUMBER;
}

/* Text can start with a line end, which is also a cave number, but has no other control bytes. */
bool cc_c64_recognise(cc_span bytes) {
    if (bytes.size == 0 || !is_cave_number(bytes.bytes[0]))
        return false;
    for (size_t at = 0; at < bytes.size && at < sizeof(cave_header); at++) {
        uint8_t byte = bytes.bytes[at];
        if (byte < '\t' || (byte > '\r' && byte < ' '))
            return true;
    }
    return false;
}

static cc_status read_element(cc_cave *cave, uint8_t code, uint8_t *element, cc_error *err) {
    for (size_t i = 0; i < CC_COUNT_OF(CODES); i++) {
        if (CODES[i].code != code)
            continue;
        *element = CODES[i].element;
        return CC_OK;
    }
    cc_foreign_name name;
    snprintf(name.text, sizeof name.text, "UNKNOWN_C64_CODE_%02X", code);
    return cc_cave_foreign(cave, name.text, element, err);
}

static cc_status read_identity(int number, cc_cave *cave, cc_error *err) {
    char name[32];
    if (number < FIRST_INTERMISSION) {
        snprintf(name, sizeof name, "Cave %c", 'A' + number - 1);
    } else {
        snprintf(name, sizeof name, "Intermission %d", number - FIRST_INTERMISSION + 1);
        cave->settings.intermission = true;
        cave->window = (cc_rect){0, 0, 19, 11};
        cave->instant_life = true;
        cave->reward_life = false;
    }
    return cc_text_replace(&cave->name, name, err);
}

static cc_status read_header(const cave_header *header, cc_cave *cave, cc_error *err) {
    cc_cave_settings *settings = &cave->settings;
    settings->diamond_value = header->diamond_value;
    settings->extra_diamond_value = header->extra_diamond_value;
    int time = header->magic_wall_and_amoeba_time;
    for (int level = 0; level < CC_LEVELS; level++) {
        settings->magic_wall_time[level] = time;
        settings->amoeba.time[level] = time ? time : 999;
        settings->rand_seed[level] = header->seeds[level];
        settings->diamonds_required[level] = header->diamonds_required[level];
        settings->cave_time[level] = header->cave_time[level];
    }
    cc_colors_from_c64(header->colors, cave->colors);
    cc_status status = cc_engine_apply(cave, "BD1", err);
    cc_random_fill *fill = &settings->random_fill;
    for (int pair = 0; !status && pair < CC_FILL_PAIRS; pair++) {
        fill->limits[pair] = header->fill_limits[pair];
        status = read_element(cave, header->fill_codes[pair], &fill->elements[pair], err);
    }
    return status ? status : read_identity(header->number, cave, err);
}

static cc_status read_object(const uint8_t *bytes, cc_cave *cave, cc_error *err) {
    cc_object_kind kind = SHAPES[bytes[0] >> 6].kind;
    int x = bytes[1], y = bytes[2] - SCORELINE_ROWS, dx = 0, dy = 0;
    if (kind == CC_OBJECT_LINE) {
        if (bytes[3] == 0 || bytes[4] >= 8)
            return cc_fail(err, CC_INVALID, "a line has no length or direction");
        dx = (bytes[3] - 1) * cc_direction_dx(CC_UP + bytes[4]);
        dy = (bytes[3] - 1) * cc_direction_dy(CC_UP + bytes[4]);
    } else if (kind != CC_OBJECT_POINT) {
        if (bytes[3] == 0 || bytes[4] == 0)
            return cc_fail(err, CC_INVALID, "a rectangle is empty");
        dx = bytes[3] - 1;
        dy = bytes[4] - 1;
    }
    cc_object object = {kind, CC_ALL_LEVELS, .second = CC_NO_ELEMENT,
                        .numbers = {x, y, x + dx, y + dy}};
    cc_status status = read_element(cave, bytes[0] & 0x3f, &object.first, err);
    if (!status && kind == CC_OBJECT_FILL_RECT)
        status = read_element(cave, bytes[5], &object.second, err);
    return status ? status : cc_cave_add_object(cave, &object, err);
}

static cc_status cut_short(cc_error *err) {
    return cc_fail(err, CC_INVALID, "the data ends in the middle of a cave");
}

/* Moves *at past the cave, or to where it went wrong. */
static cc_status read_cave(cc_span data, size_t *at, cc_cave *cave, cc_error *err) {
    if (!is_cave_number(data.bytes[*at])) {
        return cc_fail(err, CC_INVALID, "%d is not a cave number from 1 to %d", data.bytes[*at],
                       LAST_NUMBER);
    }
    if (data.size - *at < sizeof(cave_header))
        return cut_short(err);
    cc_status status = read_header((const cave_header *)(data.bytes + *at), cave, err);
    if (status)
        return status;
    *at += sizeof(cave_header);
    while (*at < data.size && data.bytes[*at] != END_OF_OBJECTS) {
        size_t size = SHAPES[data.bytes[*at] >> 6].size;
        status = data.size - *at < size ? cut_short(err) : read_object(data.bytes + *at, cave, err);
        if (status)
            return status;
        *at += size;
    }
    if (*at == data.size)
        return cut_short(err);
    ++*at;
    return CC_OK;
}

cc_status cc_c64_read(cc_span bytes, cc_cave_set *set, cc_error *err) {
    for (size_t at = 0; at < bytes.size;) {
        cc_cave cave;
        cc_error problem;
        cc_status status = cc_cave_init(&cave, &problem);
        if (!status)
            status = read_cave(bytes, &at, &cave, &problem);
        if (!status)
            status = cc_cave_set_add(set, &cave, &problem);
        cc_cave_free(&cave);
        if (status)
            return cc_fail(err, status, "read as C64 cave data, at byte %zu: %s", at,
                           problem.message);
    }
    return CC_OK;
}
