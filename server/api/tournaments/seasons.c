/* What anyone may read of a series. */
#include "server/store/tournaments/seasons.h"

#include <stdio.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/csv.h"
#include "server/base/json.h"
#include "server/store/tournaments/series.h"

enum { CSV_PAGE = 200 };

static cc_status read_terms(const api_call *call, query_terms *terms, cc_error *err) {
    cc_status status = api_read_terms(call, terms, err);
    text_copy(terms->set_id, sizeof terms->set_id, call->parameters[0]);
    text_copy(terms->mode, sizeof terms->mode, api_query_text(call, "season"));
    return status;
}

static cc_status ask(api_call *call, json_query *query, cc_error *err) {
    query_terms terms;
    cc_status status = read_terms(call, &terms, err);
    return status ? status : api_ask_query(call, query, &terms, err);
}

cc_status list_series(api_call *call, cc_error *err) {
    return ask(call, query_all_series, err);
}

cc_status get_series(api_call *call, cc_error *err) {
    return ask(call, query_series, err);
}

cc_status get_season(api_call *call, cc_error *err) {
    return ask(call, query_season, err);
}

/* The player's rank in each of `events`. */
static void write_ranks(const cJSON *row, const cJSON *events, cc_buffer *out) {
    const cJSON *event, *result;
    cJSON_ArrayForEach(event, events) {
        double number = json_number(event, "number");
        cc_buffer_byte(out, ',');
        cJSON_ArrayForEach(result, cJSON_GetObjectItem(row, "results")) {
            if (result->child->valuedouble == number)
                cc_buffer_printf(out, "%d", (int)json_number(result, "rank"));
        }
    }
}

static void write_heading(api_call *call, const cJSON *season) {
    snprintf(call->file.name, sizeof call->file.name, "%.16s-%.16s.csv", call->parameters[0],
             json_text(season, "season"));
    call->file.type = "text/csv; charset=utf-8";
    cc_buffer_printf(&call->file.bytes, CSV_START "rank,name,player,points,played,wins");
    const cJSON *event;
    cJSON_ArrayForEach(event, cJSON_GetObjectItem(season, "events")) {
        cc_buffer_printf(&call->file.bytes, ",event_%d", (int)json_number(event, "number"));
    }
    cc_buffer_printf(&call->file.bytes, "\r\n");
}

static void write_rows(const cJSON *season, cc_buffer *out) {
    const cJSON *row;
    cJSON_ArrayForEach(row, cJSON_GetObjectItem(season, "items")) {
        cc_buffer_printf(out, "%d,", (int)json_number(row, "rank"));
        csv_write_text(json_text(row, "name"), out);
        cc_buffer_printf(out, ",%s,%d,%d,%d", json_text(row, "player"),
                         (int)json_number(row, "points"), (int)json_number(row, "played"),
                         (int)json_number(row, "wins"));
        write_ranks(row, cJSON_GetObjectItem(season, "events"), out);
        cc_buffer_printf(out, "\r\n");
    }
}

static cc_status write_csv(database *db, api_call *call, cc_error *err) {
    query_terms *terms = call->state;
    cc_status status = CC_OK;
    terms->limit = CSV_PAGE;
    terms->offset = 0;
    for (int total = 1; !status && terms->offset < total; terms->offset += CSV_PAGE) {
        cJSON *season = NULL;
        status = query_season(db, terms, &season, err);
        if (!status && terms->offset == 0)
            write_heading(call, season);
        write_rows(season, &call->file.bytes);
        total = (int)json_number(season, "total");
        cJSON_Delete(season);
    }
    return status;
}

cc_status get_season_csv(api_call *call, cc_error *err) {
    query_terms *terms = api_keep(call, sizeof *terms, NULL);
    cc_status status = terms ? read_terms(call, terms, err) : cc_out_of_memory(err);
    return status ? status : api_ask_store(call, STORE_HEAVY, write_csv, NULL);
}
