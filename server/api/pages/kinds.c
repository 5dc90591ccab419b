/* What the page and the card of each kind of subject say. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "server/api/pages/subject.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/base/number.h"

typedef struct {
    const char *name, *words;
} wording;

static const wording MODES[] = {{"solo", "Solo"},  {"race", "Race"},
                                {"coop", "Co-op"}, {"versus", "Versus"},
                                {"demo", "Demo"},  {"expedition", "Expedition"},
                                {NULL, "Game"}};
static const wording ENDINGS[] = {{"dead", "Lost"},
                                  {"timeout", "Out of time"},
                                  {"retired", "Left"},
                                  {"unopposed", "Last one left"},
                                  {NULL, "Did not finish"}};
static const wording FORMATS[] = {{"single", "Single elimination"},
                                  {"double", "Double elimination"},
                                  {"round_robin", "Round robin"},
                                  {"swiss", "Swiss"},
                                  {"groups", "Groups, then a bracket"},
                                  {"cup", "Cup, in heats"},
                                  {"premiere", "Premiere"},
                                  {NULL, "Tournament"}};

static const char *const MEDAL_NAMES[] = {
    [MEDAL_GOLD] = "gold", [MEDAL_SILVER] = "silver", [MEDAL_BRONZE] = "bronze"};

/* The table's last row has no name, and stands for any other. */
static const char *words_for(const wording *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->words;
}

typedef struct {
    char text[40];
} phrase;

static duration_text duration_in(const cJSON *object, const char *key) {
    return number_as_duration((int64_t)json_number(object, key));
}

static phrase counted(double count, const char *noun) {
    phrase out;
    snprintf(out.text, sizeof out.text, "%d %s%s", (int)count, noun, count == 1 ? "" : "s");
    return out;
}

static const cJSON *field(const cJSON *object, const char *key) {
    return cJSON_GetObjectItem(object, key);
}

static bool has_text(const cJSON *object, const char *key, const char *text) {
    return strcmp(json_text(object, key), text) == 0;
}

static card_medal medal_for_rank(int rank) {
    return rank >= 1 && rank <= 3 ? (card_medal)(MEDAL_GOLD + rank - 1) : MEDAL_NONE;
}

/* Such as "Ada: 0:31.20 · Bo: Lost". */
static void add_rows_to_description(subject *self) {
    const card_text *text = &self->shown.text;
    for (int i = 0; i < text->row_count; i++)
        cc_buffer_printf(&self->description, "%s%s: %s", i ? " · " : " ", text->rows[i].label,
                         text->rows[i].value);
}

static void set_cave_title(card_text *text, const cJSON *cave) {
    if (*json_text(cave, "name"))
        text_copy(text->title, sizeof text->title, json_text(cave, "name"));
    else
        snprintf(text->title, sizeof text->title, "Cave %d", (int)json_number(cave, "number"));
}

/* The site */

static bool ask_for_scenery(subject *self) {
    subject_ask_for_scenery(self);
    return true;
}

static bool describe_site(subject *self) {
    static const char TAGLINE[] = "Dig for diamonds, race your friends, or watch live.";
    const char *welcome = json_text(self->main, "welcome");
    card_text *text = &self->shown.text;
    text_copy(text->subtitle, sizeof text->subtitle, TAGLINE);
    cc_buffer_printf(&self->description, "%s", *welcome ? welcome : TAGLINE);
    return true;
}

const subject_kind SUBJECT_SITE = {
    .folder = "", .ask_more = ask_for_scenery, .describe = describe_site};

/* A cave */

static bool is_cave_key(const char *text) {
    return cave_key_check(text, NULL) == CC_OK;
}

static bool ask_about_cave(subject *self) {
    self->picture = &self->asked.items[0];
    self->board =
        subrequests_add(&self->asked, "/api/leaderboards/caves/%s?by=time&limit=1", self->id);
    self->medals = subrequests_add(&self->asked, "/api/medals?caves=%s", self->id);
    subject_ask_for_publisher(self, self->main);
    return true;
}

static void add_medal_times(subject *self) {
    cJSON *medals = subrequest_json(self->medals);
    const cJSON *times = cJSON_GetArrayItem(field(medals, "items"), 0);
    for (card_medal medal = MEDAL_GOLD; medal <= MEDAL_BRONZE; medal++) {
        char key[16];
        snprintf(key, sizeof key, "%s_ms", MEDAL_NAMES[medal]);
        if (json_number(times, key) > 0)
            subject_add_row(self, medal, "", "%s", duration_in(times, key).text);
    }
    cJSON_Delete(medals);
}

static void add_record(subject *self) {
    cJSON *board = subrequest_json(self->board);
    const cJSON *best = cJSON_GetArrayItem(field(board, "items"), 0);
    if (best)
        cc_buffer_printf(&self->description, " The record is %s, by %s. Can you beat it?",
                         duration_in(best, "time_ms").text, subject_name_of(self, best));
    else
        cc_buffer_printf(&self->description, " Play it in your browser.");
    cJSON_Delete(board);
}

