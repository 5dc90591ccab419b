#include "server/net/http/site_url.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "server/base/text.h"

static cc_span forwarded(const http_head *head, http_field field, bool via_proxy) {
    const char *list = via_proxy ? head_field(head, field) : "";
    return (cc_span){(const uint8_t *)list, strcspn(list, ", ")};
}

cc_span site_host(const http_head *head, bool via_proxy) {
    cc_span host = forwarded(head, FIELD_FORWARDED_HOST, via_proxy);
    return host.size > 0 ? host : text_span(head_field(head, FIELD_HOST));
}

bool site_has_tls(const http_head *head, bool via_proxy, bool over_tls) {
    cc_span scheme = forwarded(head, FIELD_FORWARDED_PROTO, via_proxy);
    return over_tls || (scheme.size == strlen("https") &&
                        strncasecmp((const char *)scheme.bytes, "https", scheme.size) == 0);
}

static bool is_made_of(cc_span text, const char *punctuation) {
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum(text.bytes[i]) && !strchr(punctuation, text.bytes[i]))
            return false;
    return true;
}

bool site_url_of(const http_head *head, bool via_proxy, bool over_tls, char out[SITE_URL_SIZE]) {
    cc_span host = site_host(head, via_proxy);
    cc_span prefix = forwarded(head, FIELD_FORWARDED_PREFIX, via_proxy);
    if (host.size == 0 || !is_made_of(host, ".-_:[]") || !is_made_of(prefix, "/.-_~%") ||
        (prefix.size > 0 && prefix.bytes[0] != '/'))
        return false;
    return snprintf(out, SITE_URL_SIZE, "%s://%.*s%.*s",
                    site_has_tls(head, via_proxy, over_tls) ? "https" : "http", (int)host.size,
                    (const char *)host.bytes, (int)prefix.size,
                    (const char *)prefix.bytes) < SITE_URL_SIZE;
}
