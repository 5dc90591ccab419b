#include "server/net/limits/origin_check.h"

#include <string.h>

#include "server/base/text.h"
#include "server/net/http/site_url.h"

static bool equals(cc_span one, cc_span other) {
    return one.size == other.size &&
           strncasecmp((const char *)one.bytes, (const char *)other.bytes, one.size) == 0;
}

static cc_span without(cc_span text, const char *end) {
    size_t size = strlen(end);
    if (text.size > size && memcmp(text.bytes + text.size - size, end, size) == 0)
        text.size -= size;
    return text;
}

/* A request that seems plain may have come through TLS at a proxy, so https always passes. */
bool is_from_other_site(const http_head *head, bool via_proxy, bool over_tls) {
    const char *origin = head_field(head, FIELD_ORIGIN), *scheme_end = strstr(origin, "://");
    if (!scheme_end)
        return *origin != 0;
    bool is_https = strncasecmp(origin, "https:", strlen("https:")) == 0;
    if (!is_https && site_has_tls(head, via_proxy, over_tls))
        return true;
    cc_span host = site_host(head, via_proxy);
    const char *default_port = is_https ? ":443" : ":80";
    return !equals(without(text_span(scheme_end + strlen("://")), default_port),
                   without(host, default_port));
}
