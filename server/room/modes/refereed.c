#include "server/room/modes/refereed.h"

duel_timing refereed_timing(const room *self) {
    return self->referee ? self->referee->timing(self->referee->context) : (duel_timing){0};
}

void refereed_enter_phase(room *self, room_phase phase, int seconds) {
    room_set_phase(self, phase, seconds ? seconds * 1000 : 1);
}

void refereed_describe(const room *self, cJSON *document) {
    if (self->referee)
        self->referee->describe(self->referee->context, document);
}

void refereed_close(room *self) {
    if (self->referee)
        self->referee->closed(self->referee->context);
}

static bool is_unclaimed(const room *candidate) {
    return candidate->mode->close == refereed_close && !candidate->referee && !candidate->closing;
}

room *refereed_find_unclaimed(const directory *rooms, const duel_referee *referee,
                              bool (*is_for)(const room *, const duel_referee *)) {
    for (int i = 0; i < directory_count(rooms); i++) {
        room *each = directory_at(rooms, i);
        if (is_unclaimed(each) && is_for(each, referee))
            return each;
    }
    return NULL;
}

void refereed_close_unclaimed(const directory *rooms) {
    for (int i = 0; i < directory_count(rooms); i++)
        if (is_unclaimed(directory_at(rooms, i)))
            room_close(directory_at(rooms, i));
}
