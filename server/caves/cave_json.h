#pragma once

#include <cjson/cJSON.h>

#include "server/caves/cave_ref.h"

/* The cave object of docs/reference/api.md. Safe on any thread. */
cJSON *cave_json(const cave_ref *ref);
/* Adds its `grid` at `level`, drawn with seed 0. */
cc_status cave_json_add_grid(cJSON *json, const cc_cave *cave, int level, cc_error *err);
