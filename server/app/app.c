#include "server/app/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/chats/subject.h"
#include "server/api/router.h"
#include "server/app/age_limit.h"
#include "server/app/drain.h"
#include "server/app/news/event_news.h"
#include "server/app/news/feat_news.h"
#include "server/app/play_socket.h"
#include "server/app/rating_upkeep.h"
#include "server/app/replay_importer.h"
#include "server/app/savings.h"
#include "server/app/stored_data.h"
#include "server/base/log.h"
#include "server/director/broadcasts.h"
#include "server/director/featured.h"
#include "server/people/admin_token.h"
#include "server/people/passwords.h"
#include "server/room/journal/journal.h"
#include "server/room/modes/hint.h"
#include "server/room/pars/pars.h"

struct app {
    room_host host;
    api_services services;
    tournament_observer broadcasts;
    lateness ticks;
    tick_budget budget;
    stored_data stored;
    age_limit age_limit;
    replay_importer *importer;
    rating_upkeep ratings;
    series_upkeep series;
    event_news event_news;
    feat_news feat_news;
    drain drain;
    int drain_seconds;
    bool stopping;
};

static void on_request(void *context, http_request *request) {
    const app *self = context;
    api_handle(&self->services, request);
}

static feed *find_plain_feed(app *self, const char *id, const net_query *query) {
    feed *shown =
        tournaments_find_feed(self->services.tournaments, id, net_query_get(query, "caster"));
    if (shown)
        return shown;
    if (strcmp(id, "tv") == 0)
        return tv_feed(self->services.tv);
    const room *found = directory_find_watched(self->services.rooms, id);
    return found ? room_feed(found) : NULL;
}

/* Casters get no chat with their feeds, which are ahead of it. */
static feed *find_feed(void *context, const char *id, const net_query *query) {
    app *self = context;
    const char *suffix = strrchr(id, '-');
    if (!suffix || strcmp(suffix, CHAT_FEED_SUFFIX) != 0 || net_query_get(query, "caster"))
        return find_plain_feed(self, id, query);
    char plain_id[API_PARAMETER_SIZE];
    snprintf(plain_id, sizeof plain_id, "%.*s", (int)(suffix - id), id);
    feed *source = find_plain_feed(self, plain_id, query);
    return source ? chat_subject_feed(&self->services, plain_id, source) : NULL;
}

static void *on_play_open(void *context, net_socket *socket, const char *id,
                          const net_query *query) {
    app *self = context;
    (void)query;
    return play_socket_open(self->services.rooms, self->services.catalog, socket, id);
}

static cc_status start_passwords(app *self, uv_loop_t *loop, cc_error *err) {
    enum { WAITING_PASSWORDS = 64 };
    self->services.attempts = attempts_create(self->host.clock);
    cc_status status = self->services.attempts ? passwords_init(err) : cc_out_of_memory(err);
    return status ? status
                  : worker_create(loop, (worker_config){.queue_limit = WAITING_PASSWORDS},
                                  &self->services.hasher, err);
}

static cc_status start_caves(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    api_services *services = &self->services;
    services->site = site_create(services->catalog);
    if (!services->site)
        return cc_out_of_memory(err);
    cave_index_setup indexing = {.paths = config->cave_paths,
                                 .path_count = config->cave_path_count,
                                 .data_dir = config->data_dir,
                                 .store = services->store,
                                 .sets = services->catalog,
                                 .clock = self->host.clock};
    cc_status status = cave_index_start(loop, indexing, &services->index, err);
    if (!status)
        status = editor_create(loop, config->published_limit, &services->editor, err);
    if (!status)
        status = replay_importer_start(loop, self->host.clock, services->catalog, services->store,
                                       &self->importer, err);
    if (!status)
        status = card_cache_create(loop, &services->cards, err);
    if (!status)
        status = long_replays_create(loop, &services->long_replays, err);
    if (!status)
        status = pars_create(loop, services->store, services->catalog, &self->host.pars, err);
    if (!status)
        status = daily_caves_create(loop, services->catalog, &services->daily, err);
    par_sweep_config sweep = {self->host.clock, services->store, services->catalog,
                              config->solve_archive};
    if (!status)
        status = par_sweep_start(loop, sweep, &services->par_sweep, err);
    return status ? status
                  : generated_caves_create(loop, services->catalog, &services->generated, err);
}

