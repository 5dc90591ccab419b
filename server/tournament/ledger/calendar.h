#pragma once

#include "server/tournament/ledger/ledger.h"

/* Appends the event as iCalendar (RFC 5545). `link` leads to its page, and may be empty.
 * CC_NOT_FOUND if it has no `starts_at`. */
cc_status calendar_write(const ledger *self, const char *id, const char *link, cc_buffer *out,
                         cc_error *err);
