#include "server/base/fields.h"

#include <assert.h>
#include <stdint.h>

#include "server/base/text.h"

static bool is_zero(const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i])
            return false;
    return true;
}

static int64_t number_at(const void *at, size_t size) {
    assert(size == sizeof(uint8_t) || size == sizeof(int32_t) || size == sizeof(int64_t));
    if (size == sizeof(uint8_t))
        return *(const uint8_t *)at;
    return size == sizeof(int32_t) ? *(const int32_t *)at : *(const int64_t *)at;
}

static void set_number(void *at, size_t size, int64_t number) {
    if (size == sizeof(uint8_t))
        *(uint8_t *)at = (uint8_t)number;
    else if (size == sizeof(int32_t))
        *(int32_t *)at = (int32_t)number;
    else
        *(int64_t *)at = number;
}

static cJSON *element_to_json(const stored_field *field, const char *at) {
    if (field->members)
        return fields_to_json(field->members, at);
    return field->is_text ? cJSON_CreateString(at)
                          : cJSON_CreateNumber((double)number_at(at, field->size));
}

static cJSON *array_to_json(const stored_field *field, const char *at) {
    size_t count = field->count;
    while (count > 0 && is_zero(at + (count - 1) * field->size, field->size))
        count--;
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(array, element_to_json(field, at + i * field->size));
    return array;
}

cJSON *fields_to_json(const stored_field *table, const void *from) {
    cJSON *json = cJSON_CreateObject();
    for (const stored_field *field = table; field && field->name; field++) {
        const char *at = (const char *)from + field->offset;
        if (!is_zero(at, field->size * (field->count ? field->count : 1)))
            cJSON_AddItemToObjectCS(json, field->name,
                                    field->count ? array_to_json(field, at)
                                                 : element_to_json(field, at));
    }
    return json;
}

static void element_from_json(const stored_field *field, const cJSON *json, char *at) {
    if (field->members)
        fields_from_json(field->members, json, at);
    else if (field->is_text && cJSON_IsString(json))
        text_copy(at, field->size, json->valuestring);
    else if (!field->is_text && cJSON_IsNumber(json))
        set_number(at, field->size, (int64_t)json->valuedouble);
}

void fields_from_json(const stored_field *table, const cJSON *json, void *into) {
    for (const stored_field *field = table; field && field->name; field++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(json, field->name);
        char *at = (char *)into + field->offset;
        if (!field->count)
            element_from_json(field, value, at);
        const cJSON *element = field->count && value ? value->child : NULL;
        for (size_t i = 0; element && i < field->count; i++, element = element->next)
            element_from_json(field, element, at + i * field->size);
    }
}
