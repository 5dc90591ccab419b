#include "server/tournament/ledger/brand.h"

#include <ctype.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/png_url.h"
#include "server/base/text.h"

enum { LOGO_BYTES = 72 << 10, LOGO_PIXELS = 1024, LINE_LETTERS = 120 };
/* Each stays in the log. */
enum { CHANGE_LIMIT = 2000, LOGO_LIMIT = 40 };

static const char *const COLOURS[] = {"accent", "backdrop"};

typedef struct {
    const char *key, *what;
    int count, letters;
} text_list;

static const text_list LISTS[] = {
    {"casters", "a caster's name", 4, 30},
    {"ticker", "a line of the ticker", 10, LINE_LETTERS},
};

static const char *text_of(const shared_bytes *text) {
    return (const char *)shared_bytes_span(text).bytes;
}

static void replace(shared_bytes **kept, shared_bytes *next) {
    shared_bytes_release(*kept);
    *kept = next;
}

cc_status brand_apply(event_brand *self, const cJSON *entry, cc_error *err) {
    const cJSON *fields = cJSON_GetObjectItemCaseSensitive(entry, "brand");
    const cJSON *logo = cJSON_GetObjectItemCaseSensitive(entry, "logo");
    const char *url = cJSON_GetStringValue(logo);
    if (!cJSON_IsObject(fields))
        return CC_OK;
    char *text = cJSON_PrintUnformatted(fields);
    event_brand next = {.fields = text ? shared_bytes_copy(text_span(text)) : NULL,
                        .logo = url ? shared_bytes_copy(text_span(url)) : NULL};
    cJSON_free(text);
    if (!next.fields || (url && !next.logo)) {
        brand_free(&next);
        return cc_out_of_memory(err);
    }
    replace(&self->fields, next.fields);
    if (logo)
        replace(&self->logo, next.logo);
    self->changes++;
    self->logos += url != NULL;
    return CC_OK;
}

static cc_status add_colour(cJSON *fields, const char *key, const cJSON *from, cc_error *err) {
    const char *typed = NULL;
    char colour[sizeof "#rrggbb"] = "";
    if (json_string(from, key, &typed, err))
        return CC_INVALID;
    if (typed &&
        (strlen(typed) != 7 || typed[0] != '#' || strspn(typed + 1, "0123456789abcdefABCDEF") != 6))
        return cc_fail(err, CC_INVALID, "\"%s\" must be a colour such as \"#ffb43a\"", key);
    for (int i = 0; typed && typed[i]; i++)
        colour[i] = (char)tolower(typed[i]);
    json_add_optional(fields, key, colour);
    return CC_OK;
}

/* Blank lines are left out. */
static cc_status add_list(cJSON *fields, const text_list *kind, const cJSON *from, cc_error *err) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(from, kind->key), *item;
    cJSON *lines = cJSON_AddArrayToObject(fields, kind->key);
    if (list && !cJSON_IsNull(list) && !cJSON_IsArray(list))
        return cc_fail(err, CC_INVALID, "\"%s\" must be a list of texts", kind->key);
    cJSON_ArrayForEach(item, list) {
        char line[TEXT_SIZE(LINE_LETTERS)];
        if (!cJSON_IsString(item))
            return cc_fail(err, CC_INVALID, "\"%s\" must be a list of texts", kind->key);
        if (text_trim(item->valuestring).size == 0)
            continue;
        if (cJSON_GetArraySize(lines) == kind->count)
            return cc_fail(err, CC_INVALID, "\"%s\" may have at most %d lines", kind->key,
                           kind->count);
        if (text_take_line(item->valuestring, kind->letters, kind->what, line, err))
            return CC_INVALID;
        cJSON_AddItemToArray(lines, cJSON_CreateString(line));
    }
    return CC_OK;
}

static cc_status add_logo(const event_brand *self, const cJSON *asked, cJSON *entry,
                          cc_error *err) {
    const char *url = NULL;
    if (!cJSON_GetObjectItemCaseSensitive(asked, "logo"))
        return CC_OK;
    cc_status status = json_string(asked, "logo", &url, err);
    if (!status && url)
        status = png_url_check(url, LOGO_BYTES, LOGO_PIXELS, "the logo", err);
    if (status || (url && self->logo && strcmp(url, text_of(self->logo)) == 0))
        return status;
    if (url && self->logos >= LOGO_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a tournament takes at most %d logos", LOGO_LIMIT);
    json_add_optional(entry, "logo", url);
    return CC_OK;
}

static const cJSON *source_of(const char *key, const cJSON *asked, const cJSON *present) {
    return cJSON_GetObjectItemCaseSensitive(asked, key) ? asked : present;
}

static cc_status add_fields(cJSON *fields, const cJSON *asked, const cJSON *present,
                            cc_error *err) {
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < CC_COUNT_OF(COLOURS); i++)
        status = add_colour(fields, COLOURS[i], source_of(COLOURS[i], asked, present), err);
    for (size_t i = 0; !status && i < CC_COUNT_OF(LISTS); i++)
        status = add_list(fields, &LISTS[i], source_of(LISTS[i].key, asked, present), err);
    return status;
}

cc_status brand_change(const event_brand *self, const cJSON *asked, cJSON *entry, cc_error *err) {
    if (self->changes >= CHANGE_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a tournament's look can change at most %d times",
                       CHANGE_LIMIT);
    cJSON *present = brand_json(self), *fields = cJSON_AddObjectToObject(entry, "brand");
    cc_status status = add_fields(fields, asked, present, err);
    cJSON_Delete(present);
    return status ? status : add_logo(self, asked, entry, err);
}

void brand_carry_over(const event_brand *self, cJSON *entry) {
    if (self->fields)
        cJSON_AddItemToObject(entry, "brand", brand_json(self));
    if (self->logo)
        cJSON_AddStringToObject(entry, "logo", text_of(self->logo));
}

cJSON *brand_json(const event_brand *self) {
    return self->fields ? cJSON_Parse(text_of(self->fields)) : NULL;
}

cJSON *brand_logo_json(const event_brand *self) {
    cJSON *json = self->logo ? cJSON_CreateObject() : NULL;
    if (json)
        cJSON_AddStringToObject(json, "url", text_of(self->logo));
    return json;
}

cJSON *brand_answer_json(const event_brand *self) {
    cJSON *json = self->fields ? brand_json(self) : cJSON_CreateObject();
    if (!self->fields)
        add_fields(json, NULL, NULL, NULL);
    json_add_optional(json, "logo", self->logo ? text_of(self->logo) : NULL);
    return json;
}

event_brand brand_copy(const event_brand *self) {
    if (self->fields)
        shared_bytes_hold(self->fields);
    if (self->logo)
        shared_bytes_hold(self->logo);
    return *self;
}

void brand_free(event_brand *self) {
    replace(&self->fields, NULL);
    replace(&self->logo, NULL);
}
