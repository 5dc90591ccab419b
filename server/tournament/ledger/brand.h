/* How an event looks on air. A `brand` entry has `brand`, with the colours, the casters' names and
 * the ticker, and `logo` if that changes. A `create` entry may have both too. */
#pragma once

#include <cjson/cJSON.h>

#include "core/base/status.h"
#include "server/base/shared_bytes.h"

typedef struct {
    shared_bytes *fields; /* a JSON object; NULL until it is first set */
    shared_bytes *logo;   /* a PNG as a data: URL, or NULL */
    int changes, logos;   /* so far */
} event_brand;

/* Takes in what an entry has of it. A failure changes nothing. */
cc_status brand_apply(event_brand *self, const cJSON *entry, cc_error *err);
/* Checks what an organiser `asked` for, and fills in the entry that makes that change. */
cc_status brand_change(const event_brand *self, const cJSON *asked, cJSON *entry, cc_error *err);
/* Adds all of it to the `create` entry of another event. */
void brand_carry_over(const event_brand *self, cJSON *entry);

/* The feed's documents `brand` and `logo`, or NULL where there is none. The caller frees them. */
cJSON *brand_json(const event_brand *self);
cJSON *brand_logo_json(const event_brand *self);
/* Both in one object, with every field, in the form that brand_change takes. */
cJSON *brand_answer_json(const event_brand *self);

/* A copy shares the texts, and is freed too. */
event_brand brand_copy(const event_brand *self);
void brand_free(event_brand *self);
