#include "server/base/json.h"

#include <inttypes.h>
#include <string.h>

static const cJSON *field(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

/* cJSON's strings end at the first NUL, so the rest of one would be lost without a word. */
static bool holds_nul(cc_span text) {
    static const char ESCAPED[] = "\\u0000";
    for (size_t i = 0; i < text.size; i += text.bytes[i] == '\\' ? 2 : 1) {
        bool fits = text.size - i >= strlen(ESCAPED);
        if (text.bytes[i] == 0 || (fits && memcmp(text.bytes + i, ESCAPED, strlen(ESCAPED)) == 0))
            return true;
    }
    return false;
}

cc_status json_parse_object(cc_span text, cJSON **out, cc_error *err) {
    *out = NULL;
    if (holds_nul(text))
        return cc_fail(err, CC_INVALID, "text must not hold a NUL character");
    const char *end = NULL, *last = (const char *)text.bytes + text.size;
    *out = cJSON_ParseWithLengthOpts((const char *)text.bytes, text.size, &end, false);
    while (*out && end < last && strchr(" \t\r\n", *end))
        end++;
    if (cJSON_IsObject(*out) && end == last)
        return CC_OK;
    cJSON_Delete(*out);
    *out = NULL;
    return cc_fail(err, CC_INVALID, "expected one JSON object");
}

cc_status json_int64(const cJSON *object, const char *key, int64_t min, int64_t max, int64_t *out,
                     cc_error *err) {
    const cJSON *item = field(object, key);
    if (!item)
        return CC_OK;
    double value = cJSON_GetNumberValue(item); /* NaN if it is no number */
    bool in_range = value >= (double)min && value <= (double)max && value < (double)INT64_MAX;
    if (!in_range || value != (double)(int64_t)value)
        return cc_fail(err, CC_INVALID,
                       "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, key, min, max);
    *out = (int64_t)value;
    return CC_OK;
}

cc_status json_int(const cJSON *object, const char *key, int min, int max, int *out,
                   cc_error *err) {
    int64_t value = *out;
    cc_status status = json_int64(object, key, min, max, &value, err);
    *out = (int)value;
    return status;
}

cc_status json_bool(const cJSON *object, const char *key, bool *out, cc_error *err) {
    const cJSON *item = field(object, key);
    if (item && !cJSON_IsBool(item))
        return cc_fail(err, CC_INVALID, "\"%s\" must be true or false", key);
    if (item)
        *out = cJSON_IsTrue(item);
    return CC_OK;
}

cc_status json_string(const cJSON *object, const char *key, const char **out, cc_error *err) {
    const cJSON *item = field(object, key);
    if (item && !cJSON_IsString(item))
        return cc_fail(err, CC_INVALID, "\"%s\" must be a string", key);
    if (item)
        *out = item->valuestring;
    return CC_OK;
}

cc_status json_choice(const cJSON *object, const char *key, const char *const *choices, int *out,
                      cc_error *err) {
    const cJSON *item = field(object, key);
    if (!item)
        return CC_OK;
    for (int i = 0; choices[i] && cJSON_IsString(item); i++) {
        if (strcmp(choices[i], item->valuestring) == 0) {
            *out = i;
            return CC_OK;
        }
    }
    cc_buffer list = {0};
    for (int i = 0; choices[i]; i++)
        cc_buffer_printf(&list, "%s%s", i ? ", " : "", choices[i]);
    cc_describe(err, "\"%s\" must be one of: %s", key, cc_buffer_text(&list));
    cc_buffer_free(&list);
    return CC_INVALID;
}

cc_status json_require(const cJSON *object, const char *key, cc_error *err) {
    return field(object, key) ? CC_OK : cc_fail(err, CC_INVALID, "\"%s\" is missing", key);
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNumber(field) ? field->valuedouble : 0;
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    if (cJSON_AddItemToArray(array, object))
        return object;
    cJSON_Delete(object);
    return NULL;
}

cJSON *json_replace_with_object(cJSON *object, const char *key) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    return cJSON_AddObjectToObject(object, key);
}

void json_add_optional(cJSON *object, const char *key, const char *text) {
    if (text && *text)
        cJSON_AddStringToObject(object, key, text);
    else
        cJSON_AddNullToObject(object, key);
}

void json_add_time(cJSON *object, const char *key, int64_t at) {
    cJSON_AddItemToObject(object, key, at ? cJSON_CreateNumber((double)at) : cJSON_CreateNull());
}
