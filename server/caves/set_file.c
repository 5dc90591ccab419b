#include "server/caves/set_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "core/cave/gds/gds.h"
#include "core/cave/limits.h"
#include "core/cave/possible.h"
#include "server/base/files.h"

/* A few bytes can ask for a great many cells, so a zip's sets are limited together too. */
enum { ZIP_MAX_CAVES = 10 * CC_MAX_CAVES, ZIP_MAX_DRAWING = 10 * CC_MAX_FILE_DRAWING };

static const char *const SET_EXTENSIONS[] = {".bd", ".bdcff", ".bin", ".gds"};

bool set_file_has_extension(const char *name, const char *extension) {
    const char *own = strrchr(name, '.');
    return own && strcasecmp(own, extension) == 0;
}

const char *set_file_why_skipped(const char *name) {
    if (name[0] == '.')
        return "it is hidden";
    for (size_t i = 0; i < CC_COUNT_OF(SET_EXTENSIONS); i++)
        if (set_file_has_extension(name, SET_EXTENSIONS[i]))
            return NULL;
    return set_file_has_extension(name, ".zip") ? NULL
                                                : "it is not named .bd, .bdcff, .bin, .gds or .zip";
}

/* The parts "." and ".." of a path hide nothing. */
static bool has_hidden_part(const char *path) {
    for (const char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (part[0] == '.' && strspn(part, ".") < length)
            return true;
        part += length;
    }
    return false;
}

static const char NESTED[] = "a zip inside a zip is not opened";

/* As set_file_why_skipped, for a member of a zip with its folders. */
static const char *why_member_skipped(const char *name) {
    if (has_hidden_part(name))
        return "it is hidden";
    return set_file_has_extension(name, ".zip") ? NESTED : set_file_why_skipped(basename(name));
}

cc_status set_file_read(cc_span bytes, const char *file_name, const cc_warnings *warnings,
                        cc_cave_set **out, cc_error *err) {
    cc_status status = cc_cave_set_read(bytes, warnings, out, err);
    if (!status && cc_gds_recognise(bytes))
        status = cc_gds_name_set(*out, basename(file_name), err);
    if (status) {
        cc_cave_set_destroy(*out);
        *out = NULL;
    }
    return status;
}

static cc_status read_unpacked(const zip_member *member, const cc_warnings *warnings,
                               cc_cave_set **out, cc_error *err) {
    *out = NULL;
    cc_span bytes = cc_buffer_span(&member->bytes);
    if (member->problem || zip_recognise(bytes))
        return cc_fail(err, CC_INVALID, "%s", member->problem ? member->problem : NESTED);
    return set_file_read(bytes, member->name, warnings, out, err);
}

static bool is_named(const char *name, const void *wanted) {
    return strcmp(name, wanted) == 0;
}

cc_status set_file_read_member(cc_span zip, const char *name, size_t limit_bytes,
                               const cc_warnings *warnings, cc_cave_set **out, cc_error *err) {
    *out = NULL;
    zip_contents contents;
    cc_status status = zip_unpack(zip, (zip_request){is_named, name, limit_bytes}, &contents, err);
    int index = 0;
    while (index < contents.count && !is_named(contents.members[index].name, name))
        index++;
    if (!status && index == contents.count)
        status = cc_fail(err, CC_NOT_FOUND, "the zip has no such file");
    if (!status)
        status = read_unpacked(&contents.members[index], warnings, out, err);
    zip_contents_free(&contents);
    return status;
}

static cc_status holds_no_set(cc_error *err) {
    return cc_fail(err, CC_INVALID, "the zip holds no .bd, .bdcff, .bin or .gds file");
}

cc_status set_file_list_members(cc_span zip, zip_contents *out, cc_error *err) {
    cc_status status = zip_unpack(zip, (zip_request){0}, out, err);
    int kept = 0;
    for (int i = 0; i < out->count; i++) {
        if (why_member_skipped(out->members[i].name))
            free(out->members[i].name);
        else
            out->members[kept++] = out->members[i];
    }
    out->count = kept;
    return status || kept > 0 ? status : holds_no_set(err);
}

/* The file on disk that a path names or goes into. */
typedef struct {
    cc_buffer bytes;
    const char *member; /* the rest of the path, or NULL */
} opened_file;

bool set_file_is_in_zip(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOTDIR;
}

static void cut_to_file(char *path) {
    for (char *slash; set_file_is_in_zip(path) && (slash = strrchr(path, '/'));)
        *slash = '\0';
}

/* Free out->bytes even on failure. */
static cc_status open_file(const char *path, opened_file *out, cc_error *err) {
    *out = (opened_file){0};
    char *on_disk = strdup(path);
    if (!on_disk)
        return cc_out_of_memory(err);
    cut_to_file(on_disk);
    const char *rest = path + strlen(on_disk);
    out->member = *rest ? rest + 1 : NULL;
    cc_status status = file_read(on_disk, CC_MAX_FILE_BYTES, &out->bytes, err);
    if (!status && out->member && !zip_recognise(cc_buffer_span(&out->bytes)))
        status = cc_fail(err, CC_INVALID, "%s: it is neither a folder nor a zip", on_disk);
    free(on_disk);
    return status;
}

static bool is_whole_zip(const opened_file *file) {
    return !file->member && zip_recognise(cc_buffer_span(&file->bytes));
}

