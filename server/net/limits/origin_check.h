/* Whether a request comes from one of this site's own pages. */
#pragma once

#include "server/net/http/head.h"

/* `via_proxy` says that its X-Forwarded-* headers count. Programs send no Origin, and so pass; a
 * page cannot forge it. */
bool is_from_other_site(const http_head *head, bool via_proxy, bool over_tls);
