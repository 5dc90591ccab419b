#include "server/tournament/ledger/calendar.h"

#include <string.h>
#include <time.h>

enum { LINE_BYTES = 75, PLAY_S = 3600, REMINDER_S = 600 };

static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* A long line goes on in the next after a space, and is cut between characters. */
static void write_folded(cc_buffer *out, const char *line) {
    for (size_t room = LINE_BYTES; strlen(line) > room; room = LINE_BYTES - 1) {
        while (continues_character(line[room]))
            room--;
        cc_buffer_printf(out, "%.*s\r\n ", (int)room, line);
        line += room;
    }
    cc_buffer_printf(out, "%s\r\n", line);
}

static void append_escaped(cc_buffer *line, const char *text) {
    for (; *text; text++) {
        if (strchr("\\;,\n", *text))
            cc_buffer_byte(line, '\\');
        cc_buffer_byte(line, *text == '\n' ? 'n' : (uint8_t)*text);
    }
}

static void write_property(cc_buffer *out, const char *name, const char *value, bool is_text) {
    if (!*value)
        return;
    cc_buffer line = {0};
    cc_buffer_printf(&line, "%s:%s", name, is_text ? "" : value);
    if (is_text)
        append_escaped(&line, value);
    write_folded(out, cc_buffer_text(&line));
    out->failed |= line.failed;
    cc_buffer_free(&line);
}

static void write_time(cc_buffer *out, const char *name, int64_t at) {
    char text[32];
    struct tm parts;
    strftime(text, sizeof text, "%Y%m%dT%H%M%SZ", gmtime_r(&(time_t){at / 1000}, &parts));
    write_property(out, name, text, false);
}

/* The reminder comes as check-in opens. */
static void write_alarm(const tournament_settings *settings, cc_buffer *out) {
    cc_buffer_printf(out, "BEGIN:VALARM\r\nACTION:DISPLAY\r\nTRIGGER:-PT%dS\r\n",
                     settings->check_in_s ? settings->check_in_s : REMINDER_S);
    write_property(out, "DESCRIPTION", settings->name, true);
    cc_buffer_printf(out, "END:VALARM\r\n");
}

cc_status calendar_write(const ledger *self, const char *id, const char *link, cc_buffer *out,
                         cc_error *err) {
    const tournament_settings *settings = &self->settings;
    if (!settings->starts_at)
        return cc_fail(err, CC_NOT_FOUND, "this tournament has no start time");
    int64_t length_s = settings->qualifier_s + PLAY_S;
    if (settings_are_premiere(settings))
        length_s += settings->air_after_s;
    cc_buffer_printf(out,
                     "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//cavecast//tournament//EN\r\n"
                     "BEGIN:VEVENT\r\nUID:%s-%lld@cavecast\r\nSEQUENCE:%d\r\nSTATUS:%s\r\n",
                     id, (long long)self->created_at, self->revision,
                     self->called_off[0] ? "CANCELLED" : "CONFIRMED");
    write_time(out, "DTSTAMP", self->created_at);
    write_time(out, "DTSTART", settings->starts_at);
    write_time(out, "DTEND", settings->starts_at + length_s * 1000);
    write_property(out, "SUMMARY", settings->name, true);
    write_property(out, "DESCRIPTION", settings->description, true);
    write_property(out, "URL", link, false);
    if (!self->called_off[0])
        write_alarm(settings, out);
    cc_buffer_printf(out, "END:VEVENT\r\nEND:VCALENDAR\r\n");
    return CC_OK;
}
