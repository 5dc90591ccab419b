#include "server/room/challenges.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/net/limits/address.h"
#include "server/room/seats.h"

enum { KEPT_LIMIT = 4096, CHALLENGE_ID_SIZE = 17 };

typedef enum { OPEN, ACCEPTED, DECLINED, WITHDRAWN, EXPIRED } challenge_state;
static const char *const STATES[] = {"open", "accepted", "declined", "withdrawn", "expired"};

typedef struct {
    char id[CHALLENGE_ID_SIZE], room_id[ROOM_ID_SIZE];
    player from, to;
    char network[INET6_ADDRSTRLEN]; /* the sender's; empty for this machine */
    const char *mode;
    int64_t sent_ms;
    challenge_state state;
} challenge;

struct challenges {
    directory *rooms;
    int first, count;
    challenge ring[KEPT_LIMIT]; /* oldest first */
};

#define ONLY(state) (1u << (state))
#define NOT_ACCEPTED (~ONLY(ACCEPTED))

/* Each counts the kept challenges that are in one of `states` and share something with a new one.
 * Anyone can make a new token, so the sender's network has limits too. */
static const struct {
    bool same_sender, same_network, same_receiver;
    unsigned states;
    int most;
    const char *refusal;
} LIMITS[] = {
    {true, false, true, ONLY(DECLINED), 1, "they have declined; try again in ten minutes"},
    {true, false, true, NOT_ACCEPTED, 3, "they have not answered; try again in ten minutes"},
    {true, false, false, NOT_ACCEPTED, 10, "you have sent too many challenges; wait ten minutes"},
    {true, false, false, ~0u, 30, "you have sent too many challenges; wait ten minutes"},
    {false, true, true, NOT_ACCEPTED, 5, "your network has challenged them too often for now"},
    {false, true, false, ~0u, 120, "your network has sent too many challenges for now"},
    {false, false, true, ONLY(OPEN), 3, "they have other challenges to answer first"},
};

challenges *challenges_create(directory *rooms) {
    challenges *self = calloc(1, sizeof *self);
    if (self)
        self->rooms = rooms;
    return self;
}

static int64_t now_ms(const challenges *self) {
    return scheduler_now_ms(directory_host(self->rooms)->clock);
}

/* By id, which is far quicker than player_is over a full ring. */
static bool is_same(const player *one, const player *other) {
    return strcmp(one->id, other->id) == 0;
}

static challenge *at(challenges *self, int index) {
    return &self->ring[(self->first + index) % KEPT_LIMIT];
}

static void forget_old(challenges *self) {
    while (self->count > 0 && now_ms(self) - at(self, 0)->sent_ms >= CHALLENGE_KEPT_MS) {
        *at(self, 0) = (challenge){0};
        self->first = (self->first + 1) % KEPT_LIMIT;
        self->count--;
    }
}

/* No timer or room tells a challenge anything: it is brought up to date when it is looked at. A
 * sender who is banned or deleted has lost their seat. */
static challenge_state review(const challenges *self, challenge *each) {
    if (each->state != OPEN)
        return each->state;
    const room *where = directory_find(self->rooms, each->room_id);
    if (where && room_has_seat_for(where, &each->to))
        each->state = ACCEPTED; /* they came by the room's link */
    else if (now_ms(self) - each->sent_ms >= CHALLENGE_OPEN_MS)
        each->state = EXPIRED;
    else if (!where || !room_has_seat_for(where, &each->from) ||
             !seats_would_admit(where, &each->to, NULL) ||
             sanctions_check_chat(directory_host(self->rooms)->sanctions, &each->from, NULL))
        each->state = WITHDRAWN;
    return each->state;
}

static int count_against(challenges *self, size_t limit, const challenge *asked) {
    int count = 0;
    for (int i = 0; i < self->count; i++) {
        challenge *each = at(self, i);
        bool same_network = *asked->network && strcmp(each->network, asked->network) == 0;
        count += (!LIMITS[limit].same_sender || is_same(&each->from, &asked->from)) &&
                 (!LIMITS[limit].same_network || same_network) &&
                 (!LIMITS[limit].same_receiver || is_same(&each->to, &asked->to)) &&
                 (LIMITS[limit].states & ONLY(review(self, each)));
    }
    return count;
}