static cc_status start_rooms(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    self->host.forecasts = forecast_queue_create(self->host.clock, config->forecasts);
    if (!self->host.forecasts)
        return cc_out_of_memory(err);
    worker_config hints = {.queue_limit = HINT_QUEUE_LIMIT, .background = true};
    cc_status status = worker_create(loop, hints, &self->host.hint_thread, err);
    if (status)
        return status;
    self->services.rooms = directory_create(&self->host, config->room_limit);
    self->services.challenges = challenges_create(self->services.rooms);
    self->services.chats = spectator_chats_create(self->host.clock, self->host.chat_log);
    if (!self->services.rooms || !self->services.challenges || !self->services.chats)
        return cc_out_of_memory(err);
    room_journal_start(self->host.journal, self->services.store, self->services.rooms);
    return tv_create(&self->host, self->services.rooms, &self->services.tv, err);
}

static cc_status start_tournaments(app *self, cc_error *err) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    self->broadcasts = broadcasts_observer(self->host.clock);
    self->services.tournaments = tournaments_create(&(tournaments_config){
        .observer = &self->broadcasts,
        .milestones = {event_news_on_milestone, &self->event_news},
        .host = &self->host,
        .rooms = self->services.rooms,
        .store = self->services.store,
        .follows_wall_clock = true,
        .epoch_ms = now.tv_sec * 1000 + now.tv_usec / 1000 - scheduler_now_ms(self->host.clock),
    });
    if (!self->services.tournaments)
        return cc_out_of_memory(err);
    tv_offer_events(self->services.tv, featured_tournament, self->services.tournaments);
    return CC_OK;
}

static void use_stored_data(app *self, const app_config *config) {
    stored_data_init(&self->stored, &self->services);
    stored_data_load(&self->stored);
    rating_upkeep_start(&self->ratings, self->host.clock, self->services.store);
    series_upkeep_start(&self->series, self->host.clock, self->services.store,
                        self->services.tournaments, self->services.roles);
    self->services.series = &self->series;
    self->series.wants_daily_cup = config->daily_cup;
    if (config->keep_games_days)
        age_limit_start(&self->age_limit, self->host.clock, self->services.store,
                        config->keep_games_days);
}

static cc_status start_net(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    api_services *services = &self->services;
    admin_token_load(config->data_dir, services->admin_hash);
    net_config listening = config->net;
    listening.context = self;
    listening.limits_of = api_limits_of;
    listening.on_request = on_request;
    listening.makes_front_page = true;
    services->public_url = config->public_url;
    listening.find_feed = find_feed;
    listening.play = (net_play_handlers){on_play_open, play_socket_message, play_socket_closed};
    cc_status status = net_create(loop, self->host.clock, &listening, &services->net, err);
    if (!status)
        stored_data_load(&self->stored);
    return status;
}

static cc_status start_origin(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    origin_config relaying = {.nats = config->nats,
                              .public_url = config->public_url ? config->public_url : app_url(self),
                              .serving = self->services.net,
                              .context = self,
                              .on_request = on_request,
                              .find_feed = find_feed};
    return origin_start(loop, self->host.clock, &relaying, &self->services.origin, err);
}

/* Once the server listens, as links may need its address. */
static void start_news(app *self, const app_config *config) {
    webhooks *hooks = self->event_news.hooks = self->services.webhooks;
    webhooks_set_site_url(hooks, config->public_url ? config->public_url : app_url(self));
    if (!config->public_url)
        log_warn("with no --public-url, webhooks link to the address that the server listens on");
    feat_news_start(&self->feat_news, self->host.clock, self->services.store, hooks);
}

static void on_drained(void *context) {
    app_stop(context);
}

static void prepare_drain(app *self, const app_config *config) {
    self->drain_seconds = config->drain_seconds;
    self->drain = (drain){.rooms = self->services.rooms,
                          .tournaments = self->services.tournaments,
                          .on_drained = on_drained,
                          .context = self};
}

static cc_status make_host(app *self, uv_loop_t *loop, const app_config *config, cc_error *err) {
    scheduler *clock = scheduler_create(loop);
    room_journal *journal = room_journal_create(clock);
    self->host = (room_host){.clock = clock,
                             .catalog = self->services.catalog,
                             .banned = self->services.banned,
                             .accounts = self->services.accounts,
                             .sanctions = self->services.sanctions,
                             .chat_log = chat_log_create(),
                             .journal = journal,
                             .recorder = room_journal_recorder(journal),
                             .savings = savings_for(&self->services),
                             .quotas = quotas_create(clock, (int64_t)config->quota_mb << 20),
                             .budget = &self->budget,
                             .ticks = &self->ticks,
                             .chat = config->chat};
    bool made = clock && journal && self->host.banned && self->host.accounts &&
                self->services.roles && self->host.sanctions && self->host.chat_log &&
                self->host.quotas;
    return made ? CC_OK : cc_out_of_memory(err);
}

