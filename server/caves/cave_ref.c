#include "server/caves/cave_ref.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/set.h"
#include "core/cave/write.h"
#include "server/base/assets/assets.h"
#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/caves/days.h"

/* Ids are in links, so they are ASCII. */
void set_id_from_file_name(const char *file_name, char *out, size_t size) {
    const char *extension = strrchr(file_name, '.');
    size_t length = 0;
    for (const char *c = file_name; *c && c != extension && length + 1 < size; c++) {
        if (isalnum((unsigned char)*c))
            out[length++] = (char)tolower((unsigned char)*c);
        else if (length > 0 && out[length - 1] != '-')
            out[length++] = '-';
    }
    out[length > 0 && out[length - 1] == '-' ? length - 1 : length] = 0;
    if (!*out)
        snprintf(out, size, "set");
}

void set_id_of_shipped_file(const char *file_name, char out[SET_ID_SIZE]) {
    snprintf(out, SET_ID_SIZE, "%.*s", (int)strcspn(file_name, "."), file_name);
}

cave_origin cave_origin_of_set(const char *set_id) {
    static const struct {
        const char *id;
        cave_origin origin;
    } OWN_SETS[] = {
        {COMMUNITY_SET_ID, CAVE_PUBLISHED},
        {DAILY_SET_ID, CAVE_SHIPPED},
        {FRESH_SET_ID, CAVE_FRESH},
        {DRAFT_SET_ID, CAVE_DRAFT},
    };
    for (size_t i = 0; i < CC_COUNT_OF(OWN_SETS); i++)
        if (strcmp(OWN_SETS[i].id, set_id) == 0)
            return OWN_SETS[i].origin;
    if (day_of_set(set_id, &(int64_t){0}))
        return CAVE_SHIPPED;
    for (const asset *file = CAVE_ASSETS; file->name; file++) {
        char shipped_id[SET_ID_SIZE];
        set_id_of_shipped_file(file->name, shipped_id);
        if (strcmp(shipped_id, set_id) == 0)
            return CAVE_SHIPPED;
    }
    return CAVE_HOSTS;
}

cave_ref cave_ref_alone(const cc_cave *cave, const char *set_id, const char *set_name) {
    cave_ref ref = {.cave = cave, .origin = cave_origin_of_set(set_id), .number = 1, .count = 1};
    text_copy(ref.set_id, sizeof ref.set_id, set_id);
    text_copy(ref.set_name, sizeof ref.set_name, set_name);
    cave_key(cave, ref.key);
    return ref;
}

cc_status cave_copy_set(cave_copy *copy, const cave_ref *from, cc_error *err) {
    cave_copy fresh = {.ref = *from, .owned = malloc(sizeof(cc_cave))};
    if (!fresh.owned)
        return cc_out_of_memory(err);
    cc_status status = cc_cave_copy(fresh.owned, from->cave, false, err);
    if (status) {
        free(fresh.owned);
        return status;
    }
    fresh.ref.cave = fresh.owned;
    if (!fresh.ref.key[0])
        cave_key(fresh.owned, fresh.ref.key);
    cave_copy_free(copy);
    *copy = fresh;
    return CC_OK;
}

cc_status cave_copy_read(cave_copy *copy, const cave_ref *from, const char *bdcff, cc_error *err) {
    cc_cave_set *set;
    cc_status status = cc_cave_set_read(text_span(bdcff), NULL, &set, err);
    if (status)
        return status;
    cave_ref ref = *from;
    ref.cave = set->caves;
    status = set->cave_count == 1
                 ? cave_copy_set(copy, &ref, err)
                 : cc_fail(err, CC_INVALID, "\"bdcff\" must hold exactly one cave");
    cc_cave_set_destroy(set);
    return status;
}

void cave_copy_free(cave_copy *copy) {
    if (copy->owned)
        cc_cave_free(copy->owned);
    free(copy->owned);
    *copy = (cave_copy){0};
}

cc_status cave_check_start(const cc_cave *cave, const cc_mode *rules, int level, int seat_count,
                           cc_error *err) {
    cc_match_setup setup = {.mode = rules, .cave = cave, .level = level, .seat_count = seat_count};
    return cc_match_check(&setup, err) ? CC_UNSUPPORTED : CC_OK;
}

cc_status cave_key_check(const char *text, cc_error *err) {
    if (strlen(text) != CAVE_KEY_SIZE - 1 || text[strspn(text, "0123456789abcdef")])
        return cc_fail(err, CC_NOT_FOUND, "that is not the key of a cave");
    return CC_OK;
}

void cave_key(const cc_cave *cave, char out[CAVE_KEY_SIZE]) {
    cc_buffer canonical = {0};
    char hash[SHA256_HEX_SIZE] = "";
    cc_cave_write_canonical(cave, &canonical);
    if (!canonical.failed)
        sha256_hex(cc_buffer_span(&canonical), hash);
    text_copy(out, CAVE_KEY_SIZE, hash);
    cc_buffer_free(&canonical);
}
