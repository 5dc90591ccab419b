/* IP addresses. An IPv4 one is kept in its IPv6-mapped form. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

typedef struct in6_addr net_address;

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_endpoint;

typedef struct {
    net_address first;
    int bits;
} address_range;

/* Spaces around it are ignored, and so is a port, as in "192.0.2.1:80" or "[2001:db8::1]:80". */
bool address_parse(const char *text, net_address *out);
void address_format(const net_address *self, char out[INET6_ADDRSTRLEN]);
/* False if the client has already gone. */
bool address_of_peer(int fd, net_address *out);
bool address_is_loopback(const net_address *self);
/* What counts as one client: an IPv4 address, or an IPv6 /64, which any one host may own. */
net_address address_group(const net_address *self);
/* The group of the address in `text`. False if it is none, or this machine's own, which limits pass
 * over, as everyone behind an untrusted proxy has it. */
bool address_network(const char *text, char out[INET6_ADDRSTRLEN]);

/* ADDRESS or ADDRESS/BITS. */
bool address_range_parse(const char *text, address_range *out);
bool address_in_range(const net_address *self, const address_range *range);
