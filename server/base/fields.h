/* Turns a struct that holds no pointers into JSON and back, by a table of its fields. Zeros are
 * left out and absent fields read as zero, so a later version may add fields and still read what an
 * earlier one stored. Names must stay, and so must the numbers of an enum. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stddef.h>

/* A table ends with a zeroed row. */
typedef struct stored_field {
    const char *name;
    size_t offset, size; /* of one element */
    size_t count;        /* of elements; 0 if it is no array */
    bool is_text;
    const struct stored_field *members; /* of a struct; NULL for a text, a number or a bool */
} stored_field;

#define FIELD_AT(type, member) .name = #member, .offset = offsetof(type, member)
#define FIELD_SIZE(type, member) sizeof(((type *)0)->member)
#define FIELD_ITEM_SIZE(type, member) sizeof(*((type *)0)->member)

#define FIELD_STRUCT(type, member, table)                                                          \
    { FIELD_AT(type, member), .size = FIELD_SIZE(type, member), .members = (table) }
#define FIELD_NUMBER(type, member) FIELD_STRUCT(type, member, NULL)
#define FIELD_TEXT(type, member)                                                                   \
    { FIELD_AT(type, member), .size = FIELD_SIZE(type, member), .is_text = true }
/* With a NULL `table`, of numbers. */
#define FIELD_ARRAY(type, member, table)                                                           \
    {                                                                                              \
        FIELD_AT(type, member), .size = FIELD_ITEM_SIZE(type, member),                             \
                                .count = FIELD_SIZE(type, member) / FIELD_ITEM_SIZE(type, member), \
                                .members = (table)                                                 \
    }

/* The caller frees it. A NULL table has no fields. */
cJSON *fields_to_json(const stored_field *table, const void *from);
/* `into` must be zeroed. */
void fields_from_json(const stored_field *table, const cJSON *json, void *into);
