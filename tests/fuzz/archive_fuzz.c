#include <stdlib.h>

#include "server/base/json.h"
#include "server/tournament/ledger/archive.h"
#include "server/tournament/ledger/consequences.h"
#include "server/tournament/ledger/ledger_json.h"
#include "tests/fuzz/fuzz.h"

static void check_failure(void *context, const char *which, const char *why) {
    (void)context;
    require(*which && *why);
}

/* Unlike `verify`, goes on past entries that are refused, each of which must change nothing. */
static void apply_all(const cJSON *log) {
    ledger *state = calloc(2, sizeof *state), *outcome = state + 1;
    require(state);
    const cJSON *entry;
    cJSON_ArrayForEach(entry, log) {
        if (ledger_try(state, entry, outcome, NULL) == CC_OK) {
            cJSON_Delete(consequences_json(state, outcome));
            ledger_free(state);
            *state = *outcome;
        } else if (state->settings.format) {
            cJSON *before = ledger_state_json(state, "id");
            require(ledger_apply(state, entry, NULL) != CC_OK);
            cJSON *after = ledger_state_json(state, "id");
            require(cJSON_Compare(before, after, true));
            cJSON_Delete(before);
            cJSON_Delete(after);
        }
    }
    ledger_free(state);
    free(state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cJSON *json;
    if (json_parse_object((cc_span){data, size}, &json, NULL) == CC_OK) {
        archive_verify(json, &(verify_tally){.on_failure = check_failure}, NULL);
        apply_all(cJSON_GetObjectItemCaseSensitive(json, "log"));
    }
    cJSON_Delete(json);
    return 0;
}
