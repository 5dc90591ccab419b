#include "tests/support/feed_probe.h"

#include <stdio.h>
#include <string.h>

#include "core/wire/record.h"
#include "tests/support/test.h"

static void flush_and_free(feed *target, cc_buffer *records) {
    assert_false(records->failed);
    feed_append(target, cc_buffer_span(records));
    cc_buffer_free(records);
    feed_flush(target);
}

void probe_document(feed *target, const char *topic, const char *json) {
    cc_buffer records = {0};
    cc_write_document(&records, 0, topic, json);
    flush_and_free(target, &records);
}

void probe_note(feed *target, const char *json) {
    cc_buffer records = {0};
    cc_write_note(&records, 0, "note", json);
    flush_and_free(target, &records);
}

const char *probe_describe(cc_span records) {
    static char words[1024];
    words[0] = '\0';
    for (cc_record record; cc_record_next(&records, &record);) {
        size_t used = strlen(words);
        if (record.kind == CC_RECORD_RESET)
            snprintf(words + used, sizeof words - used, " reset");
        else if (record.topic[0])
            snprintf(words + used, sizeof words - used, " %s=%.*s", record.topic,
                     (int)record.body.size, (const char *)record.body.bytes);
    }
    assert_int_equal(records.size, 0);
    return words[0] ? words + 1 : words;
}
