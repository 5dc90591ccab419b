#include "server/nats/messages.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/number.h"

enum { VIEWERS_LIMIT = 10 * 1000 * 1000 };

const char *topic_of_feed(const char *id, char out[BUS_TOPIC_SIZE]) {
    snprintf(out, BUS_TOPIC_SIZE, "v1.feed.%s", id);
    return out;
}

const char *topic_of_answers(const char *relay, char out[BUS_TOPIC_SIZE]) {
    snprintf(out, BUS_TOPIC_SIZE, "v1.answer.%s", relay);
    return out;
}

static bool is_printable(const char *text) {
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

bool is_origin_url(const char *text) {
    return (strstr(text, "http://") == text || strstr(text, "https://") == text) &&
           strlen(text) < ORIGIN_URL_SIZE - 1 && is_printable(text) && !strpbrk(text, " ?#");
}

static void send_head(bus *over, const char *topic, cc_buffer *head, cc_span body) {
    if (!head->failed)
        bus_publish(over, topic, cc_buffer_span(head), body);
    cc_buffer_free(head);
}

/* Leaves the body in `message`. */
static bool take_fields(cc_span *message, const char **fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *end = message->size ? memchr(message->bytes, 0, message->size) : NULL;
        if (!end)
            return false;
        fields[i] = (const char *)message->bytes;
        *message = (cc_span){end + 1, message->size - (size_t)(end + 1 - message->bytes)};
    }
    return true;
}

void send_watch(bus *over, const char *relay, const feed_request *request) {
    cc_buffer head = {0};
    cc_buffer_printf(&head, "%s%c%s%c%d%c%d%c", relay, 0, request->key, 0, (int)request->kind, 0,
                     request->viewers, 0);
    send_head(over, TOPIC_WATCH, &head, (cc_span){0});
}

bool read_watch(cc_span message, const char **relay, feed_request *out) {
    const char *fields[4];
    int64_t kind, viewers;
    if (!take_fields(&message, fields, CC_COUNT_OF(fields)) || !bus_is_word(fields[1]) ||
        !number_parse(fields[2], FEED_WATCH, FEED_UNWATCH, &kind) ||
        !number_parse(fields[3], 0, VIEWERS_LIMIT, &viewers))
        return false;
    *relay = fields[0];
    *out = (feed_request){.kind = (int)kind, .key = fields[1], .viewers = (int)viewers};
    return true;
}

void send_update(bus *over, const feed_update *update) {
    char topic[BUS_TOPIC_SIZE];
    cc_buffer head = {0};
    cc_buffer_printf(&head, "%s%c%d%c%" PRIx64 "%c", update->key, 0, (int)update->kind, 0,
                     update->sequence, 0);
    send_head(over, topic_of_feed(update->key, topic), &head, update->records);
}

bool read_update(cc_span message, feed_update *out) {
    const char *fields[3];
    int64_t kind;
    if (!take_fields(&message, fields, CC_COUNT_OF(fields)) ||
        !number_parse(fields[1], FEED_RECORDS, FEED_ENDED, &kind))
        return false;
    *out = (feed_update){(int)kind, fields[0], strtoull(fields[2], NULL, 16), message};
    return true;
}

void send_question(bus *over, const relayed_question *question) {
    cc_buffer head = {0};
    cc_buffer_printf(&head, "%s%c%s%c%s%c", question->relay, 0, question->ticket, 0, question->path,
                     0);
    send_head(over, TOPIC_ASK, &head, question->query);
}

bool read_question(cc_span message, relayed_question *out) {
    const char *fields[3];
    if (!take_fields(&message, fields, CC_COUNT_OF(fields)))
        return false;
    *out = (relayed_question){fields[0], fields[1], fields[2], message};
    return bus_is_word(out->relay) && bus_is_word(out->ticket);
}

void send_post(bus *over, const relayed_post *post) {
    cc_buffer head = {0};
    cc_buffer_printf(&head, "%s%c%s%c%s%c%s%c%s%c%d%c", post->relay, 0, post->ticket, 0, post->path,
                     0, post->address, 0, post->token.hash, 0, post->token.was_issued, 0);
    send_head(over, TOPIC_POST, &head, post->body);
}

bool read_post(cc_span message, relayed_post *out) {
    const char *fields[6];
    if (!take_fields(&message, fields, CC_COUNT_OF(fields)) ||
        strlen(fields[4]) != SHA256_HEX_SIZE - 1 ||
        strspn(fields[4], "0123456789abcdef") != SHA256_HEX_SIZE - 1)
        return false;
    *out = (relayed_post){
        fields[0],      fields[1], fields[2], fields[3], .token.was_issued = *fields[5] == '1',
        .body = message};
    memcpy(out->token.hash, fields[4], SHA256_HEX_SIZE);
    return bus_is_word(out->relay) && bus_is_word(out->ticket);
}

void send_answer(bus *over, const char *relay, const char *ticket, const http_response *response) {
    char topic[BUS_TOPIC_SIZE];
    cc_buffer head = {0};
    cc_buffer_printf(&head, "%s%c%d%c%s%c%s%c", ticket, 0, response->status, 0,
                     response->content_type ? response->content_type : "", 0,
                     response->filename ? response->filename : "", 0);
    send_head(over, topic_of_answers(relay, topic), &head, http_response_body(response));
}

bool read_answer(cc_span message, const char **ticket, http_response *out) {
    const char *fields[4];
    int64_t status;
    if (!take_fields(&message, fields, CC_COUNT_OF(fields)) ||
        !number_parse(fields[1], 200, 599, &status) || !is_printable(fields[2]))
        return false;
    *ticket = fields[0];
    *out = (http_response){.status = (int)status,
                           .content_type = *fields[2] ? fields[2] : NULL,
                           .body = message,
                           .filename = *fields[3] ? fields[3] : NULL};
    return true;
}
