#include "server/tournament/live/writing.h"

#include <stdlib.h>

writing *writing_create(tournaments *all, const char *id, const cJSON *json) {
    writing *self = calloc(1, sizeof *self);
    char *text = cJSON_PrintUnformatted(json);
    if (!self || !text) {
        cJSON_free(text);
        free(self);
        return NULL;
    }
    *self = (writing){.all = all, .text = text, .clock_ms = slots_now_ms(all)};
    text_copy(self->id, sizeof self->id, id);
    return self;
}

void writing_destroy(writing *self) {
    cJSON_free(self->text);
    free(self);
}
