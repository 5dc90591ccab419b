#include "server/replay/upload.h"

#include <string.h>

#include "core/cave/set.h"
#include "server/caves/zip.h"

typedef bool cave_test(const cc_cave_set *set, const cc_cave *theirs, const cave_ref *ours);

static bool has_same_key(const cc_cave_set *set, const cc_cave *theirs, const cave_ref *ours) {
    (void)set;
    char key[CAVE_KEY_SIZE];
    cave_key(theirs, key);
    return strcmp(key, ours->key) == 0;
}

static bool has_same_name(const cc_cave_set *set, const cc_cave *theirs, const cave_ref *ours) {
    (void)set;
    return theirs->name[0] && text_equal_folded(theirs->name, ours->cave->name);
}

static bool is_alone(const cc_cave_set *set, const cc_cave *theirs, const cave_ref *ours) {
    (void)theirs, (void)ours;
    return set->cave_count == 1;
}

/* Another program may save a cave with small changes, and so under another key. A wrong guess does
 * no harm, as the replays are played on our cave. */
static cc_status find_cave(const cc_cave_set *set, const cave_ref *ours, const cc_cave **out,
                           cc_error *err) {
    static cave_test *const TESTS[] = {has_same_key, has_same_name, is_alone};
    const cc_cave *other = NULL;
    for (size_t test = 0; test < CC_COUNT_OF(TESTS); test++) {
        for (int i = 0; i < set->cave_count; i++) {
            *out = &set->caves[i];
            if ((*out)->replay_count == 0)
                continue;
            if (TESTS[test](set, *out, ours))
                return CC_OK;
            other = other ? other : *out;
        }
    }
    if (!other)
        return cc_fail(err, CC_UNSUPPORTED,
                       "that file has no [replay]. In GDash, mark the replay to be saved, then "
                       "save the cave set as BDCFF (.bd)");
    char name[TEXT_SIZE(6)];
    text_copy(name, sizeof name, other->name);
    return cc_fail(err, CC_UNSUPPORTED,
                   "that file has no replay of this cave, only of others, such as cave %d \"%s\"",
                   (int)(other - set->caves) + 1, name);
}

static cc_status check_size(const cc_cave *theirs, const cave_ref *ours, cc_error *err) {
    if (theirs->replay_count > UPLOAD_REPLAY_LIMIT)
        return cc_fail(err, CC_UNSUPPORTED,
                       "that file has %d replays of this cave; send at most %d",
                       theirs->replay_count, UPLOAD_REPLAY_LIMIT);
    int64_t work = 0;
    for (int i = 0; i < theirs->replay_count; i++)
        work += replay_import_work(ours->cave, &theirs->replays[i]);
    if (work > IMPORT_WORK_LIMIT)
        return cc_fail(err, CC_UNSUPPORTED,
                       "a file's replays of this cave may have %d ticks in all",
                       IMPORT_WORK_LIMIT / (ours->cave->width * ours->cave->height));
    return CC_OK;
}

static cc_status verify_all(replay_upload *self, const cc_cave *theirs, const cave_ref *ours,
                            cc_error *err) {
    bool any_good = false;
    for (; self->count < theirs->replay_count; self->count++) {
        uploaded_replay *each = &self->replays[self->count];
        each->status =
            replay_import(ours, &theirs->replays[self->count], &each->replay, &each->problem);
        any_good |= !each->status;
    }
    if (any_good)
        return CC_OK;
    return cc_fail(err, CC_UNSUPPORTED, "%s: %s",
                   self->count == 1 ? "the replay does not verify on this cave"
                                    : "no replay verifies on this cave. The first",
                   self->replays[0].problem.message);
}

cc_status replay_upload_read(replay_upload *self, cc_span file, const cave_ref *cave,
                             cc_error *err) {
    if (zip_recognise(file))
        return cc_fail(err, CC_INVALID, "that is a zip. Unpack it, and send the .bd file");
    cc_cave_set *set;
    cc_error why;
    if (cc_cave_set_read(file, NULL, &set, &why))
        return cc_fail(err, CC_INVALID, "that is not a cave set with replays: %s", why.message);
    const cc_cave *theirs = NULL;
    cc_status status = find_cave(set, cave, &theirs, err);
    if (!status)
        status = check_size(theirs, cave, err);
    if (!status)
        status = verify_all(self, theirs, cave, err);
    cc_cave_set_destroy(set);
    return status;
}

void replay_upload_free(replay_upload *self) {
    for (int i = 0; i < self->count; i++)
        match_file_free(&self->replays[i].replay.file);
    self->count = 0;
}
