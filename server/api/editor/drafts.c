/* Importing, checking, exporting and playing drafts. */
#include <string.h>

#include "core/advice/problems.h"
#include "core/cave/element_names.h"
#include "core/cave/limits.h"
#include "core/cave/possible.h"
#include "core/cave/write.h"
#include "server/api/caves/caves.h"
#include "server/api/editor/draft_call.h"
#include "server/api/handlers.h"
#include "server/api/rooms.h"
#include "server/base/json.h"
#include "server/caves/cave_json.h"
#include "server/caves/set_file.h"
#include "server/editor/draft.h"
#include "server/editor/publishing.h"
#include "server/editor/write_back.h"
#include "server/room/modes/solo.h"

enum {
    WARNING_LIMIT = 100,
    SOURCE_LIMIT_BYTES = 4 << 20, /* it has to come back in the body of an export */
    MEMBER_LIMIT_BYTES = 1 << 20, /* a few bytes of zip must not buy much of our time */
};

static void add_warning(void *warnings, int line, const char *message) {
    if (cJSON_GetArraySize(warnings) == WARNING_LIMIT)
        return;
    cJSON *warning = json_append_object(warnings);
    cJSON_AddNumberToObject(warning, "line", line);
    cJSON_AddStringToObject(warning, "message", message);
}

static cc_warnings begin_answer(api_call *call) {
    call->answer = cJSON_CreateObject();
    return (cc_warnings){add_warning, cJSON_AddArrayToObject(call->answer, "warnings")};
}

static cc_status add_draft(api_call *call, const cc_cave *cave, const cc_warnings *warnings,
                           cc_error *err) {
    const draft_state *wanted = call->state;
    cJSON *draft = NULL;
    cc_status status =
        cave->playable ? draft_from_cave(cave, wanted->level, warnings, &draft, err) : CC_OK;
    cJSON_AddItemToObject(call->answer, "draft", draft ? draft : cJSON_CreateNull());
    return status;
}

/* Returns the number of the first playable cave, or else 1. */
static int describe_caves(const cc_cave_set *set, cJSON *list) {
    int first_playable = 0;
    for (int number = 1; number <= set->cave_count; number++) {
        const cc_cave *cave = &set->caves[number - 1];
        cJSON *item = json_append_object(list);
        cJSON_AddNumberToObject(item, "number", number);
        cJSON_AddStringToObject(item, "name", cave->name);
        cJSON_AddBoolToObject(item, "playable", cave->playable);
        json_add_optional(item, "reason", cave->reason);
        if (cave->playable && !first_playable)
            first_playable = number;
    }
    return first_playable ? first_playable : 1;
}

/* A set that cannot be read is no failure, so that the caller still learns of the others. */
static cc_status read_member(api_call *call, const char *name, const cc_warnings *warnings,
                             cc_cave_set **out, cc_error *err) {
    cc_error why;
    cc_status status =
        set_file_read_member(call->request->body, name, MEMBER_LIMIT_BYTES, warnings, out, &why);
    if (status == CC_NOT_FOUND)
        return cc_fail(err, CC_INVALID, "%s", why.message);
    cJSON_AddStringToObject(call->answer, "member", name);
    if (status) {
        cJSON_AddStringToObject(call->answer, "problem", why.message);
        cJSON_AddArrayToObject(call->answer, "caves");
        cJSON_AddNullToObject(call->answer, "draft");
    }
    return CC_OK;
}

/* Lists the zip's sets in the answer, and reads the one that the query names, or else the first.
 * *out is NULL if that one cannot be read. */
static cc_status read_from_zip(api_call *call, const cc_warnings *warnings, cc_cave_set **out,
                               cc_error *err) {
    zip_contents sets;
    cc_status status = set_file_list_members(call->request->body, &sets, err);
    if (!status) {
        cJSON *names = cJSON_AddArrayToObject(call->answer, "members");
        for (int i = 0; i < sets.count; i++)
            cJSON_AddItemToArray(names, cJSON_CreateString(sets.members[i].name));
        const char *asked = api_query_text(call, "member");
        status = read_member(call, *asked ? asked : sets.members[0].name, warnings, out, err);
    }
    zip_contents_free(&sets);
    return status;
}

