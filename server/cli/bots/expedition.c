/* Plays the expedition with core/explorer. */
#include "core/expedition/expedition_scene.h"
#include "core/explorer/explorer.h"
#include "server/base/secret.h"
#include "server/cli/bots/seated_bot.h"

#include <stdlib.h>

/* A whole run takes about ten minutes, so without --seconds the bot turns back after this long. */
enum { OUTING_TICKS = 60 * CC_EX_TICKS_PER_SECOND };

typedef struct {
    cc_explorer *explorer;
    cc_direction steered;
    bool turned_back;
} expedition_brain;

static void destroy(void *brain) {
    expedition_brain *self = brain;
    if (self)
        cc_explorer_destroy(self->explorer);
    free(self);
}

static cc_status create(cc_bot_strength strength, void **out, cc_error *err) {
    expedition_brain *self = *out = calloc(1, sizeof *self);
    return self ? cc_explorer_create(strength, secret_seed(), &self->explorer, err)
                : cc_out_of_memory(err);
}

static void send_control(seated_bot *bot, const char *type, const char *key, int value) {
    cJSON *fields = cJSON_CreateObject();
    cJSON_AddNumberToObject(fields, key, value);
    seated_bot_send_numbered(bot, type, fields);
}

static void act(void *brain, seated_bot *bot, const cc_scene *scene, int actor) {
    (void)actor;
    expedition_brain *self = brain;
    if (scene->tick >= OUTING_TICKS && !seated_bot_options(bot)->seconds && !self->turned_back) {
        self->turned_back = true;
        seated_bot_send(bot, "retry", NULL);
        return;
    }
    cc_input input = cc_explorer_think(self->explorer, scene);
    if (input.direction != self->steered)
        send_control(bot, "steer", "direction", input.direction);
    self->steered = input.direction;
    if (input.buttons & CC_BUTTON_DASH)
        seated_bot_send_numbered(bot, "dash", NULL);
    if (input.buttons & CC_BUTTON_GRAB)
        send_control(bot, "throw", "aim", input.aim);
}

const bot_brain EXPEDITION_BRAIN = {create, act, destroy};