cc_status app_start(uv_loop_t *loop, const app_config *config, catalog *sets, app **out,
                    cc_error *err) {
    app *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->services = (api_services){.host = &self->host,
                                    .catalog = sets,
                                    .banned = bans_create(),
                                    .roles = roles_create(),
                                    .sanctions = sanctions_create(),
                                    .accounts = accounts_create()};
    cc_status status = make_host(self, loop, config, err);
    if (!status && config->webhook_file)
        status = webhooks_create(loop, self->host.clock, config->webhook_file,
                                 &self->services.webhooks, err);
    if (!status)
        status = store_open(loop, config->data_dir, &self->services.store, err);
    if (!status)
        status = start_passwords(self, loop, err);
    if (!status)
        status = start_caves(self, loop, config, err);
    if (!status)
        status = start_rooms(self, loop, config, err);
    if (!status)
        status = start_tournaments(self, err);
    if (!status)
        use_stored_data(self, config);
    if (!status)
        status = start_net(self, loop, config, err);
    if (!status && self->services.webhooks)
        start_news(self, config);
    if (!status && config->nats.url)
        status = start_origin(self, loop, config, err);
    if (status)
        app_stop(self);
    else
        prepare_drain(self, config);
    return status;
}

const char *app_url(const app *self) {
    return net_url(self->services.net);
}

static void stop_services(void *context) {
    app *self = context;
    worker_destroy(self->services.hasher);
    cave_index_stop(self->services.index);
    daily_caves_destroy(self->services.daily);
    generated_caves_destroy(self->services.generated);
    card_cache_stop(self->services.cards);
    long_replays_stop(self->services.long_replays);
    pars_stop(self->host.pars);
    editor_stop(self->services.editor);
    tournaments_stop(self->services.tournaments);
    store_close(self->services.store); /* early, as its last answers go to rooms */
    webhooks_destroy(self->services.webhooks);
    spectator_chats_destroy(self->services.chats);
    tv_destroy(self->services.tv);
    directory_destroy(self->services.rooms);
    worker_destroy(self->host.hint_thread); /* its searches ended with their rooms */
    forecast_queue_destroy(self->host.forecasts);
    scheduler_destroy(self->host.clock);
}

void app_reload(app *self) {
    net_reload_certificate(self->services.net);
    if (!self->stopping)
        cave_index_reload(self->services.index);
    if (!self->stopping && self->services.webhooks)
        webhooks_reload(self->services.webhooks);
}

void app_drain(app *self) {
    if (self->stopping || directory_is_draining(self->services.rooms))
        app_stop(self);
    else
        drain_begin(&self->drain, self->host.clock, self->drain_seconds);
}

void app_stop(app *self) {
    if (self->stopping)
        return;
    self->stopping = true;
    drain_cancel(&self->drain);
    stored_data_stop(&self->stored);
    rating_upkeep_stop(&self->ratings);
    feat_news_stop(&self->feat_news);
    series_upkeep_stop(&self->series);
    age_limit_stop(&self->age_limit);
    par_sweep_stop(self->services.par_sweep);
    replay_importer_stop(self->importer);
    room_journal_stop(self->host.journal);
    origin_stop(self->services.origin);
    if (self->services.net)
        net_stop(self->services.net, stop_services, self);
    else
        stop_services(self);
}

void app_destroy(app *self) {
    if (!self)
        return;
    net_destroy(self->services.net);
    room_journal_destroy(self->host.journal);
    quotas_destroy(self->host.quotas);
    card_cache_destroy(self->services.cards);
    long_replays_destroy(self->services.long_replays);
    par_sweep_destroy(self->services.par_sweep);
    pars_destroy(self->host.pars);
    cave_index_destroy(self->services.index);
    editor_destroy(self->services.editor);
    replay_importer_destroy(self->importer);
    site_destroy(self->services.site);
    origin_destroy(self->services.origin);
    chat_log_destroy(self->host.chat_log);
    sanctions_destroy(self->services.sanctions);
    roles_destroy(self->services.roles);
    accounts_destroy(self->services.accounts);
    free(self->services.attempts);
    free(self->services.challenges);
    bans_destroy(self->services.banned);
    tournaments_destroy(self->services.tournaments);
    free(self);
}
