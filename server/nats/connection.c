#include "server/nats/connection.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/base/key_tree.h"
#include "server/base/log.h"
#include "server/base/text.h"
#include "server/nats/dial.h"
#include "server/nats/options.h"

enum {
    RETRY_MS = 250,
    INTERRUPT_EVERY_MS = 5,
    BACKLOG_LIMIT_BYTES = 64 << 20,
    SUBJECT_SIZE = 2 * BUS_TOPIC_SIZE
};

typedef struct topic_subscription {
    char topic[BUS_TOPIC_SIZE];
    natsSubscription *subscription; /* NULL while there is no connection */
    LIST_ENTRY(topic_subscription) link;
} topic_subscription;

struct bus_connection {
    char prefix[BUS_TOPIC_SIZE];
    mailbox *inbox;
    letter arrival;
    mailbox commands;
    atomic_bool connected, dialling, closing;
    uv_thread_t thread;

    /* The rest is the thread's. */
    uv_loop_t loop;
    uv_timer_t retry;
    natsOptions *options;
    natsConnection *connection;
    natsStatus last_failure;
    key_tree by_topic;
    LIST_HEAD(, topic_subscription) subscriptions;
};

static const char *subject_of(const bus_connection *self, const char *topic,
                              char out[SUBJECT_SIZE]) {
    snprintf(out, SUBJECT_SIZE, "%s%s", self->prefix, topic);
    return out;
}

/* The threads of libnats belong to the process and outlive the connection, as nats_Close in 3.4
 * frees a list of OpenSSL's that is then freed again at exit. So they reach the connection only
 * through here. */
static pthread_mutex_t receiver_lock = PTHREAD_MUTEX_INITIALIZER;
static const bus_connection *receiver;

static void set_receiver(const bus_connection *self) {
    pthread_mutex_lock(&receiver_lock);
    receiver = self;
    pthread_mutex_unlock(&receiver_lock);
}

static void receive(const bus_connection *self, natsMsg *message) {
    letter arrival = self->arrival;
    arrival.text = natsMsg_GetSubject(message) + strlen(self->prefix);
    arrival.bytes = (cc_span){(const uint8_t *)natsMsg_GetData(message),
                              (size_t)natsMsg_GetDataLength(message)};
    if (mailbox_waiting_bytes(self->inbox) < BACKLOG_LIMIT_BYTES)
        mailbox_post(self->inbox, arrival);
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *context) {
    (void)connection;
    (void)subscription;
    (void)context;
    pthread_mutex_lock(&receiver_lock);
    if (receiver)
        receive(receiver, message);
    pthread_mutex_unlock(&receiver_lock);
    natsMsg_Destroy(message);
}

/* Only the status is ever logged, as libnats's fuller text can quote the URL and its password. */
static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *context) {
    (void)connection;
    (void)subscription;
    (void)context;
    log_warn("NATS: %s", natsStatus_GetText(status));
}

static void attach(bus_connection *self, topic_subscription *wanted) {
    char subject[SUBJECT_SIZE];
    if (self->connection &&
        natsConnection_Subscribe(&wanted->subscription, self->connection,
                                 subject_of(self, wanted->topic, subject), on_message, NULL))
        natsConnection_Close(self->connection); /* the next one subscribes afresh */
}

static void hang_up(bus_connection *self) {
    self->connected = false;
    natsConnection_Close(self->connection);
    for (topic_subscription *each = LIST_FIRST(&self->subscriptions); each;
         each = LIST_NEXT(each, link)) {
        natsSubscription_Destroy(each->subscription);
        each->subscription = NULL;
    }
    natsConnection_Destroy(self->connection);
    self->connection = NULL;
}

static void keep_connected(uv_timer_t *timer) {
    bus_connection *self = timer->data;
    if (self->connection && natsConnection_IsClosed(self->connection)) {
        log_warn("lost the connection to NATS");
        hang_up(self);
    }
    if (self->connection)
        return;
    self->dialling = true; /* before the look at `closing`, so that a close sees one or the other */
    natsStatus status =
        self->closing ? NATS_CONNECTION_CLOSED : nats_dial(&self->connection, self->options);
    self->dialling = false;
    if (status && status != self->last_failure && !self->closing)
        log_warn("cannot connect to NATS, and will keep trying: %s", natsStatus_GetText(status));
    self->last_failure = status;
    if (status)
        return;
    for (topic_subscription *each = LIST_FIRST(&self->subscriptions); each;
         each = LIST_NEXT(each, link))
        attach(self, each);
    self->connected = true;
    log_info("connected to NATS");
}