static bool describe_cave(subject *self) {
    const cJSON *cave = self->main;
    card_text *text = &self->shown.text;
    const char *author = json_text(cave, *json_text(cave, "author") ? "author" : "credit");
    set_cave_title(text, cave);
    cc_buffer_printf(&self->title, "%s", text->title);
    cc_buffer_printf(&self->description, "%s, cave %d%s%s", json_text(cave, "set_name"),
                     (int)json_number(cave, "number"), *author ? ", by " : "", author);
    text_copy(text->subtitle, sizeof text->subtitle, cc_buffer_text(&self->description));
    cc_buffer_byte(&self->description, '.');
    add_record(self);
    add_medal_times(self);
    return true;
}

const subject_kind SUBJECT_CAVE = {"c", "cave",      "cave",         "/api/caves/",
                                   "",  is_cave_key, ask_about_cave, describe_cave};

/* A match */

static bool is_match_id(const char *text) {
    int64_t id;
    return api_match_id(text, &id, NULL) == CC_OK;
}

static bool ask_about_match(subject *self) {
    const cJSON *cave = field(self->main, "cave");
    if (!cJSON_IsObject(cave))
        subject_ask_for_scenery(self);
    else if (self->wants_picture)
        self->picture =
            subrequests_add(&self->asked, "/api/caves/%s?level=%d", json_text(cave, "key"),
                            (int)json_number(self->main, "level"));
    subject_ask_for_publisher(self, cave);
    return !cJSON_IsTrue(field(self->main, "voided"));
}

static phrase result_of(const cJSON *match, const cJSON *standing) {
    if (has_text(match, "mode", "versus") || has_text(match, "mode", "coop"))
        return counted(json_number(standing, "diamonds"), "diamond");
    phrase out;
    if (has_text(standing, "status", "exited"))
        text_copy(out.text, sizeof out.text, duration_in(standing, "time_ms").text);
    else
        text_copy(out.text, sizeof out.text, words_for(ENDINGS, json_text(standing, "status")));
    return out;
}

static void add_seats(subject *self, const cJSON *seats) {
    int count = cJSON_GetArraySize(seats);
    bool is_contest = count > 1 && !has_text(self->main, "mode", "coop");
    const cJSON *standing;
    for (int rank = 0; rank <= count; rank++) {
        cJSON_ArrayForEach(standing, seats) {
            if ((int)json_number(standing, "rank") == rank)
                subject_add_row(self, is_contest ? medal_for_rank(rank) : MEDAL_NONE,
                                subject_name_of(self, standing), "%s",
                                result_of(self->main, standing).text);
        }
    }
}

/* An expedition's score only orders runs: it is 100 a floor, plus the kills. */
static void add_solo_figures(subject *self, const cJSON *standing) {
    int score = (int)json_number(standing, "score"), kills = (int)json_number(standing, "kills");
    if (has_text(self->main, "mode", "expedition")) {
        subject_add_row(self, MEDAL_NONE, "Floor", "%d", (score - kills) / 100);
        subject_add_row(self, MEDAL_NONE, "Kills", "%d", kills);
    } else {
        subject_add_row(self, MEDAL_NONE, "Diamonds", "%d", (int)json_number(standing, "diamonds"));
        subject_add_row(self, MEDAL_NONE, "Score", "%d", score);
    }
}

static bool describe_match(subject *self) {
    const cJSON *match = self->main, *cave = field(match, "cave"), *seats = field(match, "seats");
    card_text *text = &self->shown.text;
    const char *mode = words_for(MODES, json_text(match, "mode"));
    int count = cJSON_GetArraySize(seats);
    text->layout = CARD_PANEL;
    snprintf(text->kind, sizeof text->kind, "%s replay", mode);
    if (cJSON_IsObject(cave))
        set_cave_title(text, cave);
    else
        text_copy(text->title, sizeof text->title, mode);
    snprintf(text->subtitle, sizeof text->subtitle, "%s · %.10s", counted(count, "player").text,
             json_text(match, "finished_at"));
    if (count == 1 && cJSON_IsObject(cave))
        snprintf(text->subtitle, sizeof text->subtitle, "%.208s · difficulty %d",
                 json_text(cave, "set_name"), (int)json_number(match, "level"));
    add_seats(self, seats);
    if (count == 1)
        add_solo_figures(self, seats->child);
    cc_buffer_printf(&self->title, "%s%s%s in %s", text->rows[0].label,
                     count > 2    ? " and others"
                     : count == 2 ? " and "
                                  : "",
                     count == 2 ? text->rows[1].label : "", text->title);
    cc_buffer_printf(&self->description, "%s.", text->kind);
    add_rows_to_description(self);
    return true;
}

const subject_kind SUBJECT_MATCH = {"m", "replay",    "game",          "/api/matches/",
                                    "",  is_match_id, ask_about_match, describe_match};

