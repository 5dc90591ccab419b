/* Series and their events. `rules` is the JSON of series_rules_json, and `template` is the
 * `create` entry from which each event is made. */
#pragma once

#include "server/store/queries.h"

enum { SERIES_LIMIT = 50, SERIES_PER_ORGANISER = 10 };

extern const char SERIES_MIGRATION[];

/* `owner_id` is empty for the host. */
cc_status series_insert(database *db, const char *id, const char *owner_id, const char *rules,
                        const char *template, cc_error *err);
cc_status series_update(database *db, const char *id, const char *rules, const char *template,
                        cc_error *err);
/* Its events stay, as tournaments of their own. */
cc_status series_delete(database *db, const char *id, cc_error *err);
/* {"id", "owner", "rules", "template", "made", "latest_at"}, or CC_NOT_FOUND. The caller frees it.
 */
cc_status series_read(database *db, const char *id, cJSON **out, cc_error *err);

/* Appends the id of each series that needs its next event. */
cc_status series_list_due(database *db, int64_t now, cJSON *ids, cc_error *err);
/* Appends the id of each event that has no result yet. */
cc_status series_list_open_events(database *db, const char *id, cJSON *ids, cc_error *err);
/* Appends the id of each event that is past what the series keeps. */
cc_status series_list_old_events(database *db, const char *id, cJSON *ids, cc_error *err);
/* {"brand", "logo"} as the log of its latest event leaves them, each null if there is none. The
 * caller frees it. */
cc_status series_read_brand(database *db, const char *id, cJSON **out, cc_error *err);
/* For a tournament whose first entry has been saved. It gets the roles of the event before it and
 * the series' owner, which are appended to `granted` as role_grant_read takes them. */
cc_status series_add_event(database *db, const char *tournament, int64_t season_ends_at,
                           cJSON *granted, cc_error *err);
/* It is not due again before `retry_at`. */
cc_status series_note_problem(database *db, const char *id, const char *problem, int64_t retry_at,
                              cc_error *err);

json_query query_all_series; /* offset, limit */
json_query query_series;     /* set_id as its id */
