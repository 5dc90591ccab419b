#include "server/caves/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/utf8.h"
#include "core/cave/edit.h"

typedef struct {
    struct archive *archive;
    zip_request request;
    size_t unpacked_bytes; /* those of members that went on to fail too */
} unpacker;

static const char FIRST_MEMBER[] = "PK\3\4", NO_MEMBERS[] = "PK\5\6";

static bool starts_with(cc_span bytes, const char *signature) {
    return bytes.size >= strlen(signature) &&
           memcmp(bytes.bytes, signature, strlen(signature)) == 0;
}

bool zip_recognise(cc_span bytes) {
    return starts_with(bytes, FIRST_MEMBER) || starts_with(bytes, NO_MEMBERS);
}

/* NULL if out of memory. */
static char *copy_as_line(const char *text) {
    cc_buffer clean = {0};
    cc_utf8_append_clean(&clean, text, ZIP_MAX_NAME_BYTES);
    char *line = clean.failed ? NULL : strdup(cc_buffer_text(&clean));
    cc_buffer_free(&clean);
    for (char *at = line; at && (at = strchr(at, '\n'));)
        *at = ' ';
    return line;
}

static cc_status damaged(const unpacker *self, cc_error *err) {
    const char *detail = archive_error_string(self->archive);
    return cc_fail(err, CC_INVALID, "the zip is damaged or cut short (%s)",
                   detail ? detail : "no detail");
}

/* The sizes that a zip states may be lies, so only what comes out is counted. */
static cc_status read_bytes(unpacker *self, struct archive_entry *entry, cc_buffer *out,
                            cc_error *why) {
    if (archive_entry_filetype(entry) != AE_IFREG)
        return cc_fail(why, CC_UNSUPPORTED, "it is a link, not a file");
    if (archive_entry_is_encrypted(entry))
        return cc_fail(why, CC_UNSUPPORTED, "it needs a password");
    uint8_t chunk[16384];
    for (la_ssize_t size; (size = archive_read_data(self->archive, chunk, sizeof chunk));) {
        if (size < 0)
            return damaged(self, why);
        self->unpacked_bytes += (size_t)size;
        if (out->size + (size_t)size > self->request.member_limit_bytes) {
            return cc_fail(why, CC_LIMIT, "larger than the limit of %zu bytes",
                           self->request.member_limit_bytes);
        }
        cc_buffer_append(out, chunk, (size_t)size);
        if (out->failed)
            return cc_out_of_memory(why);
    }
    return CC_OK;
}

static cc_status add_member(unpacker *self, struct archive_entry *entry, zip_contents *out,
                            cc_error *err) {
    zip_member *members = cc_array_extend(out->members, out->count, sizeof *members);
    if (!members)
        return cc_out_of_memory(err);
    out->members = members;
    const char *name = archive_entry_pathname(entry);
    zip_member *member = &members[out->count];
    *member = (zip_member){.name = copy_as_line(name ? name : "(unreadable name)")};
    if (!member->name)
        return cc_out_of_memory(err);
    out->count++;
    if (!self->request.wants || !self->request.wants(member->name, self->request.context))
        return CC_OK;
    cc_error why;
    if (read_bytes(self, entry, &member->bytes, &why) == CC_OK)
        return CC_OK;
    cc_buffer_free(&member->bytes);
    member->problem = copy_as_line(why.message);
    return member->problem ? CC_OK : cc_out_of_memory(err);
}

static cc_status read_members(unpacker *self, cc_span zip, zip_contents *out, cc_error *err) {
    if (starts_with(zip, NO_MEMBERS)) /* which libarchive would call damaged */
        return CC_OK;
    /* Going by the zip's directory, a member is passed over without being unpacked. */
    archive_read_support_format_zip_seekable(self->archive);
    if (archive_read_open_memory(self->archive, zip.bytes, zip.size) != ARCHIVE_OK)
        return damaged(self, err);
    for (int entries = 0;; entries++) {
        struct archive_entry *entry;
        int result = archive_read_next_header(self->archive, &entry);
        if (result == ARCHIVE_EOF)
            return CC_OK;
        if (result < ARCHIVE_WARN)
            return damaged(self, err);
        if (entries == ZIP_MAX_ENTRIES)
            return cc_fail(err, CC_LIMIT, "more than the limit of %d files", ZIP_MAX_ENTRIES);
        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        cc_status status = add_member(self, entry, out, err);
        if (status)
            return status;
        if (self->unpacked_bytes > ZIP_MAX_UNPACKED_BYTES) {
            return cc_fail(err, CC_LIMIT, "it unpacks to more than the limit of %d bytes",
                           ZIP_MAX_UNPACKED_BYTES);
        }
    }
}

static int by_name(const void *one, const void *other) {
    return strverscmp(((const zip_member *)one)->name, ((const zip_member *)other)->name);
}

cc_status zip_unpack(cc_span zip, zip_request request, zip_contents *out, cc_error *err) {
    *out = (zip_contents){0};
    /* libarchive gives names in the thread's locale, and drops those that it cannot hold. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    unpacker self = {.archive = archive_read_new(), .request = request};
    cc_status status = self.archive ? read_members(&self, zip, out, err) : cc_out_of_memory(err);
    archive_read_free(self.archive);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    if (out->count > 0)
        qsort(out->members, (size_t)out->count, sizeof *out->members, by_name);
    return status;
}

void zip_contents_free(zip_contents *contents) {
    for (int i = 0; i < contents->count; i++) {
        free(contents->members[i].name);
        free(contents->members[i].problem);
        cc_buffer_free(&contents->members[i].bytes);
    }
    free(contents->members);
    *contents = (zip_contents){0};
}