static cc_status check_allowed(challenges *self, const challenge *asked, cc_error *err) {
    if (is_same(&asked->from, &asked->to))
        return cc_fail(err, CC_INVALID, "you cannot challenge yourself");
    if (sanctions_check_chat(directory_host(self->rooms)->sanctions, &asked->from, err))
        return CC_FORBIDDEN;
    for (size_t i = 0; i < CC_COUNT_OF(LIMITS); i++)
        if (count_against(self, i, asked) >= LIMITS[i].most)
            return cc_fail(err, CC_LIMIT, "%s", LIMITS[i].refusal);
    if (self->count == KEPT_LIMIT)
        return cc_fail(err, CC_LIMIT, "this server has too many challenges; try again later");
    return CC_OK;
}

static void add_person(const challenges *self, cJSON *json, const char *key, const player *who) {
    cJSON *person = cJSON_AddObjectToObject(json, key);
    cJSON_AddStringToObject(person, "player", who->id);
    cJSON_AddStringToObject(person, "name", who->name);
    cJSON_AddBoolToObject(person, "guest",
                          !accounts_has(directory_host(self->rooms)->accounts, who->id));
}

/* The room is unlisted, so its receiver learns of it only by accepting. */
static cJSON *describe(const challenges *self, const challenge *each, const player *reader) {
    bool knows_room = each->state == ACCEPTED || is_same(reader, &each->from);
    int64_t left_ms = each->state == OPEN ? each->sent_ms + CHALLENGE_OPEN_MS - now_ms(self) : 0;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", each->id);
    add_person(self, json, "from", &each->from);
    add_person(self, json, "to", &each->to);
    cJSON_AddStringToObject(json, "mode", each->mode);
    cJSON_AddStringToObject(json, "state", STATES[each->state]);
    cJSON_AddNumberToObject(json, "expires_in_ms", (double)left_ms);
    json_add_optional(json, "room", knows_room ? each->room_id : NULL);
    return json;
}

static challenge *latest_from(challenges *self, const player *who) {
    for (int i = self->count - 1; i >= 0; i--)
        if (is_same(&at(self, i)->from, who))
            return at(self, i);
    return NULL;
}

cc_status challenges_send(challenges *self, const room_options *options, const player *to,
                          cJSON **out, cc_error *err) {
    challenge asked = {
        .from = *options->owner, .to = *to, .mode = options->mode->name, .sent_ms = now_ms(self)};
    if (!options->address || !address_network(options->address, asked.network))
        asked.network[0] = 0;
    forget_old(self);
    room *opened;
    cc_status status = check_allowed(self, &asked, err);
    if (!status)
        status = directory_open(self->rooms, options, &opened, err);
    if (status)
        return status;
    challenge *earlier = latest_from(self, &asked.from);
    if (earlier && review(self, earlier) == OPEN)
        earlier->state = WITHDRAWN;
    secret_id(asked.id, sizeof asked.id);
    text_copy(asked.room_id, sizeof asked.room_id, room_id(opened));
    *at(self, self->count++) = asked;
    *out = describe(self, &asked, &asked.from);
    return CC_OK;
}

cJSON *challenges_list(challenges *self, const player *who) {
    forget_old(self);
    cJSON *json = cJSON_CreateObject(), *received = cJSON_AddArrayToObject(json, "received");
    for (int i = 0; i < self->count; i++) {
        challenge *each = at(self, i);
        if (each->state == OPEN && is_same(&each->to, who) && review(self, each) == OPEN)
            cJSON_AddItemToArray(received, describe(self, each, who));
    }
    challenge *sent = latest_from(self, who);
    if (sent)
        review(self, sent);
    cJSON_AddItemToObject(json, "sent", sent ? describe(self, sent, who) : cJSON_CreateNull());
    return json;
}

static challenge *find(challenges *self, const char *id) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(at(self, i)->id, id) == 0)
            return at(self, i);
    return NULL;
}

static cc_status no_such_challenge(cc_error *err) {
    return cc_fail(err, CC_NOT_FOUND, "there is no such challenge");
}

cc_status challenges_accept(challenges *self, const char *id, const player *who, cJSON **out,
                            cc_error *err) {
    challenge *found = find(self, id);
    if (!found || !is_same(&found->to, who))
        return no_such_challenge(err);
    if (review(self, found) > ACCEPTED)
        return cc_fail(err, CC_CONFLICT, "this challenge has %s%s",
                       found->state == EXPIRED ? "" : "been ", STATES[found->state]);
    found->state = ACCEPTED;
    *out = describe(self, found, who);
    return CC_OK;
}

cc_status challenges_end(challenges *self, const char *id, const player *who, cc_error *err) {
    challenge *found = find(self, id);
    if (!found || !(is_same(&found->to, who) || is_same(&found->from, who)))
        return no_such_challenge(err);
    if (review(self, found) == OPEN)
        found->state = is_same(&found->to, who) ? DECLINED : WITHDRAWN;
    return CC_OK;
}
