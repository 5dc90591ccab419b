#include "server/store/caves/pars.h"

const char PARS_MIGRATION[] =
    "CREATE TABLE pars ("
    "  cave_key TEXT NOT NULL, level INTEGER NOT NULL, time_ms INTEGER, source TEXT,"
    "  trust INTEGER NOT NULL, effort INTEGER NOT NULL, solver_version INTEGER NOT NULL,"
    "  solved INTEGER AS (time_ms IS NOT NULL), PRIMARY KEY (cave_key, level)) WITHOUT ROWID;";

static int number_at(const cJSON *row, int column) {
    return (int)cJSON_GetNumberValue(cJSON_GetArrayItem(row, column));
}

#define ROW(key, level)                                                                            \
    "json_array(" key ", " level ", ifnull(p.time_ms, 0), p.source IS 'solver',"                   \
    "  ifnull(p.trust, 0), ifnull(p.effort, 0), ifnull(p.solver_version, 0))"

par_row par_row_from_json(const cJSON *row) {
    return (par_row){cJSON_GetStringValue(cJSON_GetArrayItem(row, 0)),
                     number_at(row, 1),
                     {.time_ms = number_at(row, 2),
                      .by_solver = number_at(row, 3),
                      .trust = number_at(row, 4),
                      .effort = number_at(row, 5),
                      .solver_version = number_at(row, 6)}};
}

cc_status par_read(database *db, const char *cave_key, int level, stored_par *out, cc_error *err) {
    cJSON *row = NULL;
    cc_status status =
        db_json(db, "SELECT " ROW("?1", "?2") " FROM pars p WHERE cave_key = ?1 AND level = ?2",
                DB_ARGS(DB_TEXT(cave_key), DB_INT(level)), &row, err);
    *out = row ? par_row_from_json(row).par : (stored_par){0};
    cJSON_Delete(row);
    return status;
}

cc_status pars_read_of_keys(database *db, const char *keys, cJSON **out, cc_error *err) {
    static const char SQL[] =
        "SELECT " ROW("k.value", "1") " FROM json_each(?1) k"
                                      " LEFT JOIN pars p ON p.cave_key = k.value AND p.level = 1";
    *out = cJSON_CreateArray();
    return db_json_rows(db, SQL, DB_ARGS(DB_TEXT(keys)), *out, err);
}

cc_status pars_read_of_played(database *db, cJSON **out, cc_error *err) {
    static const char SQL[] = "SELECT " ROW(
        "b.cave_key",
        "b.level") " FROM (SELECT DISTINCT cave_key, level FROM bests) b"
                   " LEFT JOIN pars p USING (cave_key, level) WHERE p.time_ms IS NULL";
    *out = cJSON_CreateArray();
    return db_json_rows(db, SQL, NULL, *out, err);
}

cc_status pars_read_json(database *db, const char *cave_key, cJSON **out, cc_error *err) {
    return db_json(db, "SELECT " PARS_JSON("?1"), DB_ARGS(DB_TEXT(cave_key)), out, err);
}

cc_status par_save(database *db, const char *cave_key, int level, const stored_par *par,
                   cc_error *err) {
    const char *source = par->by_solver ? "solver" : "author";
    return db_run(
        db,
        "INSERT INTO pars VALUES (?1, ?2, nullif(?3, 0), iif(?3, ?4, NULL), ?5, ?6, ?7, ?8)"
        " ON CONFLICT DO UPDATE SET"
        "  time_ms = iif(?5 > trust, ?3, time_ms), source = iif(?5 > trust, ?4, source),"
        "  fingerprint = iif(?5 > trust, ?8, fingerprint),"
        "  trust = max(trust, ?5), solver_version = max(solver_version, ?7),"
        "  effort = iif((?7, ?6) > (solver_version, effort), ?6, effort)",
        DB_ARGS(DB_TEXT(cave_key), DB_INT(level), DB_INT(par->time_ms), DB_TEXT(source),
                DB_INT(par->trust), DB_INT(par->effort), DB_INT(par->solver_version),
                DB_INT(par->fingerprint)),
        err);
}
