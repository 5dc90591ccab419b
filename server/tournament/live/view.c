#include "server/tournament/live/view.h"

#include <stdio.h>
#include <string.h>

#include "core/base/hash.h"
#include "core/wire/record.h"
#include "server/base/json.h"
#include "server/tournament/ledger/heats.h"
#include "server/tournament/ledger/qualifier_json.h"

/* A cup's or a qualifier's documents and the number of its games both grow with the field. With an
 * interval that grows too, a spectator is sent no more a second in a large cup than in a small one.
 */
enum { CUP_INTERVAL_MS_PER_ENTRANT = 4 };

_Static_assert(MATCH_PAGE_LIMIT + VIEW_LIST_COUNT + VIEW_BRAND_DOCUMENTS <= CC_MAX_DOCUMENTS,
               "a feed cannot hold so many documents");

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
    if (ledger_heat(state, first))
        hash = cc_hash_bytes(hash, (const uint8_t *)ledger_heat(state, first),
                             (size_t)(end - first) * sizeof(cc_heat));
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

/* The texts never change, so it is enough to compare their addresses. */
static void publish_brand(tournament_view *self) {
    const event_brand *brand = &self->state.brand;
    if (brand->fields != self->sent_brand.fields)
        publisher_document(&self->out, "brand", brand_json(brand));
    if (brand->logo != self->sent_brand.logo)
        publisher_document(&self->out, "logo", brand_logo_json(brand));
    brand_free(&self->sent_brand);
    self->sent_brand = brand_copy(brand);
}

static void send_documents(void *context) {
    tournament_view *self = context;
    const ledger *state = &self->state;
    const char *id = self->id;
    wakeup_cancel(&self->send);
    if (cc_format_has_heats(state->settings.format) || qualifier_is_on(state))
        self->next_send_ms = scheduler_now_ms(self->clock) +
                             (int64_t)state->entrant_count * CUP_INTERVAL_MS_PER_ENTRANT;
    uint64_t *sent = self->list_hashes;
    publish_brand(self);
    publish_if_changed(&self->out, "entrants", as_items(ledger_entrants_json(state)), sent++);
    publish_matches(self);
    publish_if_changed(&self->out, "standings", as_items(ledger_standings_json(state)), sent++);
    publish_if_changed(&self->out, "qualifying", as_items(qualifier_table_json(state)), sent++);
    publish_if_changed(&self->out, "groups", as_items(ledger_groups_json(state)), sent++);
    publish_if_changed(&self->out, "games", as_items(ledger_games_json(state, id)), sent++);
    publish_if_changed(&self->out, "tournament", view_summary_json(self, id, true), sent);
    publisher_flush(&self->out);
}

cc_status view_open(tournament_view *self, scheduler *clock) {
    self->clock = clock;
    wakeup_init(&self->send, clock, send_documents, self);
    return publisher_open(&self->out, clock, NULL);
}

/* The start gives no play away, and nobody should be asked to sign up after it. */
cJSON *view_summary_json(const tournament_view *self, const char *id, bool explains) {
    const tournament_settings *settings = &self->state.settings;
    cJSON *json = ledger_summary_json(&self->state, id);
    if (!explains || !self->on_air_at)
        return json;
    json_add_time(json, "on_air_at", self->on_air_at);
    if (!settings->qualifier_s && !settings->late_entry)
        cJSON_ReplaceItemInObject(json, "sign_up_open", cJSON_CreateFalse());
    return json;
}

void view_publish(tournament_view *self, const char *id) {
    shared_bytes_release(self->state_text);
    self->state_text = NULL;
    self->id = id;
    if (!self->has_feed_readers)
        return;
    if (scheduler_now_ms(self->clock) >= self->next_send_ms)
        send_documents(self);
    else
        wakeup_at(&self->send, self->next_send_ms);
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
    wakeup_cancel(&self->send);
    publisher_close(&self->out);
    shared_bytes_release(self->state_text);
    brand_free(&self->sent_brand);
    ledger_free(&self->state);
}
