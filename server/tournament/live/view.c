#include "server/tournament/live/view.h"

#include <stdio.h>
#include <string.h>

#include "core/base/hash.h"
#include "core/wire/record.h"

static cJSON *as_items(cJSON *list) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "items", list);
    return json;
}

static void publish_if_changed(publisher *out, const char *topic, cJSON *json, uint64_t *sent) {
    char *text = cJSON_PrintUnformatted(json);
    uint64_t hash = text ? cc_hash_bytes(1, (const uint8_t *)text, strlen(text)) : *sent;
    if (hash != *sent)
        cc_write_document(&out->records, publisher_stamp_now(out), topic, text);
    *sent = hash;
    cJSON_free(text);
    cJSON_Delete(json);
}

/* A round robin has thousands of matches, so pages are compared before they are made into JSON. */
static uint64_t page_hash(const ledger *state, int first, int end) {
    uint64_t hash = cc_hash_bytes(1, (const uint8_t *)cc_bracket_pairing(state->bracket, first),
                                  (size_t)(end - first) * sizeof(cc_pairing));
    for (const open_game *game = state->games; game < state->games + state->game_count; game++)
        if (game->pairing >= first && game->pairing < end)
            hash = cc_hash_word(hash, (uint64_t)game->pairing);
    return hash;
}

static void publish_matches(tournament_view *self) {
    int count = ledger_match_count(&self->state), size = ledger_match_page_size(&self->state);
    for (int page = 0, first = 0; first < count; page++, first += size) {
        int end = first + size < count ? first + size : count;
        uint64_t hash = page_hash(&self->state, first, end);
        if (hash == self->page_hashes[page])
            continue;
        self->page_hashes[page] = hash;
        char topic[CC_MAX_TOPIC_BYTES];
        snprintf(topic, sizeof topic, "matches-%d", page);
        publisher_document(&self->out, topic,
                           as_items(ledger_matches_json(&self->state, first, end)));
    }
}

void view_publish(tournament_view *self, const char *id) {
    shared_bytes_release(self->state_text);
    self->state_text = NULL;
    if (!self->has_feed_readers)
        return;
    const ledger *state = &self->state;
    uint64_t *sent = self->list_hashes;
    publish_if_changed(&self->out, "entrants", as_items(ledger_entrants_json(state)), sent++);
    publish_matches(self);
    publish_if_changed(&self->out, "standings", as_items(ledger_standings_json(state)), sent++);
    publish_if_changed(&self->out, "groups", as_items(ledger_groups_json(state)), sent++);
    publish_if_changed(&self->out, "games", as_items(ledger_games_json(state, id)), sent++);
    publish_if_changed(&self->out, "tournament", ledger_summary_json(state, id), sent);
    publisher_flush(&self->out);
}

/* Kept, since anyone may ask as often as they like, and it can be over a megabyte. */
shared_bytes *view_state_text(tournament_view *self, const char *id) {
    if (!self->state_text) {
        cJSON *json = ledger_state_json(&self->state, id);
        char *text = cJSON_PrintUnformatted(json);
        self->state_text = text ? shared_bytes_copy(text_span(text)) : NULL;
        cJSON_free(text);
        cJSON_Delete(json);
    }
    return self->state_text;
}

void view_close(tournament_view *self) {
    publisher_close(&self->out);
    shared_bytes_release(self->state_text);
    ledger_free(&self->state);
}
