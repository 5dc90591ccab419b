/* The bans in force. A ban on an address is handed to net, which turns connections away. */
#pragma once

#include "server/base/player.h"
#include "server/net/net.h"
#include "server/store/store.h"

#define BANNED_MESSAGE "you have been banned from this server"

typedef struct bans bans;

typedef struct {
    char target[NET_ADDRESS_SIZE]; /* a player id, an IPv4 address or the start of an IPv6 /64 */
    bool is_address;
} ban;

/* From a player id or an IP address, as someone typed it. */
cc_status ban_parse(const char *text, ban *out, cc_error *err);
/* "player" or "address". */
const char *ban_kind(const ban *self);
/* `address` is NULL for a player who is not connected. */
bool ban_covers(const ban *self, const player *who, const char *address);

/* NULL if out of memory. */
bans *bans_create(void);
void bans_destroy(bans *self);
/* Puts the stored bans in force. Blocks. Until it has been called, no ban can be imposed. */
cc_status bans_restore(bans *self, store *from, net *serving, cc_error *err);

/* Neither changes the store. bans_lift is false if there was no such ban. */
cc_status bans_impose(bans *self, const ban *wanted, cc_error *err);
bool bans_lift(bans *self, const ban *unwanted);
/* Accepts NULL for `self`. */
bool bans_exclude(const bans *self, const player *who);
