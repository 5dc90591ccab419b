/* Entering a pasted list, and showing beforehand how it will be read. */
#include <string.h>

#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/tournament/ledger/roster.h"

static const char *const SEPARATOR_NAMES[] = {"tab", "comma", "semicolon", "bar", "none", NULL};
static const char SEPARATORS[] = {'\t', ',', ';', '|', SHEET_NO_SEPARATOR, 0};

/* A list on its way to being an answer and, unless it is only previewed, an entry. */
typedef struct {
    const ledger *state;
    const accounts *accounts;
    const bans *banned;
    bool invites; /* a claimed name stands for its owner */
    sheet *cells;
    roster_layout layout;
    cc_error doubt; /* empty if the layout was given, or is the only likely one */
    cJSON *entry, *added, *skipped;
} pasted_list;

static bool is_given(const cJSON *body, const char *key) {
    return json_require(body, key, NULL) == CC_OK;
}

static bool is_list_of_numbers(const cJSON *list, int longest, int highest) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (!cJSON_IsNumber(item) || item->valuedouble != item->valueint || item->valueint < 1 ||
            item->valueint > highest)
            return false;
    }
    return cJSON_IsArray(list) && cJSON_GetArraySize(list) <= longest;
}

static cc_status read_columns(const cJSON *body, roster_layout *layout, cc_error *err) {
    const cJSON *columns = cJSON_GetObjectItemCaseSensitive(body, "columns"), *column;
    if (!is_list_of_numbers(columns, ROSTER_MAX_NAME_COLUMNS, SHEET_MAX_COLUMNS))
        return cc_fail(err, CC_INVALID, "\"columns\" must list up to %d numbers from 1 to %d",
                       ROSTER_MAX_NAME_COLUMNS, SHEET_MAX_COLUMNS);
    layout->column_count = 0;
    cJSON_ArrayForEach(column, columns) {
        layout->columns[layout->column_count++] = column->valueint - 1;
    }
    return CC_OK;
}

static cc_status read_left_out(const cJSON *body, roster_layout *layout, cc_error *err) {
    const cJSON *lines = cJSON_GetObjectItemCaseSensitive(body, "left_out"), *line;
    if (!is_list_of_numbers(lines, SHEET_MAX_LINES, SHEET_MAX_LINES))
        return cc_fail(err, CC_INVALID, "\"left_out\" must list lines from 1 to %d",
                       SHEET_MAX_LINES);
    memset(layout->left_out, 0, sizeof layout->left_out);
    cJSON_ArrayForEach(line, lines) {
        layout->left_out[line->valueint] = true;
    }
    return CC_OK;
}

/* What the body says of the layout replaces what is proposed. */
static cc_status read_list(pasted_list *self, const cJSON *body, cc_error *err) {
    const char *names = "";
    int separator = CC_COUNT_OF(SEPARATORS) - 1;
    if (json_require(body, "names", err) || json_string(body, "names", &names, err) ||
        json_bool(body, "invite", &self->invites, err) ||
        json_choice(body, "separator", SEPARATOR_NAMES, &separator, err))
        return CC_INVALID;
    cc_status status = roster_read_sheet(names, SEPARATORS[separator], &self->cells, err);
    if (status)
        return status;
    roster_propose_layout(self->cells, &self->layout, &self->doubt);
    if (is_given(body, "header_line") || is_given(body, "columns"))
        self->doubt.message[0] = 0;
    if (json_int(body, "header_line", 0, SHEET_MAX_LINES, &self->layout.header_line, err) ||
        (is_given(body, "columns") && read_columns(body, &self->layout, err)) ||
        (is_given(body, "left_out") && read_left_out(body, &self->layout, err)))
        return CC_INVALID;
    return CC_OK;
}

static void skip_line(void *context, int line, const char *text, const char *why) {
    cJSON *json = json_append_object(((pasted_list *)context)->skipped);
    cJSON_AddNumberToObject(json, "line", line);
    cJSON_AddStringToObject(json, "text", text);
    cJSON_AddStringToObject(json, "why", why);
}

static void give_seat(pasted_list *self, const char *name, cJSON *json) {
    player who = {0};
    char token[ISSUED_TOKEN_SIZE];
    text_copy(who.name, sizeof who.name, name);
    issue_token(&who, token);
    entry_add_entrant(self->entry, &who);
    cJSON_AddNumberToObject(json, "entrant",
                            self->state->last_entrant_id + cJSON_GetArraySize(self->added));
    cJSON_AddStringToObject(json, "token", token);
}

static bool has_added(const pasted_list *self, const player *owner) {
    const cJSON *each;
    cJSON_ArrayForEach(each, self->added) {
        const char *id = cJSON_GetStringValue(cJSON_GetObjectItem(each, "player"));
        if (id && strcmp(id, owner->id) == 0)
            return true;
    }
    return false;
}

