#include "server/api/pages/subject.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/grid_text.h"
#include "server/base/json.h"

const subject_kind *subject_kind_in(cc_span folder) {
    static const subject_kind *const KINDS[] = {&SUBJECT_CAVE, &SUBJECT_MATCH, &SUBJECT_TOURNAMENT,
                                                &SUBJECT_PLAYER};
    for (size_t i = 0; folder.size == 1 && i < CC_COUNT_OF(KINDS); i++)
        if (KINDS[i]->folder[0] == (char)folder.bytes[0])
            return KINDS[i];
    return NULL;
}

void subject_ask_for_scenery(subject *self) {
    static const int CAVES[] = {1, 3};
    size_t sum = 0;
    for (const char *letter = self->id; *letter; letter++)
        sum += (size_t)*letter;
    if (self->wants_picture)
        self->picture = subrequests_add(&self->asked, "/api/sets/campaign/caves/%d",
                                        CAVES[sum % CC_COUNT_OF(CAVES)]);
}

void subject_ask_for_publisher(subject *self, const cJSON *cave) {
    if (strcmp(json_text(cave, "set"), COMMUNITY_SET_ID) == 0)
        self->publisher = subrequests_add(&self->asked, "/api/published/%.0f/author",
                                          json_number(cave, "number"));
}

bool subject_is_banned(const subject *self, const cJSON *person) {
    player who = {0};
    text_copy(who.id, sizeof who.id, json_text(person, "player"));
    return bans_exclude(self->services->banned, &who);
}

const char *subject_name_of(const subject *self, const cJSON *person) {
    return subject_is_banned(self, person) ? "A player" : json_text(person, "name");
}

void subject_add_row(subject *self, card_medal medal, const char *label, const char *format, ...) {
    card_text *text = &self->shown.text;
    if (text->row_count == CARD_ROW_LIMIT)
        return;
    card_row *row = &text->rows[text->row_count++];
    row->medal = medal;
    text_copy(row->label, sizeof row->label, label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
}

/* Keeps the cave's window, which is all that players see. */
static void take_cells(const cJSON *cave, const uint8_t *cells, card_cave *out) {
    int width = (int)json_number(cave, "width"), height = (int)json_number(cave, "height"), edge[4];
    for (int i = 0; i < 4; i++) {
        int given =
            (int)cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(cave, "window"), i));
        int most = (i % 2 ? height : width) - 1, least = i < 2 ? 0 : edge[i - 2];
        edge[i] = given < least ? least : given > most ? most : given;
    }
    out->width = edge[2] - edge[0] + 1;
    out->height = edge[3] - edge[1] + 1;
    for (int y = edge[1]; y <= edge[3]; y++)
        cc_buffer_append(&out->cells, cells + (ptrdiff_t)y * width + edge[0], (size_t)out->width);
}

/* A cave that cannot be played has no grid, and its card no picture. */
static cc_status take_picture(const cJSON *cave, card_cave *out, cc_error *err) {
    const char *grid = json_text(cave, *json_text(cave, "details") ? "details" : "grid");
    if (!*grid)
        return CC_OK;
    for (int i = 0; i < CC_COLOR_COUNT; i++) {
        const cJSON *color = cJSON_GetArrayItem(cJSON_GetObjectItem(cave, "colors"), i);
        out->colors[i] = (uint32_t)strtoul(color->valuestring + strlen("#"), NULL, 16);
    }
    size_t count = (size_t)(json_number(cave, "width") * json_number(cave, "height"));
    uint8_t *cells = malloc(count);
    cc_status status = cells ? cc_grid_text_read(grid, cells, count, err) : cc_out_of_memory(err);
    if (!status)
        take_cells(cave, cells, out);
    free(cells);
    return out->cells.failed ? cc_out_of_memory(err) : status;
}

static bool has_fit_publisher(const subject *self) {
    cJSON *publisher = subrequest_json(self->publisher);
    bool is_fit = !self->publisher || (publisher && !subject_is_banned(self, publisher));
    cJSON_Delete(publisher);
    return is_fit;
}

/* A route that is busy or broken has not said that there is no such thing. */
static bool note_trouble(subject *self) {
    for (int i = 0; i < self->asked.count; i++)
        self->is_unknown |= self->asked.items[i].status >= 429;
    return self->is_unknown;
}

static cc_status describe(api_call *call, cc_error *err) {
    subject *self = call->state;
    if (note_trouble(self))
        return self->then(call, err);
    cc_status status = CC_OK;
    cJSON *presented = site_json(self->services->site);
    card_text *text = &self->shown.text;
    text_copy(text->site_name, sizeof text->site_name, json_text(presented, "name"));
    cJSON_Delete(presented);
    self->is_public = has_fit_publisher(self) && self->kind->describe(self);
    if (self->is_public && self->wants_picture) {
        cJSON *cave = subrequest_json(self->picture);
        status = take_picture(cave, &self->shown.cave, err);
        cJSON_Delete(cave);
    }
    return status ? status : self->then(call, err);
}

static cc_status ask_more(api_call *call, cc_error *err) {
    subject *self = call->state;
    if (note_trouble(self))
        return self->then(call, err);
    self->main = self->kind->route ? subrequest_json(&self->asked.items[0])
                                   : site_json(self->services->site);
    return self->main && self->kind->ask_more(self) ? subrequests_run(call, describe, err)
                                                    : self->then(call, err);
}

static void release_subject(void *state) {
    subject *self = state;
    subrequests_free(&self->asked);
    cJSON_Delete(self->main);
    cc_buffer_free(&self->shown.cave.cells);
    cc_buffer_free(&self->title);
    cc_buffer_free(&self->description);
}

/* Every kind of id is in lower case, whatever a keyboard has made of it. */
static void take_id(const char *given, char out[SUBJECT_ID_SIZE]) {
    size_t length = 0;
    while (isalnum((unsigned char)given[length]))
        length++;
    for (size_t i = 0; !given[length] && length < SUBJECT_ID_SIZE && i < length; i++)
        out[i] = (char)tolower((unsigned char)given[i]);
}

cc_status subject_find(api_call *call, const subject_kind *kind, const char *id, bool wants_picture,
                       api_step *then, cc_error *err) {
    subject *self = api_keep(call, sizeof *self, release_subject);
    if (!self)
        return cc_out_of_memory(err);
    self->services = call->services;
    self->kind = kind;
    self->wants_picture = wants_picture;
    self->then = then;
    take_id(id, self->id);
    if (!kind->route)
        return ask_more(call, err);
    if (!kind->is_id(self->id)) {
        self->id[0] = 0;
        return then(call, err);
    }
    subrequests_add(&self->asked, "%s%s%s", kind->route, self->id, kind->route_end);
    return subrequests_run(call, ask_more, err);
}