static cc_status read_only_member(cc_span zip, const char *path, const cc_warnings *warnings,
                                  cc_cave_set **out, cc_error *err) {
    zip_contents sets;
    cc_status status = set_file_list_members(zip, &sets, err);
    if (!status && sets.count > 1) {
        status =
            cc_fail(err, CC_INVALID,
                    "the zip holds %d sets, which `cavecast check` lists; name one, as in %s/%s",
                    sets.count, basename(path), sets.members[0].name);
    }
    if (!status)
        status =
            set_file_read_member(zip, sets.members[0].name, CC_MAX_FILE_BYTES, warnings, out, err);
    zip_contents_free(&sets);
    return status;
}

static cc_status read_one_set(const opened_file *file, const char *path,
                              const cc_warnings *warnings, cc_cave_set **out, cc_error *err) {
    cc_span bytes = cc_buffer_span(&file->bytes);
    if (file->member)
        return set_file_read_member(bytes, file->member, CC_MAX_FILE_BYTES, warnings, out, err);
    if (is_whole_zip(file))
        return read_only_member(bytes, path, warnings, out, err);
    return set_file_read(bytes, path, warnings, out, err);
}

cc_status file_load_cave_set(const char *path, const cc_warnings *warnings, cc_cave_set **out,
                             cc_error *err) {
    *out = NULL;
    opened_file file;
    cc_error why;
    cc_status status = open_file(path, &file, err);
    if (!status && (status = read_one_set(&file, path, warnings, out, &why)))
        cc_describe(err, "%s: %s", path, why.message);
    cc_buffer_free(&file.bytes);
    return status;
}

/* One set's way to the visitor. */
typedef struct {
    const set_visitor *visitor;
    const char *path;
} set_visit;

static void pass_warning_on(void *context, int line, const char *message) {
    const set_visit *visit = context;
    visit->visitor->warn(visit->visitor->context, visit->path, line, message);
}

typedef struct {
    int64_t caves, drawing;
    int tried;
} zip_tally;

static void visit_member(const zip_member *member, set_visit visit, zip_tally *tally) {
    const set_visitor *visitor = visit.visitor;
    const char *skipped = why_member_skipped(member->name);
    if (skipped) {
        visitor->skip(visitor->context, visit.path, skipped, false);
        return;
    }
    tally->tried++;
    cc_cave_set *set;
    cc_error why;
    cc_status status = read_unpacked(member, &(cc_warnings){pass_warning_on, &visit}, &set, &why);
    if (status) {
        /* Finding a set too large can take as long as loading the largest. */
        tally->drawing += status == CC_LIMIT ? CC_MAX_FILE_DRAWING : 0;
        visitor->skip(visitor->context, visit.path, why.message, true);
        return;
    }
    tally->caves += set->cave_count;
    for (int i = 0; i < set->cave_count; i++)
        tally->drawing += cc_cave_drawing_cost(&set->caves[i]);
    visitor->take(visitor->context, visit.path, set, cc_buffer_span(&member->bytes));
}

static bool is_set_member(const char *name, const void *context) {
    (void)context;
    return !why_member_skipped(name);
}

static cc_status visit_zip(cc_span zip, const char *path, const set_visitor *visitor,
                           cc_error *err) {
    zip_contents contents;
    zip_request request = {is_set_member, NULL, CC_MAX_FILE_BYTES};
    cc_status status = zip_unpack(zip, request, &contents, err);
    zip_tally tally = {0};
    cc_buffer member_path = {0};
    for (int i = 0; !status && i < contents.count; i++) {
        cc_buffer_clear(&member_path);
        cc_buffer_printf(&member_path, "%s/%s", path, contents.members[i].name);
        set_visit visit = {visitor, cc_buffer_text(&member_path)};
        if (visitor->stopping && *visitor->stopping)
            status = cc_fail(err, CC_IO, "the server is stopping");
        else if (tally.caves >= ZIP_MAX_CAVES || tally.drawing >= ZIP_MAX_DRAWING)
            visitor->skip(visitor->context, visit.path,
                          "the sets before it reach a zip's limit of caves or of drawing", true);
        else
            visit_member(&contents.members[i], visit, &tally);
    }
    cc_buffer_free(&member_path);
    zip_contents_free(&contents);
    return status || tally.tried > 0 ? status : holds_no_set(err);
}

static cc_status visit_one_set(const opened_file *file, set_visit visit, cc_error *err) {
    cc_cave_set *set;
    cc_warnings warnings = {pass_warning_on, &visit};
    cc_status status = read_one_set(file, visit.path, &warnings, &set, err);
    if (!status)
        visit.visitor->take(visit.visitor->context, visit.path, set,
                            file->member ? (cc_span){0} : cc_buffer_span(&file->bytes));
    return status;
}

cc_status set_file_visit(const char *path, const set_visitor *visitor, cc_error *err) {
    opened_file file;
    cc_status status = open_file(path, &file, err);
    if (!status &&
        (!visitor->wants || visitor->wants(visitor->context, cc_buffer_span(&file.bytes)))) {
        cc_error why;
        status = is_whole_zip(&file) ? visit_zip(cc_buffer_span(&file.bytes), path, visitor, &why)
                                     : visit_one_set(&file, (set_visit){visitor, path}, &why);
        if (status)
            cc_describe(err, "%s: %s", path, why.message);
    }
    cc_buffer_free(&file.bytes);
    return status;
}

static void print_warning(void *context, int line, const char *message) {
    const char *path = context;
    if (line > 0) {
        fprintf(stderr, "%s:%d: warning: %s\n", path, line, message);
    } else {
        fprintf(stderr, "%s: warning: %s\n", path, message);
    }
}

cc_warnings file_warning_printer(const char *path) {
    return (cc_warnings){print_warning, (void *)path};
}