static void take_owner(pasted_list *self, int line, const player *owner) {
    bool entered = ledger_place_of(self->state, owner) != CC_NOBODY || has_added(self, owner);
    if (entered || bans_exclude(self->banned, owner)) {
        skip_line(self, line, owner->name, entered ? "already entered" : "banned");
        return;
    }
    cJSON *json = json_append_object(self->added);
    cJSON_AddNumberToObject(json, "line", line);
    cJSON_AddStringToObject(json, "name", owner->name);
    cJSON_AddStringToObject(json, "player", owner->id);
    if (self->entry)
        entry_add_entrant(self->entry, owner);
}

static void take_name(void *context, int line, const char *name) {
    pasted_list *self = context;
    const player *owner = accounts_find_named(self->accounts, name);
    bool claimed_only = self->state->settings.claimed_only;
    if (owner && (self->invites || claimed_only)) {
        take_owner(self, line, owner);
        return;
    }
    if (claimed_only) {
        skip_line(self, line, name, "nobody has claimed this name");
        return;
    }
    if (ledger_has_name(self->state, name)) {
        skip_line(self, line, name, "already entered");
        return;
    }
    if (owner) {
        skip_line(self, line, name, "a claimed name: invite its owner, or add to it");
        return;
    }
    cJSON *json = json_append_object(self->added);
    cJSON_AddNumberToObject(json, "line", line);
    cJSON_AddStringToObject(json, "name", name);
    if (self->entry)
        give_seat(self, name, json);
}

/* Makes the call's answer, with `added` and `skipped`. */
static cc_status list_names(pasted_list *self, api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    self->banned = call->services->banned;
    self->accounts = call->services->accounts;
    self->added = cJSON_AddArrayToObject(call->answer, "added");
    self->skipped = cJSON_AddArrayToObject(call->answer, "skipped");
    roster_listener listener = {take_name, skip_line, self};
    cc_status status = roster_read_names(self->cells, &self->layout, listener, err);
    if (self->doubt.message[0])
        return cc_fail(err, CC_INVALID, "%s", self->doubt.message);
    int limit = settings_entrant_limit(&self->state->settings);
    if (!status && self->state->entrant_count + cJSON_GetArraySize(self->added) > limit)
        return cc_fail(err, cJSON_GetArraySize(self->added) > limit ? CC_INVALID : CC_CONFLICT,
                       "a tournament holds at most %d entrants", limit);
    return status;
}

cc_status post_entrants(api_call *call, cc_error *err) {
    pasted_list list = {.state = &call->event->state, .entry = entry_create("enter")};
    cJSON_AddArrayToObject(list.entry, "entrants");
    cc_status status = read_list(&list, call->body, err);
    if (!status)
        status = list_names(&list, call, err);
    sheet_destroy(list.cells);
    if (!status)
        return record_for_organiser(call, list.entry, err);
    cJSON_Delete(list.entry);
    return status;
}

static void add_rows(const sheet *list, cJSON *rows) {
    for (const sheet_row *row = list->rows; row < list->rows + list->row_count; row++) {
        cJSON *json = json_append_object(rows);
        cJSON_AddNumberToObject(json, "line", row->line);
        cJSON *cells = cJSON_AddArrayToObject(json, "cells");
        for (int column = 0; column < row->cell_count; column++)
            cJSON_AddItemToArray(cells, cJSON_CreateString(sheet_cell(list, row, column)));
    }
}

static void add_layout(const pasted_list *self, cJSON *json) {
    const char *separator = strchr(SEPARATORS, self->cells->separator);
    cJSON_AddStringToObject(json, "separator", SEPARATOR_NAMES[separator - SEPARATORS]);
    cJSON_AddNumberToObject(json, "header_line", self->layout.header_line);
    cJSON *columns = cJSON_AddArrayToObject(json, "columns");
    for (int i = 0; i < self->layout.column_count; i++)
        cJSON_AddItemToArray(columns, cJSON_CreateNumber(self->layout.columns[i] + 1));
    cJSON *left_out = cJSON_AddArrayToObject(json, "left_out");
    for (int line = 1; line <= SHEET_MAX_LINES; line++)
        if (self->layout.left_out[line])
            cJSON_AddItemToArray(left_out, cJSON_CreateNumber(line));
}

cc_status preview_entrants(api_call *call, cc_error *err) {
    pasted_list list = {.state = &call->event->state};
    cc_status status = read_list(&list, call->body, err);
    if (!status) {
        cc_error problem;
        bool refused = list_names(&list, call, &problem) != CC_OK;
        json_add_optional(call->answer, "problem", refused ? problem.message : NULL);
        add_layout(&list, cJSON_AddObjectToObject(call->answer, "layout"));
        add_rows(list.cells, cJSON_AddArrayToObject(call->answer, "rows"));
    }
    sheet_destroy(list.cells);
    return status;
}
