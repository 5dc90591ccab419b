#include "core/solver/records.h"

#include <stdlib.h>

enum { FACTS = 12, PARTS = 6, SLOTS_EACH = 256, TICKS_ALIKE = 32, CELLS_ALIKE = 8 };

/* These turn up in new cells whatever the player does. */
static const unsigned UNRECORDED_KINDS = 1U << CC_KIND_AMOEBA | 1U << CC_KIND_BLAST;

static cc_record *unclaimed(int count) {
    cc_record *records = malloc(count * sizeof *records);
    for (int i = 0; records && i < count; i++)
        records[i] = (cc_record){.score = INT32_MIN};
    return records;
}

bool cc_records_init(cc_records *self, int cells) {
    *self = (cc_records){unclaimed(PARTS * cells * CC_KIND_COUNT), unclaimed(FACTS * SLOTS_EACH),
                         calloc(cells + FACTS, sizeof(cc_record *))};
    return self->of_cells && self->of_facts && self->beaten;
}

void cc_records_free(cc_records *self) {
    free(self->of_cells);
    free(self->of_facts);
    free(self->beaten);
}

/* Each has records of its own, so that late positions do not crowd out early ones. */
static int part_of_quota(const cc_scene *scene) {
    const int32_t *counters = scene->counters;
    if (counters[CC_COUNTER_EXIT_OPEN] ||
        counters[CC_COUNTER_DIAMONDS] >= counters[CC_COUNTER_REQUIRED])
        return PARTS - 1;
    return (PARTS - 1) * counters[CC_COUNTER_DIAMONDS] / counters[CC_COUNTER_REQUIRED];
}

int cc_records_compare(cc_records *self, const cc_survey *survey, const cc_scene *scene,
                       uint32_t phase, int score) {
    int count = 0;
    cc_record *of_cells = self->of_cells + part_of_quota(scene) * CC_KIND_COUNT * survey->size;
    for (int cell = 0; cell < survey->size; cell++) {
        cc_kind kind = cc_survey_kind(survey, cell);
        cc_record *each = &of_cells[kind * survey->size + cell];
        self->beaten[count] = each;
        count += (score > each->score) & ~(UNRECORDED_KINDS >> kind);
    }
    const uint32_t facts[FACTS] = {
        scene->counters[CC_COUNTER_DIAMONDS],
        survey->census[CC_KIND_FIREFLY],
        survey->census[CC_KIND_BUTTERFLY],
        survey->census[CC_KIND_DIAMOND],
        survey->census[CC_KIND_BOULDER],
        survey->census[CC_KIND_WALL],
        survey->census[CC_KIND_AMOEBA] / 2,
        survey->amoeba_room,
        survey->walkable / CELLS_ALIKE,
        scene->tick / TICKS_ALIKE,
        phase,
        cc_is_unborn(scene, 0), /* else hatching, which changes no kind, would be no news */
    };
    uint64_t era = 2 * scene->counters[CC_COUNTER_MAGIC_WALL] + scene->counters[CC_COUNTER_AMOEBA];
    for (int i = 0; i < FACTS; i++) {
        int slot = (int)(cc_scramble(era << 32 | facts[i]) % SLOTS_EACH);
        cc_record *each = &self->of_facts[i * SLOTS_EACH + slot];
        self->beaten[count] = each;
        count += score > each->score;
    }
    return count;
}
