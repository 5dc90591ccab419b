#include "server/net/webhooks/notice.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>

static const char ZERO_WIDTH_SPACE[] = "\u200B", TIME[] = "{time}", NAME[] = "{}";

static void append_text(cc_buffer *out, const char *text) {
    cc_buffer_append(out, text, strlen(text));
}

static void append_escaped(cc_buffer *out, unsigned char byte, webhook_format format) {
    if (format == WEBHOOK_SLACK && strchr("&<>", byte)) {
        append_text(out, byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;");
        return;
    }
    if (format == WEBHOOK_DISCORD && strchr("\\*_~`|<>[]()#:", byte))
        cc_buffer_byte(out, '\\');
    cc_buffer_byte(out, iscntrl(byte) ? ' ' : byte);
}

/* No escape stops a chat from making a link of a bare address, and any chat may be behind a plain
 * URL. So in every format an unseen space breaks up addresses, mentions and emoji codes. */
static void append_name(cc_buffer *out, const char *name, webhook_format format) {
    const char *bold = format == WEBHOOK_DISCORD && *name ? "**" : "";
    append_text(out, bold);
    for (const char *at = name; *at; at++) {
        append_escaped(out, (unsigned char)*at, format);
        if (strchr("@.:<]", *at) && at[1] && at[1] != ' ')
            append_text(out, ZERO_WIDTH_SPACE);
    }
    append_text(out, bold);
}

static void append_time(cc_buffer *out, int64_t at, webhook_format format) {
    if (format == WEBHOOK_DISCORD) { /* which shows it in each reader's own zone */
        cc_buffer_printf(out, "<t:%" PRId64 ":F>", at / 1000);
        return;
    }
    char text[48];
    struct tm parts;
    strftime(text, sizeof text, "%a %-d %b %Y, %H:%M UTC", gmtime_r(&(time_t){at / 1000}, &parts));
    append_text(out, text);
}

static void append_sentence(cc_buffer *out, const webhook_notice *self, webhook_format format) {
    const char *const *name = self->names;
    for (const char *at = self->words; *at;) {
        if (strncmp(at, NAME, strlen(NAME)) == 0) {
            append_name(out, *name++, format);
            at += strlen(NAME);
        } else if (strncmp(at, TIME, strlen(TIME)) == 0) {
            append_time(out, self->time, format);
            at += strlen(TIME);
        } else {
            cc_buffer_byte(out, (uint8_t)*at++);
        }
    }
    if (self->untold)
        cc_buffer_printf(out, " (%d more went untold.)", self->untold);
}

static void add_plain_fields(cJSON *json, const webhook_notice *self, notice_stamp stamp) {
    cJSON_AddNumberToObject(json, "version", NOTICE_VERSION);
    cJSON_AddStringToObject(json, "id", stamp.id);
    cJSON_AddStringToObject(json, "type", self->type);
    cJSON_AddNumberToObject(json, "at", (double)stamp.at);
    cJSON_AddNumberToObject(json, "untold", self->untold);
    const cJSON *each;
    cJSON_ArrayForEach(each, self->details) {
        cJSON_AddItemToObject(json, each->string, cJSON_Duplicate(each, true));
    }
}

char *notice_body(const webhook_notice *self, notice_stamp stamp, webhook_format format) {
    cc_buffer text = {0}, url = {0};
    cc_buffer_printf(&url, "%s/%s", stamp.site_url, self->path);
    append_sentence(&text, self, format);
    cc_buffer_printf(&text, "\n%s", cc_buffer_text(&url));
    cJSON *json = cJSON_CreateObject();
    if (format == WEBHOOK_DISCORD) {
        cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, "allowed_mentions"), "parse");
    } else if (format == WEBHOOK_SLACK) {
        cJSON_AddFalseToObject(json, "mrkdwn"); /* it has no escape for * _ ~ and ` */
        cJSON_AddTrueToObject(json, "unfurl_links");
    } else {
        add_plain_fields(json, self, stamp);
        cJSON_AddStringToObject(json, "url", cc_buffer_text(&url));
    }
    cJSON_AddStringToObject(json, format == WEBHOOK_DISCORD ? "content" : "text",
                            cc_buffer_text(&text));
    char *body = text.failed || url.failed ? NULL : cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    cc_buffer_free(&text);
    cc_buffer_free(&url);
    return body;
}
