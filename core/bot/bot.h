/* A bot that plays caves live, and plans from nothing but the scenes that any client is sent.
 *
 * Each tick it plans a route to the nearest diamond or open exit, and takes the first step if, by
 * its own guess at the cells around it, it can then stay alive and not be walled in. Otherwise it
 * grabs, waits or dodges, and that cell costs more in its next plans. With no diamond in reach it
 * digs under whatever might yield one. In a shared cave it collects on while someone has more.
 *
 * It sees the whole cave, which way a fly faces and whether a boulder falls, but not the settings
 * or the random draws. It finds a hidden exit by walking into steel, applies no looks-like effect
 * and never walks round an open edge. */
#pragma once

#include "core/base/status.h"
#include "core/board/board.h"

typedef enum { CC_BOT_EASY, CC_BOT_MEDIUM, CC_BOT_HARD, CC_BOT_STRENGTH_COUNT } cc_bot_strength;

typedef struct cc_bot cc_bot;
typedef struct cc_cave cc_cave;

/* "easy", "medium" or "hard". */
const char *cc_bot_strength_name(cc_bot_strength strength);
/* False if `name` is none of them. */
bool cc_bot_strength_parse(const char *name, cc_bot_strength *out);

/* The same strength, seed and scenes give the same inputs. */
cc_status cc_bot_create(cc_bot_strength strength, uint32_t seed, cc_bot **out, cc_error *err);
/* The input of `player` for the tick after `scene`, which must be a cave's. Call it once a tick.
 * The board may restart, or become another cave, between calls. */
cc_input cc_bot_think(cc_bot *bot, const cc_scene *scene, int player);
/* The same, for a caller that has the board itself. In a later cave the bot then tries each step on
 * a copy, where from a scene it can only guess by the classic rules. */
cc_input cc_bot_think_on(cc_bot *bot, const cc_board *board, int player);
void cc_bot_destroy(cc_bot *bot);

/* A sentence for people, if the cave has a later element that bots cannot use; otherwise NULL. */
const char *cc_bot_warning(const cc_cave *cave);
