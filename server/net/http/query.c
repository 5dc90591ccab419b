#include "server/net/http/query.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A % that starts no escape stands for itself, as in a browser. */
uint8_t url_take_decoded(cc_span *rest) {
    const uint8_t *at = rest->bytes;
    bool is_escape = at[0] == '%' && rest->size >= 3 && isxdigit(at[1]) && isxdigit(at[2]);
    size_t used = is_escape ? 3 : 1;
    *rest = (cc_span){at + used, rest->size - used};
    return is_escape ? (uint8_t)strtol((char[]){(char)at[1], (char)at[2], 0}, NULL, 16) : at[0];
}

bool net_query_decode(cc_span rest, net_query *out) {
    cc_buffer *pairs = &out->pairs;
    bool in_name = true;
    while (rest.size > 0) {
        uint8_t raw = rest.bytes[0], byte = url_take_decoded(&rest);
        if (byte == 0)
            return false;
        in_name = raw == '&' || (in_name && raw != '=');
        if (in_name && byte == '=') /* it must not pass for the end of the name */
            byte = '_';
        cc_buffer_byte(pairs, raw == '&' ? 0 : raw == '+' ? ' ' : byte);
    }
    if (pairs->size > 0)
        cc_buffer_byte(pairs, 0);
    return true;
}

const char *net_query_nth(const net_query *query, const char *name, int index) {
    const char *pair = cc_buffer_text(&query->pairs), *end = pair + query->pairs.size;
    size_t length = strlen(name);
    for (; pair < end; pair += strlen(pair) + 1) {
        if (strcspn(pair, "=") == length && strncmp(pair, name, length) == 0 && index-- == 0)
            return pair[length] ? pair + length + 1 : "";
    }
    return NULL;
}

const char *net_query_get(const net_query *query, const char *name) {
    return net_query_nth(query, name, 0);
}
