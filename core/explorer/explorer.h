/* A bot that plays the expedition from nothing but the scenes that any client is sent. */
#pragma once

#include "core/bot/bot.h"

typedef struct cc_explorer cc_explorer;

/* The same strength, seed and scenes give the same inputs. */
cc_status cc_explorer_create(cc_bot_strength strength, uint32_t seed, cc_explorer **out,
                             cc_error *err);
/* The input for the tick after `scene`. Ticks may be skipped. A scene that is no expedition's gets
 * no input. In the camp it takes the speedrun's portal if there is one, and else the start. */
cc_input cc_explorer_think(cc_explorer *self, const cc_scene *scene);
void cc_explorer_destroy(cc_explorer *self);