static void subscribe(const letter *command) {
    bus_connection *self = command->to;
    topic_subscription *wanted = calloc(1, sizeof *wanted);
    if (wanted)
        text_copy(wanted->topic, sizeof wanted->topic, command->text);
    if (!wanted || !key_tree_add(&self->by_topic, wanted)) {
        log_error("out of memory for a NATS subscription");
        free(wanted);
        return;
    }
    LIST_INSERT_HEAD(&self->subscriptions, wanted, link);
    attach(self, wanted);
}

static void forget(bus_connection *self, topic_subscription *unwanted) {
    natsSubscription_Destroy(unwanted->subscription);
    key_tree_remove(&self->by_topic, unwanted);
    LIST_REMOVE(unwanted, link);
    free(unwanted);
}

static void unsubscribe(const letter *command) {
    bus_connection *self = command->to;
    topic_subscription *unwanted = key_tree_find(&self->by_topic, command->text);
    if (unwanted)
        forget(self, unwanted);
}

static void publish(const letter *command) {
    bus_connection *self = command->to;
    char subject[SUBJECT_SIZE];
    if (!self->connection)
        return;
    natsStatus status =
        natsConnection_Publish(self->connection, subject_of(self, command->text, subject),
                               command->bytes.bytes, (int)command->bytes.size);
    if (status == NATS_MAX_PAYLOAD)
        log_warn("the NATS server's max_payload is below %zu bytes", command->bytes.size);
    else if (status) /* part of it may have been written */
        natsConnection_Close(self->connection);
}

static void stop(const letter *command) {
    bus_connection *self = command->to;
    uv_stop(&self->loop);
}

static void run(void *context) {
    bus_connection *self = context;
    uv_timer_init(&self->loop, &self->retry);
    self->retry.data = self;
    uv_timer_start(&self->retry, keep_connected, 0, RETRY_MS);
    set_receiver(self);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    set_receiver(NULL);
    hang_up(self);
    for (topic_subscription *each; (each = key_tree_any(&self->by_topic));)
        forget(self, each);
    uv_close((uv_handle_t *)&self->retry, NULL);
}

static void close_loop(bus_connection *self) {
    uv_run(&self->loop, UV_RUN_DEFAULT);
    uv_loop_close(&self->loop);
}

static bool start_thread(bus_connection *self) {
    if (uv_loop_init(&self->loop))
        return false;
    if (mailbox_init(&self->commands, &self->loop)) {
        if (uv_thread_create(&self->thread, run, self) == 0)
            return true;
        mailbox_close(&self->commands, NULL, NULL);
    }
    close_loop(self);
    return false;
}

static void release(bus_connection *self) {
    natsOptions_Destroy(self->options);
    free(self);
}

cc_status bus_connection_open(const bus_config *config, mailbox *inbox, letter arrival,
                              bus_connection **out, cc_error *err) {
    bus_connection *self = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->inbox = inbox;
    self->arrival = arrival;
    snprintf(self->prefix, sizeof self->prefix, "%s.", config->prefix);
    cc_status status = nats_options_create(config, &self->options, err);
    if (!status &&
        (natsOptions_SetErrorHandler(self->options, on_error, NULL) || !start_thread(self)))
        status = cc_fail(err, CC_IO, "could not start the thread for NATS");
    if (status)
        release(self);
    else
        *out = self;
    return status;
}

void bus_connection_close(bus_connection *self) {
    self->closing = true;
    mailbox_post(&self->commands, (letter){.open = stop, .to = self});
    for (; self->dialling; uv_sleep(INTERRUPT_EVERY_MS))
        nats_interrupt_dial(self->thread);
    uv_thread_join(&self->thread);
    mailbox_close(&self->commands, NULL, NULL);
    close_loop(self);
    release(self);
}

bool bus_connection_is_connected(const bus_connection *self) {
    return self->connected;
}

void bus_connection_subscribe(bus_connection *self, const char *topic) {
    mailbox_post(&self->commands, (letter){.open = subscribe, .to = self, .text = topic});
}

void bus_connection_unsubscribe(bus_connection *self, const char *topic) {
    mailbox_post(&self->commands, (letter){.open = unsubscribe, .to = self, .text = topic});
}

void bus_connection_publish(bus_connection *self, const char *topic, cc_span message) {
    if (self->connected && mailbox_waiting_bytes(&self->commands) < BACKLOG_LIMIT_BYTES)
        mailbox_post(&self->commands,
                     (letter){.open = publish, .to = self, .text = topic, .bytes = message});
}
