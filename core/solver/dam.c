/* The gaps are a least cut, found by sending as many streams as will go from the inside to the
 * outside with no two through one cell. A node is a cell's way in or its way out. */
#include "core/solver/dam.h"

#include <string.h>

enum { NONE = -1, SOLID = CC_DAM_INSIDE + 1 };

struct cc_dam {
    uint8_t *zones;
    uint8_t *roles;    /* the zones as they are now; or SOLID */
    int32_t *upstream; /* of each cell that a stream runs through; else NONE */
    int32_t *parents;  /* of each node that the present search has reached; else NONE */
    int32_t *springs;  /* of those nodes: the first on their way */
    int32_t *queue;    /* of those nodes too */
    int32_t *shore;    /* the cells of the band that are next to the inside */
    int queued, shore_count;
};

cc_dam *cc_dam_create(int size) {
    cc_dam *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (cc_dam){.zones = calloc(size, 1),
                     .roles = malloc(size),
                     .upstream = calloc(size, sizeof(int32_t)),
                     .parents = calloc(size, 2 * sizeof(int32_t)),
                     .springs = calloc(size, 2 * sizeof(int32_t)),
                     .queue = calloc(size, 2 * sizeof(int32_t)),
                     .shore = calloc(size, sizeof(int32_t))};
    if (self->zones && self->roles && self->upstream && self->parents && self->springs &&
        self->queue && self->shore)
        return self;
    cc_dam_destroy(self);
    return NULL;
}

void cc_dam_destroy(cc_dam *self) {
    if (!self)
        return;
    free(self->zones);
    free(self->roles);
    free(self->upstream);
    free(self->parents);
    free(self->springs);
    free(self->queue);
    free(self->shore);
    free(self);
}

uint8_t *cc_dam_zones(cc_dam *self) {
    return self->zones;
}

static int way_in(int cell) {
    return 2 * cell;
}

static int way_out(int cell) {
    return 2 * cell + 1;
}

/* Returns the size of the inside, or -1 if it touches the outside. */
static int find_shore(cc_dam *self, const cc_survey *survey) {
    int inside = 0;
    for (int cell = 0; cell < survey->size; cell++) {
        int role = cc_amoeba_can_take(survey, cell) ? self->zones[cell] : SOLID;
        self->roles[cell] = survey->cells[cell] == CC_AMOEBA ? CC_DAM_INSIDE : role;
        self->queue[inside] = cell;
        inside += self->roles[cell] == CC_DAM_INSIDE;
    }
    memset(self->upstream, NONE, survey->size * sizeof *self->upstream);
    memset(self->parents, NONE, 2 * sizeof *self->parents * survey->size);
    self->shore_count = self->queued = 0;
    for (int i = 0; i < inside; i++) {
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int cell = cc_survey_next(survey, self->queue[i], way);
            if (self->roles[cell] == CC_DAM_OUTSIDE && survey->cells[self->queue[i]] == CC_AMOEBA)
                return -1;
            if (self->roles[cell] <= CC_DAM_BAND && self->parents[way_in(cell)] == NONE) {
                self->roles[cell] = CC_DAM_BAND;
                self->parents[way_in(cell)] = way_in(cell);
                self->shore[self->shore_count++] = cell;
            }
        }
    }
    return inside;
}

/* A node on the shore is its own parent. */
static void reach(cc_dam *self, int node, int parent) {
    if (self->parents[node] != NONE)
        return;
    self->parents[node] = parent;
    self->springs[node] = node == parent ? node : self->springs[parent];
    self->queue[self->queued++] = node;
}

/* Sends a stream the way that the search came to the node, diverting those that it crosses. */
static void send(cc_dam *self, int node) {
    int spring = self->springs[node];
    for (; node != spring; node = self->parents[node])
        if (node % 2 == 0)
            self->upstream[node / 2] =
                self->parents[node] == node + 1 ? NONE : self->parents[node] / 2;
    self->upstream[spring / 2] = spring / 2;
    self->springs[spring] = NONE;
}

/* True if it got outside. */
static bool go_out(cc_dam *self, const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_survey_next(survey, cell, way);
        if (self->roles[next] == CC_DAM_OUTSIDE)
            return true;
        if (self->roles[next] == CC_DAM_BAND)
            reach(self, way_in(next), way_out(cell));
    }
    if (self->upstream[cell] != NONE)
        reach(self, way_in(cell), way_out(cell));
    return false;
}

/* Searches from the whole shore at once. Returns how many more streams it sent. */
static int send_more(cc_dam *self, const cc_survey *survey) {
    int sent = 0;
    for (; self->queued > 0; self->queued--)
        self->parents[self->queue[self->queued - 1]] = NONE;
    for (int i = 0; i < self->shore_count; i++) {
        self->parents[way_in(self->shore[i])] = NONE;
        reach(self, way_in(self->shore[i]), way_in(self->shore[i]));
    }
    for (int i = 0; i < self->queued; i++) {
        int node = self->queue[i], cell = node / 2, spring = self->springs[node];
        if (spring == NONE || self->springs[spring] == NONE)
            continue;
        if (node == way_out(cell) && go_out(self, survey, cell)) {
            send(self, node);
            sent++;
        } else if (node == way_in(cell) && self->upstream[cell] != cell) {
            reach(self, way_out(self->upstream[cell] == NONE ? cell : self->upstream[cell]), node);
        }
    }
    return sent;
}

cc_gaps cc_dam_gaps(cc_dam *self, const cc_survey *survey) {
    cc_gaps gaps = {.room = find_shore(self, survey)};
    int streams = gaps.room < 0 ? CC_MOST_GAPS : 0;
    for (int sent = 1; sent > 0 && streams < CC_MOST_GAPS; streams += sent)
        sent = send_more(self, survey);
    if (streams >= CC_MOST_GAPS)
        return (cc_gaps){.count = CC_MOST_GAPS};
    for (int i = 0; i < self->queued; i++) {
        int node = self->queue[i];
        gaps.room += node % 2;
        if (node % 2 == 0 && self->parents[node + 1] == NONE)
            gaps.cells[gaps.count++] = node / 2;
    }
    return gaps;
}
