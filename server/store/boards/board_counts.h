/* How many entries each leaderboard has in each band of cost, kept by triggers. A rank is then a
 * sum of the bands ahead and a count within one, however long the board. */
#pragma once

extern const char BOARD_COUNTS_MIGRATION[];

/* The rest is SQL. A band goes by its lowest cost. The widths are stored data, so changing one
 * takes a migration. */
#define BAND_OF(cost, width) "CAST(floor(" cost " / " width ".0) * " width " AS INTEGER)"
#define BEST_BAND_WIDTH "64"
#define SPEEDRUN_BAND_WIDTH "4096"
#define TOTAL_BAND_WIDTH "256"
#define RATING_BAND_WIDTH "2"
#define PROGRAM_BAND_WIDTH "1"

/* A board's name in `board_counts`, from its table and up to three values. */
#define BOARD_NAME(table, values) "json_array('" table "', " values ")"
