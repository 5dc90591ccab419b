#include "server/director/mixer.h"

#include "core/wire/record.h"

const char *const SHOT_NAMES[] = {
    [CC_SHOT_BRACKET] = "bracket", [CC_SHOT_GAME] = "game", [CC_SHOT_REPLAY] = "replay", NULL};

cJSON *shot_json(cc_shot shot) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "shot", SHOT_NAMES[shot.kind]);
    cJSON_AddItemToObject(json, "game",
                          shot.game ? cJSON_CreateNumber(shot.game) : cJSON_CreateNull());
    return json;
}

/* The label gives no reason for a shot, which might lie ahead of the delay. */
static void label(void *context, feed *target) {
    const mixer *self = context;
    cc_buffer records = {0};
    cJSON *json = shot_json(self->shot);
    char *text = cJSON_PrintUnformatted(json);
    if (self->shot.kind == CC_SHOT_BRACKET)
        cc_write_reset(&records, 0);
    cc_write_document(&records, self->source ? camera_room_ms(self->source) : 0, "shot", text);
    if (!records.failed)
        feed_append(target, cc_buffer_span(&records));
    cc_buffer_free(&records);
    cJSON_free(text);
    cJSON_Delete(json);
}

static void cut(mixer *self, cc_shot shot, const camera *source) {
    projector_stop(&self->replay);
    feed_copier_switch(self->games_copier, NULL);
    self->shot = shot;
    self->source = source;
    self->since_ms = scheduler_now_ms(self->clock);
    feed_copier_switch(self->copier, source ? camera_feed(source) : NULL);
}

void mixer_show_bracket(mixer *self) {
    cut(self, (cc_shot){CC_SHOT_BRACKET, 0}, NULL);
    label(self, self->out);
    feed_flush(self->out);
}

void mixer_show_game(mixer *self, const camera *source) {
    cut(self, (cc_shot){CC_SHOT_GAME, camera_game(source)}, source);
    feed_copier_switch(self->games_copier, self->out);
}

void mixer_show_replay(mixer *self, int game, cc_span clip) {
    cut(self, (cc_shot){CC_SHOT_REPLAY, game}, NULL);
    cc_buffer_clear(&self->clip);
    cc_buffer_append(&self->clip, clip.bytes, clip.size);
    projector_play(&self->replay, cc_buffer_span(&self->clip));
    label(self, self->out);
    feed_flush(self->out);
    feed_copier_switch(self->games_copier, self->out);
}

bool mixer_replay_is_running(const mixer *self) {
    return projector_is_running(&self->replay);
}

bool mixer_open(mixer *self, scheduler *clock) {
    *self = (mixer){.clock = clock, .out = feed_create(clock), .games_out = feed_create(clock)};
    projector_init(&self->replay, clock, self->out);
    if (self->out && self->games_out)
        self->games_copier = feed_copier_create(self->games_out, (feed_copier_hooks){0});
    if (self->games_copier)
        self->copier = feed_copier_create(self->out, (feed_copier_hooks){label, NULL, self});
    if (self->copier)
        mixer_show_bracket(self);
    return self->copier != NULL;
}

void mixer_close(mixer *self) {
    projector_stop(&self->replay);
    feed_copier_destroy(self->copier);
    feed_copier_destroy(self->games_copier);
    feed_close(self->out);
    feed_close(self->games_out);
    cc_buffer_free(&self->clip);
}
