#include "server/net/limits/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "server/base/number.h"
#include "server/base/text.h"

enum { V4_OFFSET = 12, V4_BITS = 32, V6_BITS = 128, GROUP_BITS = 64, TEXT_LIMIT = 64 };

static net_address from_v4(struct in_addr v4) {
    net_address mapped = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(mapped.s6_addr + V4_OFFSET, &v4, sizeof v4);
    return mapped;
}

static char *without_port(char *text) {
    char *colon = strchr(text, ':');
    if (text[0] == '[') {
        text[strcspn(text, "]")] = 0;
        return text + 1;
    }
    if (colon && !strchr(colon + 1, ':'))
        *colon = 0;
    return text;
}

bool address_parse(const char *text, net_address *out) {
    char copy[TEXT_LIMIT];
    cc_span trimmed = text_trim(text);
    if (snprintf(copy, sizeof copy, "%.*s", (int)trimmed.size, trimmed.bytes) >= TEXT_LIMIT)
        return false;
    const char *bare = without_port(copy);
    struct in_addr v4;
    if (inet_pton(AF_INET, bare, &v4) != 1)
        return inet_pton(AF_INET6, bare, out) == 1;
    *out = from_v4(v4);
    return true;
}

void address_format(const net_address *self, char out[INET6_ADDRSTRLEN]) {
    if (IN6_IS_ADDR_V4MAPPED(self))
        inet_ntop(AF_INET, self->s6_addr + V4_OFFSET, out, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, self, out, INET6_ADDRSTRLEN);
}

bool address_of_peer(int fd, net_address *out) {
    socket_endpoint peer = {0};
    socklen_t size = sizeof peer;
    if (getpeername(fd, &peer.any, &size) != 0)
        return false;
    *out = peer.any.sa_family == AF_INET6 ? peer.v6.sin6_addr : from_v4(peer.v4.sin_addr);
    return true;
}

bool address_is_loopback(const net_address *self) {
    return IN6_IS_ADDR_LOOPBACK(self) ||
           (IN6_IS_ADDR_V4MAPPED(self) && self->s6_addr[V4_OFFSET] == IN_LOOPBACKNET);
}

static net_address prefix_of(net_address whole, int bits) {
    for (size_t i = 0; i < sizeof whole.s6_addr; i++, bits -= 8) {
        if (bits < 8)
            whole.s6_addr[i] &= bits > 0 ? 0xff << (8 - bits) : 0;
    }
    return whole;
}

net_address address_group(const net_address *self) {
    return IN6_IS_ADDR_V4MAPPED(self) ? *self : prefix_of(*self, GROUP_BITS);
}

bool address_network(const char *text, char out[INET6_ADDRSTRLEN]) {
    net_address address;
    if (!address_parse(text, &address) || address_is_loopback(&address))
        return false;
    address = address_group(&address);
    address_format(&address, out);
    return true;
}

bool address_range_parse(const char *text, address_range *out) {
    char address[TEXT_LIMIT];
    size_t length = strcspn(text, "/");
    snprintf(address, sizeof address, "%.*s", (int)length, text);
    if (!address_parse(address, &out->first))
        return false;
    int64_t width = IN6_IS_ADDR_V4MAPPED(&out->first) ? V4_BITS : V6_BITS, bits = width;
    if (text[length] && !number_parse(text + length + 1, 0, width, &bits))
        return false;
    out->bits = (int)(V6_BITS - width + bits);
    out->first = prefix_of(out->first, out->bits);
    return true;
}

bool address_in_range(const net_address *self, const address_range *range) {
    net_address prefix = prefix_of(*self, range->bits);
    return IN6_ARE_ADDR_EQUAL(&prefix, &range->first);
}
