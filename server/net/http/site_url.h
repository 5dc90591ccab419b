/* The address of the site, as the browser that sent a request knows it. */
#pragma once

#include "server/net/http/head.h"

enum { SITE_URL_SIZE = 320 };

/* Of a chain of proxies, the first is the one that the browser saw. `via_proxy` says that the
 * X-Forwarded-* headers count. */
cc_span site_host(const http_head *head, bool via_proxy);
bool site_has_tls(const http_head *head, bool via_proxy, bool over_tls);
/* Such as "https://example.org/games/cave". False if the headers make no URL. */
bool site_url_of(const http_head *head, bool via_proxy, bool over_tls, char out[SITE_URL_SIZE]);
