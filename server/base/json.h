/* Reading fields out of untrusted JSON objects. An absent or null field leaves *out as it is; a
 * wrong one fails with a message that names it. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

/* The caller frees *out with cJSON_Delete. */
cc_status json_parse_object(cc_span text, cJSON **out, cc_error *err);

cc_status json_int64(const cJSON *object, const char *key, int64_t min, int64_t max, int64_t *out,
                     cc_error *err);
cc_status json_int(const cJSON *object, const char *key, int min, int max, int *out, cc_error *err);
cc_status json_bool(const cJSON *object, const char *key, bool *out, cc_error *err);
/* *out is borrowed from `object`. */
cc_status json_string(const cJSON *object, const char *key, const char **out, cc_error *err);
/* A string from `choices`, which ends with NULL, as its index. */
cc_status json_choice(const cJSON *object, const char *key, const char *const *choices, int *out,
                      cc_error *err);
/* Fails if the field is absent or null. */
cc_status json_require(const cJSON *object, const char *key, cc_error *err);

/* For JSON that we wrote ourselves: the field, or "" or 0 if there is none of that type. */
const char *json_text(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key);

/* Appends a new object to `array` and returns it. */
cJSON *json_append_object(cJSON *array);
/* Puts a new object in place of the field `key`, if any, and returns it. */
cJSON *json_replace_with_object(cJSON *object, const char *key);
/* Adds `text`, or null if it is NULL or empty. */
void json_add_optional(cJSON *object, const char *key, const char *text);
/* Adds milliseconds since 1970, or null for 0. */
void json_add_time(cJSON *object, const char *key, int64_t at);
