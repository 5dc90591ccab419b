#include "server/people/site.h"

#include <stdlib.h>

#include "server/base/json.h"
#include "server/base/text.h"
#include "server/store/caves/site.h"

struct site {
    catalog *sets;
    cJSON *stored; /* NULL until it has been read */
};

enum { NAME_LIMIT = 40 }; /* letters */

typedef struct site_field site_field;
struct site_field {
    const char *key;
    /* Appends `text`, which is not blank, as it is to be stored. */
    cc_status (*take)(const site *self, const site_field *field, const char *text, cc_buffer *out,
                      cc_error *err);
    int limit; /* of a text in paragraphs, in code points */
};

static cc_status take_name(const site *self, const site_field *field, const char *text,
                           cc_buffer *out, cc_error *err) {
    (void)self, (void)field;
    char name[TEXT_SIZE(NAME_LIMIT)];
    cc_status status = text_take_line(text, NAME_LIMIT, "the site's name", name, err);
    if (!status)
        cc_buffer_printf(out, "%s", name);
    return status;
}

static cc_status take_paragraphs(const site *self, const site_field *field, const char *text,
                                 cc_buffer *out, cc_error *err) {
    (void)self;
    cc_span trimmed = text_trim(text);
    if (!text_is_utf8(trimmed))
        return cc_fail(err, CC_INVALID, "the %s must be UTF-8 text", field->key);
    int length = 0;
    for (size_t i = 0; i < trimmed.size; i++) {
        uint8_t byte = trimmed.bytes[i];
        if (byte == '\r')
            continue;
        length += (byte & 0xC0) != 0x80;
        cc_buffer_append(out, &byte, 1);
    }
    if (length > field->limit)
        return cc_fail(err, CC_INVALID, "the %s may be %d characters long, not %d", field->key,
                       field->limit, length);
    return CC_OK;
}

static cc_status take_set(const site *self, const site_field *field, const char *text,
                          cc_buffer *out, cc_error *err) {
    (void)field;
    const catalog_set *set = catalog_find(self->sets, text);
    if (!set)
        return cc_fail(err, CC_INVALID, "there is no such set to feature");
    if (!catalog_next_playable(set, 0))
        return cc_fail(err, CC_INVALID, "set %s has no playable cave", set->id);
    cc_buffer_printf(out, "%s", set->id);
    return CC_OK;
}

static const site_field FIELDS[] = {
    {"name", .take = take_name},       {"welcome", take_paragraphs, 1000},
    {"rules", take_paragraphs, 10000}, {"contact", take_paragraphs, 500},
    {"featured", .take = take_set},
};

site *site_create(catalog *sets) {
    site *self = calloc(1, sizeof *self);
    if (self)
        self->sets = sets;
    return self;
}

void site_destroy(site *self) {
    if (self)
        cJSON_Delete(self->stored);
    free(self);
}

static const char *value_of(const site *self, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(self->stored, key));
}

void site_take(site *self, cJSON *stored) {
    cJSON_Delete(self->stored);
    self->stored = stored;
    catalog_feature(self->sets, value_of(self, "featured"));
}

static cc_status read_stored(database *db, void *stored, cc_error *err) {
    return site_read(db, stored, err);
}

cc_status site_restore(site *self, store *from, cc_error *err) {
    cJSON *stored = NULL;
    cc_status status = store_read_now(from, read_stored, &stored, err);
    site_take(self, stored);
    return status;
}

static cc_status check_change(const site *self, const site_field *field, const cJSON *request,
                              cJSON *changes, cc_error *err) {
    const char *text = NULL;
    cc_status status = json_string(request, field->key, &text, err);
    if (status || !text)
        return status;
    cc_buffer value = {0};
    if (text_trim(text).size > 0)
        status = field->take(self, field, text, &value, err);
    if (!status &&
        (value.failed || !cJSON_AddStringToObject(changes, field->key, cc_buffer_text(&value))))
        status = cc_out_of_memory(err);
    cc_buffer_free(&value);
    return status;
}

cc_status site_check_changes(const site *self, const cJSON *request, cJSON **out, cc_error *err) {
    cc_status status = CC_OK;
    *out = cJSON_CreateObject();
    for (size_t i = 0; !status && i < CC_COUNT_OF(FIELDS); i++)
        status = check_change(self, &FIELDS[i], request, *out, err);
    if (!status && !cJSON_GetArraySize(*out))
        return cc_fail(err, CC_INVALID, "give any of name, welcome, rules, contact and featured");
    return status;
}

cJSON *site_json(const site *self) {
    cJSON *json = cJSON_CreateObject();
    for (size_t i = 0; i < CC_COUNT_OF(FIELDS); i++) {
        const char *value = value_of(self, FIELDS[i].key);
        cJSON_AddStringToObject(json, FIELDS[i].key, value ? value : "");
    }
    return json;
}

const char *site_display_name(const site *self) {
    const char *name = value_of(self, "name");
    return name && *name ? name : "cavecast";
}