static cc_status read_upload(api_call *call, const cc_warnings *warnings, cc_cave_set **out,
                             cc_error *err) {
    if (zip_recognise(call->request->body))
        return read_from_zip(call, warnings, out, err);
    return set_file_read(call->request->body, api_query_text(call, "file"), warnings, out, err);
}

/* The whole set as BDCFF, for an export to put the draft back into. */
static void add_source(api_call *call, const cc_cave_set *set, const cc_warnings *warnings) {
    cc_buffer text = {0};
    cc_error why, message;
    cc_status status = cc_cave_set_write(set, true, &text, &why);
    if (!status && text.size > SOURCE_LIMIT_BYTES)
        status = cc_fail(&why, CC_LIMIT, "as BDCFF it passes %d MiB", SOURCE_LIMIT_BYTES >> 20);
    if (status) {
        cc_describe(&message, "the set cannot be kept, so Export gives only the draft: %s",
                    why.message);
        warnings->warn(warnings->context, 0, message.message);
    }
    json_add_optional(call->answer, "source", status ? NULL : cc_buffer_text(&text));
    cc_buffer_free(&text);
}

static cc_status import_file(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    cc_warnings warnings = begin_answer(call);
    cc_cave_set *set;
    if (read_upload(call, &warnings, &set, err))
        return CC_INVALID;
    if (!set)
        return CC_OK;
    cJSON_AddStringToObject(call->answer, "name", set->name);
    cJSON_AddStringToObject(call->answer, "author", set->author);
    if (draft->with_source)
        add_source(call, set, &warnings);
    int suggested = describe_caves(set, cJSON_AddArrayToObject(call->answer, "caves"));
    int number = draft->number ? draft->number : suggested;
    cJSON_AddNumberToObject(call->answer, "number", number);
    cc_status status = number > set->cave_count
                           ? cc_fail(err, CC_INVALID, "the file has %d caves", set->cave_count)
                           : add_draft(call, &set->caves[number - 1], &warnings, err);
    cc_cave_set_destroy(set);
    return status;
}

cc_status post_import(api_call *call, cc_error *err) {
    draft_state *draft = draft_call_begin(call);
    if (!draft)
        return cc_out_of_memory(err);
    if (api_query_int(call, "cave", 1, CC_MAX_CAVES, &draft->number, err) ||
        api_query_int(call, "level", 1, CC_LEVELS, &draft->level, err) ||
        api_query_int(call, "source", 0, 1, &draft->with_source, err))
        return CC_INVALID;
    return draft_call_work(call, import_file, NULL, err);
}

static bool has_comments(const cc_cave *cave) {
    return cave->other_keys && (*cave->other_keys == ';' || strstr(cave->other_keys, "\n;"));
}

/* Unlike an import, a copy has no source for an export to take the comments from. */
static cc_status draft_own_cave(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    cc_warnings warnings = begin_answer(call);
    if (has_comments(&draft->cave))
        add_warning(warnings.context, 0, "the original's comments are not part of the draft");
    return add_draft(call, &draft->cave, &warnings, err);
}

cc_status get_draft(api_call *call, cc_error *err) {
    draft_state *draft = draft_call_begin(call);
    if (!draft)
        return cc_out_of_memory(err);
    cave_ref found;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &draft->level, err);
    if (!status)
        status = api_find_cave(call, &found, err);
    if (!status)
        status = cc_cave_copy(&draft->cave, found.cave, false, err);
    return status ? status : draft_call_work(call, draft_own_cave, NULL, err);
}

static cc_status draft_keyed_cave(api_call *call, cc_error *err) {
    keyed_cave *found = call->state;
    draft_state wanted = {.cave = *found->cave.owned, .level = found->level};
    *found->cave.owned = (cc_cave){0};
    draft_state *draft = draft_call_begin(call);
    if (!draft) {
        cc_cave_free(&wanted.cave);
        return cc_out_of_memory(err);
    }
    cc_cave_clear_replays(&wanted.cave);
    *draft = wanted;
    return draft_call_work(call, draft_own_cave, NULL, err);
}

cc_status get_draft_by_key(api_call *call, cc_error *err) {
    return api_find_cave_by_key(call, draft_keyed_cave, err);
}

