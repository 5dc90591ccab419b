#include <limits.h>
#include <string.h>

#include "core/tournament/cup.h"
#include "server/base/json.h"
#include "server/tournament/ledger/entries.h"
#include "server/tournament/ledger/qualifier.h"

static const entry_kind *kind_of(const ledger *self, const cJSON *entry) {
    static const entry_kind *const TABLES[] = {QUALIFIER_ENTRIES, PLAY_ENTRIES, SET_UP_ENTRIES,
                                               TIMETABLE_ENTRIES};
    for (size_t i = qualifier_is_on(self) ? 0 : 1; i < CC_COUNT_OF(TABLES); i++)
        for (const entry_kind *kind = TABLES[i]; kind->type; kind++)
            if (entry_is(entry, kind->type))
                return kind;
    return NULL;
}

cc_status ledger_apply(ledger *self, const cJSON *entry, cc_error *err) {
    const entry_kind *kind = kind_of(self, entry);
    if (!kind)
        return cc_fail(err, CC_UNSUPPORTED, "this version does not know that type of entry");
    if (entry_is(entry, "create") != !self->settings.format)
        return cc_fail(err, CC_INVALID, "a log has one \"create\" entry, which comes first");
    if (self->called_off[0] && !entry_is(entry, "settings") && !entry_is(entry, "remove") &&
        !entry_is(entry, "remove_caster") && !entry_is(entry, "brand"))
        return cc_fail(err, CC_CONFLICT, "the tournament has been called off");
    if (kind->timing == BEFORE_START && self->bracket)
        return cc_fail(err, CC_CONFLICT, "the tournament has already started");
    if (kind->timing == AFTER_START && !self->bracket)
        return cc_fail(err, CC_CONFLICT,
                       qualifier_is_on(self) ? "no match has been drawn yet"
                                             : "the tournament has not started");
    return kind->apply(self, entry, err);
}

cc_status ledger_copy(const ledger *self, ledger *out, cc_error *err) {
    *out = *self;
    out->brand = brand_copy(&self->brand);
    out->bracket = self->bracket ? cc_bracket_copy(self->bracket) : NULL;
    out->qualifier = self->qualifier ? qualifier_copy(self->qualifier) : NULL;
    if (!self->bracket == !out->bracket && !self->qualifier == !out->qualifier)
        return CC_OK;
    ledger_free(out);
    return cc_out_of_memory(err);
}

cc_status ledger_try(const ledger *self, const cJSON *entry, ledger *out, cc_error *err) {
    cc_status status = ledger_copy(self, out, err);
    if (!status)
        status = ledger_apply(out, entry, err);
    if (status)
        ledger_free(out);
    return status;
}

void ledger_free(ledger *self) {
    cc_bracket_destroy(self->bracket);
    self->bracket = NULL;
    qualifier_destroy(self->qualifier);
    self->qualifier = NULL;
    brand_free(&self->brand);
}

int ledger_place_of_id(const ledger *self, int id) {
    for (int place = 0; place < self->entrant_count; place++)
        if (self->entrants[place].id == id)
            return place;
    return CC_NOBODY;
}

int ledger_place_of(const ledger *self, const player *who) {
    for (int place = 0; place < self->entrant_count; place++)
        if (player_is(&self->entrants[place].who, who))
            return place;
    return CC_NOBODY;
}

cc_status ledger_read_entrant(const ledger *self, const cJSON *entry, const char *key, int *place,
                              cc_error *err) {
    int id = 0;
    if (json_require(entry, key, err) || json_int(entry, key, 1, INT_MAX, &id, err))
        return CC_INVALID;
    *place = ledger_place_of_id(self, id);
    return *place == CC_NOBODY ? cc_fail(err, CC_NOT_FOUND, "there is no entrant %d", id) : CC_OK;
}

