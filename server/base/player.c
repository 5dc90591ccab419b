#include "server/base/player.h"

#include <ctype.h>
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

cc_status player_id_parse(const char *text, char out[PLAYER_ID_SIZE], cc_error *err) {
    cc_span id = text_trim(text);
    size_t size = 0;
    for (; size < id.size && size < PLAYER_ID_SIZE - 1 && isxdigit(id.bytes[size]); size++)
        out[size] = (char)tolower(id.bytes[size]);
    out[size] = 0;
    if (size != id.size || size != PLAYER_ID_SIZE - 1)
        return cc_fail(err, CC_INVALID, "that is not a player's id");
    return CC_OK;
}

cc_status player_set_miner(player *self, const char *miner, cc_error *err) {
    size_t length = strspn(miner, "abcdefghijklmnopqrstuvwxyz");
    if (miner[length] || length >= sizeof self->miner)
        return cc_fail(err, CC_INVALID, "\"miner\" must be at most %zu letters from a to z",
                       sizeof self->miner - 1);
    text_copy(self->miner, sizeof self->miner, miner);
    return CC_OK;
}

bool player_is(const player *self, const player *other) {
    return self->hash[0] && sha256_equal(self->hash, other->hash);
}

bool player_is_own_bot(const player *self) {
    return self->bot >= BOT_EASY && self->bot <= BOT_HARD;
}

static const char *const BOT_NAMES[] = {
    [BOT_EASY] = "easy",     [BOT_MEDIUM] = "medium", [BOT_HARD] = "hard",
    [BOT_REMOTE] = "remote", [BOT_REPLAY] = "replay",
};

const char *bot_kind_name(bot_kind kind) {
    return BOT_NAMES[kind];
}

bot_kind bot_kind_named(const char *name) {
    for (bot_kind kind = BOT_EASY; name && kind < CC_COUNT_OF(BOT_NAMES); kind++)
        if (strcmp(BOT_NAMES[kind], name) == 0)
            return kind;
    return NO_BOT;
}
