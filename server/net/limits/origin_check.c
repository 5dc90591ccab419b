#include "server/net/limits/origin_check.h"

#include <string.h>

#include "server/base/text.h"

static bool equals(cc_span one, cc_span other) {
    return one.size == other.size &&
           strncasecmp((const char *)one.bytes, (const char *)other.bytes, one.size) == 0;
}

/* Of a chain of proxies, the first is the one that the browser saw. */
static cc_span first_value(const http_head *head, http_field field) {
    const char *list = head_field(head, field);
    return (cc_span){(const uint8_t *)list, strcspn(list, ", ")};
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
    bool proxy_has_tls = equals(first_value(head, FIELD_FORWARDED_PROTO), text_span("https"));
    if (!is_https && (over_tls || (via_proxy && proxy_has_tls)))
        return true;
    cc_span host = first_value(head, FIELD_FORWARDED_HOST);
    if (!via_proxy || host.size == 0)
        host = text_span(head_field(head, FIELD_HOST));
    const char *default_port = is_https ? ":443" : ":80";
    return !equals(without(text_span(scheme_end + strlen("://")), default_port),
                   without(host, default_port));
}