bool ledger_has_name(const ledger *self, const char *name) {
    uint64_t hash = text_folded_hash(name);
    for (int place = 0; place < self->entrant_count; place++)
        if (self->entrants[place].name_hash == hash &&
            text_equal_folded(self->entrants[place].who.name, name))
            return true;
    return false;
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

void entrant_note_name(entrant *self) {
    self->name_hash = text_folded_hash(self->who.name);
    self->looks = (name_keys){0};
}

const char *ledger_look_alike(ledger *self, const char *name) {
    name_keys looks = name_keys_of(name);
    bool is_plain = is_ascii(name);
    for (entrant *each = self->entrants; each < self->entrants + self->entrant_count; each++) {
        if (is_plain && is_ascii(each->who.name))
            continue;
        if (!*each->looks.key[0])
            each->looks = name_keys_of(each->who.name);
        if (name_keys_meet(looks, each->looks))
            return each->who.name;
    }
    return NULL;
}

const open_game *ledger_game(const ledger *self, int number) {
    for (const open_game *game = self->games; game < self->games + self->game_count; game++)
        if (game->number == number)
            return game;
    return NULL;
}

const open_game *ledger_game_of(const ledger *self, int place) {
    for (const open_game *game = self->games; game < self->games + self->game_count; game++)
        for (int slot = 0; slot < game->player_count; slot++)
            if (game->players[slot] == place)
                return game;
    return NULL;
}

int ledger_line_up(const ledger *self, int pairing, int players[CC_MAX_PLAYERS]) {
    const cc_heat *heat = cc_bracket_heat(self->bracket, pairing);
    const cc_pairing *pair = cc_bracket_pairing(self->bracket, pairing);
    if (!(heat ? cc_cup_is_playable(self->bracket, pairing) : cc_pairing_is_playable(pair)))
        return 0;
    int count = heat ? heat->size : 2;
    memcpy(players, heat ? heat->players : pair->players, (size_t)count * sizeof *players);
    return count;
}

void ledger_drop_game(ledger *self, const open_game *game) {
    int index = (int)(game - self->games);
    memmove(&self->games[index], game + 1, (size_t)(--self->game_count - index) * sizeof *game);
}

bool ledger_has_started(const ledger *self) {
    return self->bracket || self->qualifier;
}

bool ledger_is_finished(const ledger *self) {
    return self->bracket && cc_bracket_finished(self->bracket);
}

bool ledger_is_over(const ledger *self) {
    return self->called_off[0] || ledger_is_finished(self);
}

bool ledger_takes_entries(const ledger *self) {
    if (self->bracket)
        return self->settings.late_entry && !self->qualifier &&
               cc_bracket_takes_latecomer(self->bracket);
    return !self->called_off[0] && (!self->qualifier || self->qualifier->phase <= QUALIFIER_OPEN);
}

const char *ledger_state_name(const ledger *self) {
    if (ledger_is_over(self))
        return "finished";
    return ledger_has_started(self) ? "running" : "signup";
}

cJSON *series_place_json(const series_place *self) {
    if (!self->id[0])
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", self->id);
    cJSON_AddStringToObject(json, "season", self->season);
    cJSON_AddNumberToObject(json, "number", self->number);
    return json;
}

const char *ledger_why_gone(const ledger *self, const player *who) {
    for (int back = 1; back <= DEPARTURE_LIMIT && back <= self->departure_count; back++) {
        const departure *gone = &self->departures[(self->departure_count - back) % DEPARTURE_LIMIT];
        if (strcmp(gone->player_id, who->id) == 0)
            return gone->why;
    }
    return NULL;
}

cJSON *entry_create(const char *type) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "type", type);
    return entry;
}

bool entry_is(const cJSON *entry, const char *type) {
    const char *own = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "type"));
    return own && strcmp(own, type) == 0;
}

cJSON *entry_without_secrets(cJSON *entry) {
    cJSON_DeleteItemFromObject(entry, "hashes");
    cJSON_DeleteItemFromObject(entry, "pinned");
    cJSON_DeleteItemFromObject(entry, "luck");
    return entry;
}

cJSON *entry_list(cJSON *entry, const char *key) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(entry, key);
    return list ? list : cJSON_AddArrayToObject(entry, key);
}

void entry_add_hash(cJSON *entry, const char *hash) {
    cJSON_AddItemToArray(entry_list(entry, "hashes"), cJSON_CreateString(hash));
}

void entry_add_entrant(cJSON *entry, const player *who) {
    cJSON *json = json_append_object(entry_list(entry, "entrants"));
    cJSON_AddStringToObject(json, "name", who->name);
    json_add_optional(json, "player", who->id);
    json_add_optional(json, "bot", bot_kind_name(who->bot));
    entry_add_hash(entry, who->hash);
}

bool ledger_has_caster(const ledger *self, const player *who) {
    for (int i = 0; i < self->caster_count; i++)
        if (player_is(&self->casters[i].who, who))
            return true;
    return false;
}