static void add_problem(void *problems, bool fatal, const char *message) {
    cJSON *problem = json_append_object(problems);
    cJSON_AddBoolToObject(problem, "fatal", fatal);
    cJSON_AddStringToObject(problem, "message", message);
}

/* What this server will not do with a cave, however well made. */
static void add_limits(const cc_cave *cave, cJSON *problems) {
    cc_error why, sentence;
    bool too_fast = cave->playable && draft_check_playable(cave, &why);
    if (!too_fast && !publishing_check_size(cave, &why))
        return;
    cc_describe(&sentence, "It cannot be %s: %s.", too_fast ? "played" : "published", why.message);
    add_problem(problems, too_fast, sentence.message);
}

static cc_status check_draft(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    cc_status status = draft_call_read(call, err);
    if (status && (status != CC_INVALID || !call->body))
        return status;
    call->answer = cJSON_CreateObject();
    cJSON *problems = cJSON_AddArrayToObject(call->answer, "problems");
    if (status) {
        cJSON_AddNullToObject(call->answer, "cave");
        add_problem(problems, true, err->message);
        return CC_OK;
    }
    cave_ref cave = draft_ref(&draft->cave);
    cJSON_AddItemToObject(call->answer, "cave", cave_json(&cave));
    cc_cave_flaws flaws;
    if (cc_cave_survey(&draft->cave, &flaws, err))
        return CC_NO_MEMORY;
    cJSON_AddBoolToObject(call->answer, "entrance", !flaws.no_entrance);
    add_limits(&draft->cave, problems);
    return cc_find_problems(&draft->cave, (cc_problem_sink){add_problem, problems}, err);
}

cc_status post_check(api_call *call, cc_error *err) {
    return draft_call_work(call, check_draft, NULL, err);
}

/* The set's own keys and comments stay, as they hold the credits. */
static cc_status write_alone(const cc_cave_set *set, int number, cc_buffer *out, cc_error *err) {
    cc_cave_set alone = *set; /* shallow: it is only read */
    alone.caves = &set->caves[number - 1];
    alone.cave_count = 1;
    return cc_cave_set_write(&alone, true, out, err);
}

static cc_status export_in_set(api_call *call, const cJSON *source, cc_error *err) {
    const draft_state *draft = call->state;
    const char *text = "";
    int number = 1, level = 1;
    bool alone = false;
    cc_cave_set *set;
    if (json_string(source, "bdcff", &text, err) || json_bool(source, "alone", &alone, err) ||
        json_int(source, "level", 1, CC_LEVELS, &level, err) ||
        cc_cave_set_read(text_span(text), NULL, &set, err))
        return CC_INVALID;
    cc_status status = set->cave_count ? json_int(source, "cave", 1, set->cave_count, &number, err)
                                       : cc_fail(err, CC_INVALID, "the source has no caves");
    if (!status)
        status = write_back(&set->caves[number - 1], level, &draft->cave, err);
    if (!status)
        status = alone ? write_alone(set, number, &call->file.bytes, err)
                       : cc_cave_set_write(set, true, &call->file.bytes, err);
    cc_cave_set_destroy(set);
    return status;
}

static cc_status export_draft(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    cc_status status = draft_call_read(call, err);
    call->file.type = "text/plain; charset=utf-8";
    if (status)
        return status;
    const cJSON *source = cJSON_GetObjectItemCaseSensitive(call->body, "source");
    return source && !cJSON_IsNull(source)
               ? export_in_set(call, source, err)
               : cc_cave_write(&draft->cave, false, &call->file.bytes, err);
}

cc_status post_export(api_call *call, cc_error *err) {
    return draft_call_work(call, export_draft, NULL, err);
}

cc_status list_elements(api_call *call, cc_error *err) {
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON *names = cJSON_AddArrayToObject(call->answer, "names");
    for (cc_element element = 0; element < CC_ELEMENT_COUNT; element++)
        cJSON_AddItemToArray(names, cJSON_CreateString(cc_element_name(element)));
    return CC_OK;
}

static cc_status open_playtest(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    cave_ref cave = draft_ref(&draft->cave);
    room_options options = {.mode = &SOLO_MODE, .cave = &cave, .level = draft->level};
    return api_open_room(call, options, err);
}

cc_status post_play(api_call *call, cc_error *err) {
    return draft_call_work(call, draft_call_read_playable, open_playtest, err);
}
