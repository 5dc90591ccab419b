#include "core/solver/survey.h"

#include <stdlib.h>
#include <string.h>

enum { NO_CELL = -1, PUSH_BARRIER = 1 };

static const uint8_t BARRIER[CC_KIND_COUNT] = {
    [CC_KIND_BOULDER] = 2,
    [CC_KIND_AMOEBA] = 4,
    [CC_KIND_WALL] = 5,
    [CC_KIND_MAGIC_WALL] = 5,
    [CC_KIND_STEEL] = CC_UNREACHABLE,
};

bool cc_survey_init(cc_survey *survey, int width, int height, bool line_shift) {
    int size = width * height;
    *survey = (cc_survey){
        .width = width,
        .size = size,
        .neighbours = calloc(size, sizeof *survey->neighbours),
        .access = calloc(size, sizeof *survey->access),
        .order = calloc(size, sizeof *survey->order),
        .waiting = calloc(size, sizeof *survey->waiting),
        .flooded = calloc(size, sizeof *survey->flooded),
        .meanings = malloc(size),
    };
    if (!survey->neighbours || !survey->access || !survey->order || !survey->waiting ||
        !survey->flooded || !survey->meanings)
        return false;
    for (int cell = 0; cell < size; cell++) {
        int ring = line_shift ? size : width;
        int start = cell - cell % ring;
        uint16_t *neighbours = survey->neighbours[cell];
        neighbours[CC_NORTH] = (cell + size - width) % size;
        neighbours[CC_SOUTH] = (cell + width) % size;
        neighbours[CC_EAST] = start + (cell + 1) % ring;
        neighbours[CC_WEST] = start + (cell + ring - 1) % ring;
    }
    return true;
}

void cc_survey_free(cc_survey *survey) {
    free(survey->neighbours);
    free(survey->access);
    free(survey->order);
    free(survey->waiting);
    free(survey->flooded);
    free(survey->meanings);
}

static int barrier_of(const cc_survey *survey, int cell, cc_way way) {
    cc_kind kind = cc_survey_kind(survey, cell);
    if (kind == CC_KIND_BOULDER && cc_way_is_level(way) &&
        cc_survey_kind(survey, cc_survey_next(survey, cell, way)) <= CC_KIND_DIRT)
        return PUSH_BARRIER;
    return BARRIER[kind];
}

/* Visits the neighbours of `from`. Those behind a further barrier wait in `later`. */
static void spread(cc_survey *survey, int from, cc_way first, int32_t *later) {
    cc_access here = survey->access[from];
    for (int turn = 0; turn < CC_WAYS; turn++) {
        cc_way way = cc_way_turned(first, turn);
        int cell = cc_survey_next(survey, from, way);
        if (survey->access[cell].barrier != CC_UNREACHABLE)
            continue;
        int barrier = here.barrier + barrier_of(survey, cell, way);
        if (barrier > CC_MAX_BARRIER)
            continue;
        survey->access[cell] = (cc_access){barrier, way, here.steps + 1};
        if (barrier == here.barrier) {
            survey->order[survey->reached++] = cell;
        } else {
            survey->waiting[cell] = later[barrier];
            later[barrier] = cell;
        }
    }
}

static int measure_amoeba_room(cc_survey *survey) {
    uint16_t room[CC_AMOEBA_LIMIT + CC_WAYS];
    int count = 0;
    for (int i = 0; i < survey->reached && count < CC_AMOEBA_LIMIT; i++)
        if (survey->cells[survey->order[i]] == CC_AMOEBA)
            room[count++] = survey->order[i];
    for (int i = 0; i < count && count < CC_AMOEBA_LIMIT; i++) {
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int cell = cc_survey_next(survey, room[i], way);
            bool open = survey->cells[cell] <= CC_DIRT || cell == survey->player;
            if (open && !survey->flooded[cell]) {
                survey->flooded[cell] = true;
                room[count++] = cell;
            }
        }
    }
    for (int i = 0; i < count; i++)
        survey->flooded[room[i]] = false;
    return count < CC_AMOEBA_LIMIT ? count : CC_AMOEBA_LIMIT;
}

void cc_survey_take(cc_survey *survey, const cc_sim *sim, cc_way first) {
    const cc_scene *scene = cc_sim_scene(sim);
    survey->elements = cc_sim_elements(sim);
    survey->cells = scene->details ? survey->meanings : scene->cells;
    for (int cell = 0; scene->details && cell < survey->size; cell++)
        survey->meanings[cell] = cc_meaning_of(scene, cell, survey->elements[cell]);
    survey->player = cc_player_cell(scene);
    memset(survey->access, CC_UNREACHABLE, survey->size * sizeof *survey->access);
    memset(survey->census, 0, sizeof survey->census);
    int32_t later[CC_MAX_BARRIER + 1];
    for (int barrier = 0; barrier <= CC_MAX_BARRIER; barrier++)
        later[barrier] = NO_CELL;

    survey->access[survey->player] = (cc_access){0};
    survey->order[0] = survey->player;
    survey->reached = 1;
    for (int barrier = 0, done = 0; barrier <= CC_MAX_BARRIER; barrier++) {
        for (int cell = later[barrier]; cell != NO_CELL; cell = survey->waiting[cell])
            survey->order[survey->reached++] = cell;
        for (; done < survey->reached; done++) {
            int cell = survey->order[done];
            survey->census[cc_survey_kind(survey, cell)]++;
            if (cc_survey_kind(survey, cell) != CC_KIND_EXIT)
                spread(survey, cell, first, later);
        }
        if (barrier == 0)
            survey->walkable = survey->reached;
    }
    survey->amoeba_room = survey->census[CC_KIND_AMOEBA] > 0 ? measure_amoeba_room(survey) : 0;
}
