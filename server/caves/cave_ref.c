#include "server/caves/cave_ref.h"

#include <stdlib.h>

#include "core/cave/write.h"
#include "server/base/secret.h"
#include "server/base/text.h"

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

void cave_copy_free(cave_copy *copy) {
    if (copy->owned)
        cc_cave_free(copy->owned);
    free(copy->owned);
    *copy = (cave_copy){0};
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
