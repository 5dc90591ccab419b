/* Checks the replays in a file of any kind that holds some. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "server/replay/tally.h"

enum { VERIFY_MAX_FILE_BYTES = 256 << 20 };

/* Fails only if the file cannot be read as any kind. A wrong replay goes into the tally. */
cc_status verify_bytes(cc_span bytes, verify_tally *tally, cc_error *err);
