/* The slow part of a change to an account: checking its password, and hashing a new one. */
#pragma once

#include "server/api/accounts/changes.h"

/* Counts the attempt against the address and `target` (see attempts.h), checks the change's
 * `password` and hashes its `new_password`, each if it has one, and goes on with `checked`. */
cc_status api_check_credentials(api_call *call, const char *target, api_step *checked,
                                cc_error *err);
/* The same for a device that is signed in, with its password in the body. Begins the change. */
cc_status api_confirm_password(api_call *call, const char *new_password, api_step *checked,
                               cc_error *err);
/* For the write that follows: fails if the password has changed since it was checked. */
cc_status credentials_still_hold(database *db, const api_call *call, cc_error *err);
/* A text in the body that must be there. */
cc_status api_required_text(const api_call *call, const char *key, const char **out, cc_error *err);
