#include "core/wire/coding.h"

#include <string.h>

/* 49 bits, which a JavaScript number holds exactly. */
enum { MAX_VARINT_BYTES = 7 };

/* Returns the size. */
static size_t spell_varint(uint8_t bytes[MAX_VARINT_BYTES], uint64_t value) {
    size_t size = 0;
    for (; value > 127 && size < MAX_VARINT_BYTES - 1; value >>= 7)
        bytes[size++] = (uint8_t)(value | 128);
    bytes[size++] = value & 127;
    return size;
}

void cc_insert_varint(cc_buffer *out, size_t at, uint64_t value) {
    uint8_t bytes[MAX_VARINT_BYTES];
    size_t size = spell_varint(bytes, value), after = out->size - at;
    cc_buffer_append(out, bytes, size);
    if (out->failed || after == 0)
        return;
    memmove(out->bytes + at + size, out->bytes + at, after);
    memcpy(out->bytes + at, bytes, size);
}

void cc_put_varint(cc_buffer *out, uint64_t value) {
    cc_insert_varint(out, out->size, value);
}

void cc_put_signed(cc_buffer *out, int32_t value) {
    uint32_t doubled = (uint32_t)value << 1;
    cc_put_varint(out, value < 0 ? ~doubled : doubled);
}

size_t cc_begin_record(cc_buffer *out, cc_record_kind kind, int board, int64_t time_ms) {
    if (board < 0 || board >= CC_MAX_BOARDS || time_ms < 0)
        out->failed = true;
    cc_buffer_byte(out, (uint8_t)((unsigned)board << 4 | kind));
    size_t start = out->size;
    cc_put_varint(out, (uint64_t)time_ms);
    return start;
}

void cc_end_record(cc_buffer *out, size_t start) {
    cc_insert_varint(out, start, out->size - start);
}

cc_span cc_get_bytes(cc_reader *reader, size_t size) {
    if (!cc_require(reader, size <= reader->rest.size) || size == 0)
        return (cc_span){0};
    cc_span taken = {reader->rest.bytes, size};
    reader->rest.bytes += size;
    reader->rest.size -= size;
    return taken;
}

uint8_t cc_get_byte(cc_reader *reader) {
    cc_span taken = cc_get_bytes(reader, 1);
    return taken.size ? taken.bytes[0] : 0;
}

uint64_t cc_get_varint(cc_reader *reader, uint64_t most) {
    uint64_t value = 0;
    for (int place = 0; place < MAX_VARINT_BYTES; place++) {
        uint8_t byte = cc_get_byte(reader);
        value |= (uint64_t)(byte & 127) << (7 * place);
        if (byte < 128)
            return cc_require(reader, value <= most) ? value : 0;
    }
    reader->failed = true;
    return 0;
}

int32_t cc_get_signed(cc_reader *reader) {
    uint32_t zigzag = (uint32_t)cc_get_varint(reader, UINT32_MAX);
    return (int32_t)(zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1);
}
