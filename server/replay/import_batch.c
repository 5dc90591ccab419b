#include "server/replay/import_batch.h"

#include <stdlib.h>

cc_status import_batch_take(import_batch *self, const catalog_set *set, int after, cc_error *err) {
    int replays = 0;
    self->last_number = after;
    while (self->last_number < set->cave_count && replays < IMPORT_BATCH_REPLAYS) {
        cave_ref ref = catalog_cave(set, ++self->last_number);
        if (!ref.cave->playable || ref.cave->replay_count == 0)
            continue;
        cc_cave *copy = &self->caves[self->cave_count];
        cc_status status = cc_cave_copy(copy, ref.cave, true, err);
        if (status)
            return status;
        ref.cave = copy;
        self->refs[self->cave_count++] = ref;
        replays += copy->replay_count;
    }
    self->verified = calloc((size_t)replays + 1, sizeof *self->verified);
    return self->verified ? CC_OK : cc_out_of_memory(err);
}

void import_batch_verify(import_batch *self, const atomic_bool *stop) {
    for (const cave_ref *ref = self->refs; ref < self->refs + self->cave_count; ref++) {
        for (int i = 0; i < ref->cave->replay_count && !*stop; i++) {
            imported_replay *next = &self->verified[self->verified_count];
            if (replay_import(ref, &ref->cave->replays[i], next, NULL) == CC_OK)
                self->verified_count++;
            else
                self->failed_count++;
        }
    }
}

void import_batch_free(import_batch *self) {
    for (int i = 0; i < self->cave_count; i++)
        cc_cave_free(&self->caves[i]);
    for (int i = 0; i < self->verified_count; i++)
        match_file_free(&self->verified[i].file);
    free(self->verified);
    *self = (import_batch){0};
}
