#pragma once

#include "server/api/call.h"

/* The cave whose set id and number are the call's first two parameters. */
cc_status api_find_cave(const api_call *call, cave_ref *out, cc_error *err);