/* A tournament. Its picture is never one of its caves, which may be a secret until they are played.
 */

static bool is_tournament_id(const char *text) {
    return strlen(text) == TOURNAMENT_ID_SIZE - 1;
}

static const char *stage_of(const cJSON *event) {
    if (cJSON_IsString(field(event, "called_off")))
        return "Tournament · called off";
    if (has_text(event, "state", "finished"))
        return "Tournament · results";
    if (has_text(event, "state", "running") || json_number(event, "on_air_at") > 0)
        return "Tournament · under way";
    return cJSON_IsTrue(field(event, "sign_up_open")) ? "Tournament · sign-up open" : "Tournament";
}

static void add_start(subject *self, double starts_at) {
    struct tm parts;
    char day[32];
    strftime(day, sizeof day, "%a %d %b %Y",
             gmtime_r(&(time_t){(time_t)(starts_at / 1000)}, &parts));
    subject_add_row(self, MEDAL_NONE, day, "%02d:%02d UTC", parts.tm_hour, parts.tm_min);
}

static bool describe_tournament(subject *self) {
    static const char *const PLACES[] = {"", "Winner", "2nd", "3rd"};
    const cJSON *event = self->main, *settings = field(event, "settings"), *place;
    card_text *text = &self->shown.text;
    text->layout = CARD_PANEL;
    text_copy(text->kind, sizeof text->kind, stage_of(event));
    text_copy(text->title, sizeof text->title, json_text(event, "name"));
    double entered = json_number(event, "entrant_count");
    snprintf(text->subtitle, sizeof text->subtitle, "%s%s%s",
             words_for(FORMATS, json_text(settings, "format")), entered > 0 ? " · " : "",
             entered > 0 ? counted(entered, "player").text : "");
    cJSON_ArrayForEach(place, field(event, "podium")) {
        card_medal medal = medal_for_rank((int)json_number(place, "rank"));
        subject_add_row(self, medal, subject_name_of(self, place), "%s", PLACES[medal]);
    }
    if (has_text(event, "state", "signup") && json_number(settings, "starts_at") > 0)
        add_start(self, json_number(settings, "starts_at"));
    cc_buffer_printf(&self->title, "%s", json_text(event, "name"));
    cc_buffer_printf(&self->description, "%s · %s.", text->kind, text->subtitle);
    add_rows_to_description(self);
    if (*json_text(settings, "description"))
        cc_buffer_printf(&self->description, "%s %s", text->row_count ? "." : "",
                         json_text(settings, "description"));
    return true;
}

const subject_kind SUBJECT_TOURNAMENT = {"t",
                                         "tournament",
                                         "tournament",
                                         "/api/tournaments/",
                                         "/summary?explain=1",
                                         is_tournament_id,
                                         ask_for_scenery,
                                         describe_tournament};

/* A player */

static bool is_player_id(const char *text) {
    char id[PLAYER_ID_SIZE];
    return player_id_parse(text, id, NULL) == CC_OK;
}

static bool describe_player(subject *self) {
    static const char *const MEDAL_LABELS[] = {"", "Gold medals", "Silver medals", "Bronze medals"};
    const cJSON *profile = self->main, *rating = field(field(profile, "ratings"), "race");
    if (subject_is_banned(self, profile))
        return false;
    card_text *text = &self->shown.text;
    text->layout = CARD_PANEL;
    snprintf(text->kind, sizeof text->kind,
             cJSON_IsString(field(profile, "bot")) ? "Bot" : "Player");
    if (cJSON_IsObject(rating))
        snprintf(text->kind + strlen(text->kind), sizeof text->kind - strlen(text->kind),
                 " · rated %.0f in races", json_number(rating, "rating"));
    text_copy(text->title, sizeof text->title, json_text(profile, "name"));
    snprintf(text->subtitle, sizeof text->subtitle, "%s cleared · %s",
             counted(json_number(profile, "cleared"), "cave").text,
             counted(json_number(field(profile, "records"), "total"), "record").text);
    for (card_medal medal = MEDAL_GOLD; medal <= MEDAL_BRONZE; medal++)
        subject_add_row(self, medal, MEDAL_LABELS[medal], "%d",
                        (int)json_number(field(profile, "medals"), MEDAL_NAMES[medal]));
    int trophies = (int)json_number(field(profile, "trophies"), "total");
    if (trophies > 0)
        subject_add_row(self, MEDAL_NONE, "Tournament podiums", "%d", trophies);
    cc_buffer_printf(&self->title, "%s", json_text(profile, "name"));
    cc_buffer_printf(&self->description, "%s · %s.", text->kind, text->subtitle);
    add_rows_to_description(self);
    return true;
}

const subject_kind SUBJECT_PLAYER = {"p", "player",     "player",        "/api/players/",
                                     "",  is_player_id, ask_for_scenery, describe_player};
