/* Where visitors find this site, for links that are read elsewhere. */
#pragma once

#include "server/api/call.h"

/* Appends it, with its last slash: --public-url, or else the address that this request was sent to.
 */
void public_url_write(const api_call *call, cc_buffer *out);
