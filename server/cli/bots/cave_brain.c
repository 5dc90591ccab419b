/* Plays caves with core/bot, one tap of a key to a tick. */
#include "server/base/secret.h"
#include "server/cli/bots/seated_bot.h"

/* core/bot takes no diagonal steps. */
static const char *const ARROWS[CC_DIRECTION_COUNT] = {
    [CC_UP] = "up", [CC_RIGHT] = "right", [CC_DOWN] = "down", [CC_LEFT] = "left"};

static cc_status create(cc_bot_strength strength, void **out, cc_error *err) {
    cc_bot *brain = NULL;
    cc_status status = cc_bot_create(strength, secret_seed(), &brain, err);
    *out = brain;
    return status;
}

static void act(void *brain, seated_bot *bot, const cc_scene *scene, int actor) {
    if (actor >= scene->actor_count)
        return;
    cc_input input = cc_bot_think(brain, scene, actor);
    const char *key = input.buttons & CC_BUTTON_GIVE_UP ? "give_up" : ARROWS[input.direction];
    if (!key)
        return;
    if (input.buttons & CC_BUTTON_GRAB)
        seated_bot_key(bot, "grab", "pressed");
    seated_bot_key(bot, key, "pressed");
    seated_bot_send_numbered(bot, "release", NULL);
}

static void destroy(void *brain) {
    cc_bot_destroy(brain);
}

const bot_brain CAVE_BRAIN = {create, act, destroy};
