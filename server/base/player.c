#include "server/base/player.h"

#include <string.h>

enum { SHORTEST_TOKEN = 32, LONGEST_TOKEN = 128 };

static const char TOKEN_ALPHABET[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";

cc_status player_from_token(const char *token, player *out, cc_error *err) {
    *out = (player){0};
    size_t length = token ? strspn(token, TOKEN_ALPHABET) : 0;
    if (length < SHORTEST_TOKEN || length > LONGEST_TOKEN || token[length])
        return cc_fail(err, CC_FORBIDDEN,
                       "this needs a player token of %d to %d letters, digits, - or _",
                       SHORTEST_TOKEN, LONGEST_TOKEN);
    sha256_hex((cc_span){(const uint8_t *)token, length}, out->hash);
    memcpy(out->id, out->hash, sizeof out->id - 1);
    return CC_OK;
}

cc_status player_set_name(player *self, const char *name, cc_error *err) {
    return text_take_line(name, PLAYER_NAME_LIMIT, "a name", self->name, err);
}

bool player_is(const player *self, const player *other) {
    return self->hash[0] && sha256_equal(self->hash, other->hash);
}
