/* The mutes and the imposed names in force. Nothing here changes the store. The functions that only
 * read accept NULL, as a server without any. */
#pragma once

#include "server/store/moderation/sanctions.h"
#include "server/store/store.h"

typedef struct sanctions sanctions;

/* NULL if out of memory. */
sanctions *sanctions_create(void);
void sanctions_destroy(sanctions *self);
/* Puts the stored ones in force. Blocks. */
cc_status sanctions_restore(sanctions *self, store *from, cc_error *err);
/* The player's own, to be changed; added if need be. NULL if out of memory. */
sanction *sanctions_edit(sanctions *self, const char *player_id);

/* CC_FORBIDDEN, saying for how long, if they are muted. */
cc_status sanctions_check_chat(const sanctions *self, const player *who, cc_error *err);
/* The same if they must keep another name than the one in `who`. */
cc_status sanctions_check_name(const sanctions *self, const player *who, cc_error *err);
/* Gives them that name instead. */
void sanctions_impose_name(const sanctions *self, player *who);
