/* The site's name, welcome, rules, contact and featured set. */
#include "server/store/caves/site.h"
#include "server/api/handlers.h"

cc_status get_site(api_call *call, cc_error *err) {
    (void)err;
    call->answer = site_json(call->services->site);
    return CC_OK;
}

typedef struct {
    cJSON *changes, *stored;
} site_change;

static void release_change(void *state) {
    site_change *self = state;
    cJSON_Delete(self->changes);
    cJSON_Delete(self->stored);
}

static cc_status store_changes(database *db, api_call *call, cc_error *err) {
    site_change *self = call->state;
    cc_status status = CC_OK;
    for (const cJSON *field = self->changes->child; !status && field; field = field->next)
        status = site_write(db, field->string, field->valuestring, err);
    return status ? status : site_read(db, &self->stored, err);
}

static cc_status take_changes(api_call *call, cc_error *err) {
    site_change *self = call->state;
    site_take(call->services->site, self->stored);
    self->stored = NULL;
    return get_site(call, err);
}

cc_status patch_site(api_call *call, cc_error *err) {
    site_change *self = api_keep(call, sizeof *self, release_change);
    if (!self)
        return cc_out_of_memory(err);
    cc_status status = site_check_changes(call->services->site, call->body, &self->changes, err);
    return status ? status : api_ask_store(call, STORE_WRITE, store_changes, take_changes);
}
