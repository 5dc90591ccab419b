/* The `standings` and `lead` documents of docs/reference/protocol.md. */
#pragma once

#include <cjson/cJSON.h>
#include <stddef.h>

#include "core/match/match.h"

/* `names` has one entry per seat of the match. So has `seat_numbers`, which gives the number that
 * each goes by in its room; NULL numbers them from 0. The caller frees the result. */
cJSON *standings_json(const cc_match *match, const char *const *names, const int *seat_numbers);
/* NULL while the game is level. `seat_numbers` is as above, but never NULL. */
cJSON *lead_json(cc_lead lead, const int *seat_numbers);
/* Whether `now` is worth sending, `since_ms` after `shown` was. */
bool lead_is_news(cc_lead now, cc_lead shown, int64_t since_ms);
/* Adds rank, status, time_ms, score, diamonds, deaths and kills to `object`. */
void standing_add_fields(cJSON *object, const cc_standing *standing);

/* One of a standing's numbers. */
typedef struct {
    const char *key;
    size_t offset;
} standing_field;

/* Ends with a zeroed row. */
extern const standing_field STANDING_FIELDS[];

int32_t standing_value(const cc_standing *standing, const standing_field *field);
/* Reads what standing_add_fields wrote. */
cc_status standing_read_fields(const cJSON *object, cc_standing *standing, cc_error *err);
