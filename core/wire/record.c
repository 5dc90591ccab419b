#include "core/wire/record.h"

#include <string.h>

#include "core/wire/coding.h"

static bool holds_nul(cc_span text) {
    return text.size > 0 && memchr(text.bytes, 0, text.size);
}

static void read_topic(cc_reader *reader, cc_record *record) {
    cc_span topic = cc_get_bytes(reader, cc_get_byte(reader));
    cc_require(reader, reader->rest.size <= CC_MAX_JSON_BYTES);
    cc_require(reader, !holds_nul(topic) && !holds_nul(reader->rest));
    if (cc_require(reader, topic.size > 0 && topic.size <= CC_MAX_TOPIC_BYTES))
        memcpy(record->topic, topic.bytes, topic.size);
}

bool cc_record_next(cc_span *rest, cc_record *record) {
    cc_reader message = {.rest = *rest};
    uint8_t head = cc_get_byte(&message);
    cc_reader reader = {.rest = cc_get_bytes(&message, cc_get_varint(&message, UINT32_MAX))};
    *record = (cc_record){
        .kind = head & 15,
        .board = head >> 4,
        .time_ms = (int64_t)cc_get_varint(&reader, INT64_MAX),
        .bytes = {rest->bytes, rest->size - message.rest.size},
    };
    if (record->kind == CC_RECORD_DOCUMENT || record->kind == CC_RECORD_NOTE)
        read_topic(&reader, record);
    if (reader.failed)
        return false;
    record->body = reader.rest;
    *rest = message.rest;
    return true;
}

static void write_number(cc_buffer *out, cc_record_kind kind, int64_t time_ms, int number) {
    size_t start = cc_begin_record(out, kind, 0, time_ms);
    cc_put_varint(out, (uint64_t)number);
    cc_end_record(out, start);
}

void cc_write_reset(cc_buffer *out, int64_t time_ms) {
    write_number(out, CC_RECORD_RESET, time_ms, CC_WIRE_VERSION);
}

void cc_write_boards(cc_buffer *out, int64_t time_ms, int count) {
    write_number(out, CC_RECORD_BOARDS, time_ms, count);
}

static void write_json(cc_buffer *out, cc_record_kind kind, int64_t time_ms, const char *topic,
                       const char *json) {
    size_t topic_size = strlen(topic), json_size = json ? strlen(json) : 0;
    if (topic_size == 0 || topic_size > CC_MAX_TOPIC_BYTES || json_size > CC_MAX_JSON_BYTES)
        out->failed = true;
    size_t start = cc_begin_record(out, kind, 0, time_ms);
    cc_buffer_byte(out, (uint8_t)topic_size);
    cc_buffer_append(out, topic, topic_size);
    cc_buffer_append(out, json, json_size);
    cc_end_record(out, start);
}

void cc_write_document(cc_buffer *out, int64_t time_ms, const char *topic, const char *json) {
    write_json(out, CC_RECORD_DOCUMENT, time_ms, topic, json);
}

void cc_write_note(cc_buffer *out, int64_t time_ms, const char *topic, const char *json) {
    write_json(out, CC_RECORD_NOTE, time_ms, topic, json);
}
