#include "server/api/ignored_keys.h"

#include <ctype.h>
#include <string.h>

#include "server/base/json.h"

enum { KEY_SIZE = 48, MOST_REPORTED = 20 };

static int least(int a, int b) {
    return a < b ? a : b;
}

/* How many letters must be added, dropped or changed. Both are shorter than KEY_SIZE. */
static int edit_distance(const char *typed, const char *known) {
    int row[KEY_SIZE], length = (int)strlen(known);
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (; *typed; typed++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int changed = diagonal + (tolower((unsigned char)*typed) != known[j - 1]);
            diagonal = row[j];
            row[j] = least(changed, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

/* NULL if none is near. */
static const char *nearest_key(const char *typed, const cJSON *known) {
    const char *nearest = NULL;
    int bound = (int)strlen(typed) / 4 + 2;
    for (const cJSON *field = known->child; field; field = field->next) {
        int distance = edit_distance(typed, field->string);
        if (distance < bound) {
            bound = distance;
            nearest = field->string;
        }
    }
    return nearest;
}

static bool is_listed(const char *key, const char *const *list) {
    while (list && *list && strcmp(*list, key) != 0)
        list++;
    return list && *list;
}

void ignored_keys_find(const cJSON *body, const cJSON *known, const char *const *also, cJSON *out) {
    const cJSON *field;
    cJSON_ArrayForEach(field, body) {
        if (cJSON_GetArraySize(out) == MOST_REPORTED)
            return;
        if (cJSON_GetObjectItemCaseSensitive(known, field->string) ||
            is_listed(field->string, also))
            continue;
        char key[KEY_SIZE];
        text_copy(key, sizeof key, field->string);
        cJSON *json = json_append_object(out);
        cJSON_AddStringToObject(json, "key", key);
        json_add_optional(json, "did_you_mean", nearest_key(key, known));
    }
}

void ignored_keys_report(api_call *call, const cJSON *found) {
    if (cJSON_GetArraySize(found) == 0)
        return;
    cc_buffer text = {0};
    for (const cJSON *each = found->child; each; each = each->next) {
        cc_buffer_printf(&text, "%s\"%s\" is not a setting, and was ignored", text.size ? "; " : "",
                         json_text(each, "key"));
        if (*json_text(each, "did_you_mean"))
            cc_buffer_printf(&text, " (did you mean \"%s\"?)", json_text(each, "did_you_mean"));
    }
    call->answer = call->answer ? call->answer : cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "ignored", cJSON_Duplicate(found, true));
    cJSON_AddStringToObject(call->answer, "warning", cc_buffer_text(&text));
    cc_buffer_free(&text);
}
