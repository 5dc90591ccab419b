#include "server/store/boards/derived.h"

#include "server/store/boards/programs.h"
#include "server/store/boards/rankings.h"
#include "server/store/boards/ratings.h"
#include "server/store/boards/totals.h"
#include "server/store/caves/cave_stats.h"
#include "server/store/moderation/reports.h"

/* Each deletes the rows that the changed matches could bear on, and makes them again from the
 * matches that are ranked now. One may read the tables of those above it. */
static cc_status (*const DERIVED[])(database *db, const char *changed, cc_error *err) = {
    rankings_rebuild_bests,    rankings_rebuild_speedruns, ratings_rebuild,
    cave_stats_rebuild_clears, reports_close_voided,       totals_rebuild,
    programs_rebuild,
};

cc_status derived_rebuild(database *db, const char *changed, cc_error *err) {
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < CC_COUNT_OF(DERIVED); i++)
        status = DERIVED[i](db, changed, err);
    return status;
}
