#include "server/tournament/ledger/calendar.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "server/tournament/ledger/qualifier.h"

enum { LINE_BYTES = 75, PLAY_MS = 3600000, REMINDER_S = 600 };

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

typedef struct {
    const char *uid_suffix, *title_suffix;
    int64_t from, to;
    int reminder_s;
} appointment;

static void write_appointment(const ledger *self, const char *id, const char *link,
                              appointment when, cc_buffer *out) {
    char title[sizeof self->settings.name + 16];
    snprintf(title, sizeof title, "%s%s", self->settings.name, when.title_suffix);
    cc_buffer_printf(out, "BEGIN:VEVENT\r\nUID:%s-%lld%s@cavecast\r\nSEQUENCE:%d\r\nSTATUS:%s\r\n",
                     id, (long long)self->created_at, when.uid_suffix, self->revision,
                     self->called_off[0] ? "CANCELLED" : "CONFIRMED");
    write_time(out, "DTSTAMP", self->created_at);
    write_time(out, "DTSTART", when.from);
    write_time(out, "DTEND", when.to);
    write_property(out, "SUMMARY", title, true);
    write_property(out, "DESCRIPTION", self->settings.description, true);
    write_property(out, "URL", link, false);
    if (!self->called_off[0]) {
        cc_buffer_printf(out, "BEGIN:VALARM\r\nACTION:DISPLAY\r\nTRIGGER:-PT%dS\r\n",
                         when.reminder_s);
        write_property(out, "DESCRIPTION", title, true);
        cc_buffer_printf(out, "END:VALARM\r\n");
    }
    cc_buffer_printf(out, "END:VEVENT\r\n");
}

/* A window that has opened has its own times, as it may have opened late or been extended. The
 * first reminder comes as check-in opens. */
cc_status calendar_write(const ledger *self, const char *id, const char *link, cc_buffer *out,
                         cc_error *err) {
    const tournament_settings *settings = &self->settings;
    const qualifier *window = self->qualifier && self->qualifier->ends_at ? self->qualifier : NULL;
    if (!settings->starts_at && !window)
        return cc_fail(err, CC_NOT_FOUND, "this tournament has no start time");
    int64_t from = window ? window->opened_at : settings->starts_at;
    int64_t ends_at = window ? window->ends_at : from + (int64_t)settings->qualifier_s * 1000;
    int64_t airs_at = window ? window->airs_at : ends_at + (int64_t)settings->air_after_s * 1000;
    bool is_premiere = settings_are_premiere(settings);
    appointment play = {"", "", from, is_premiere ? ends_at : ends_at + PLAY_MS,
                        settings->check_in_s ? settings->check_in_s : REMINDER_S};
    appointment airing = {"-air", ": on air", airs_at, airs_at + PLAY_MS, REMINDER_S};
    cc_buffer_printf(out,
                     "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//cavecast//tournament//EN\r\n");
    write_appointment(self, id, link, play, out);
    if (is_premiere)
        write_appointment(self, id, link, airing, out);
    cc_buffer_printf(out, "END:VCALENDAR\r\n");
    return CC_OK;
}
