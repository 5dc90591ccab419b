/* A PNG picture as a data: URL, the one form in which users' pictures are kept and shown. */
#pragma once

#include <stddef.h>

#include "core/base/status.h"

/* Fails, calling it `what`, unless it is a whole, still PNG with nothing after its end, of at most
 * `max_bytes`, and at most `max_pixels` along each side. The pixels are not decoded. */
cc_status png_url_check(const char *url, size_t max_bytes, int max_pixels, const char *what,
                        cc_error *err);
