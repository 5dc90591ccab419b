/* A row that names no class has HTTP_RATE_ORDINARY, HTTP_CACHE_NEVER and BODY_ORDINARY. */
#include "server/api/routes.h"

#include "server/api/handlers.h"

#define TOURNAMENT(rest) "/api/tournaments/*" rest

const api_route API_ROUTES[] = {
    {"GET", "/healthz", get_health, .guard = GUARD_ANYONE},
    {"GET", "/api/info", get_info, .guard = GUARD_ANYONE},
    {"GET", "/api/role", get_role, .guard = GUARD_ANYONE},

    {"GET", "/api/qr", get_qr, GUARD_ANYONE, .cache = HTTP_CACHE_DAY},
    {"POST", "/api/qr", post_qr, .guard = GUARD_ANYONE},

    {"GET", "/api/sets", list_sets, .guard = GUARD_ANYONE},
    {"GET", "/api/sets/*", get_set, .guard = GUARD_ANYONE},
    {"GET", "/api/sets/*/caves/*", get_cave, .guard = GUARD_ANYONE},
    {"GET", "/api/caves", list_caves, .guard = GUARD_ANYONE},

    {"GET", "/api/caves/*/stats", get_cave_stats, .guard = GUARD_ANYONE},
    {"POST", "/api/caves/*/like", post_like, GUARD_PLAYER, .quota_kb = 1},
    {"DELETE", "/api/caves/*/like", delete_like, .guard = GUARD_PLAYER},
    {"GET", "/api/caves/*/replays", list_imported_replays, .guard = GUARD_ANYONE},
    {"POST", "/api/caves/*/replays", post_imported_replay, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM,
     .raw = true, .body = BODY_CAVE_FILE, .quota_kb = 256},
    {"DELETE", "/api/me/replays/*", delete_imported_replay, .guard = GUARD_PLAYER},
    {"GET", "/c/*", get_cave_permalink, .guard = GUARD_ANYONE},

    {"GET", "/api/site", get_site, .guard = GUARD_ANYONE},
    {"PATCH", "/api/admin/site", patch_site, GUARD_ADMIN, .body = BODY_SETTINGS},

    {"GET", "/api/daily", get_daily, .guard = GUARD_ANYONE},
    {"POST", "/api/fresh", post_fresh, .guard = GUARD_PLAYER},

    {"GET", "/api/rooms", list_rooms, .guard = GUARD_ANYONE},
    {"GET", "/api/rooms/*", get_room, .guard = GUARD_ANYONE},
    {"POST", "/api/rooms", post_room, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM},
    {"POST", "/api/quick-match", post_quick_match, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM},
    {"POST", "/api/quick-match/rivals", post_rivals, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM},
    {"POST", "/api/quick-match/rooms/*", post_find_company, .guard = GUARD_PLAYER},

    {"GET", "/api/matches", list_matches, .guard = GUARD_ANYONE},
    {"GET", "/api/matches/*", get_match, .guard = GUARD_ANYONE},
    {"GET", "/api/matches/*/replay", get_replay, .guard = GUARD_ANYONE},
    {"GET", "/api/matches/*/replay.bd", get_replay_bdcff, .guard = GUARD_ANYONE},
    {"GET", "/api/matches/*/feed", get_replay_feed, .guard = GUARD_ANYONE},
    {"GET", "/api/matches/*/splits", get_splits, .guard = GUARD_ANYONE},

    {"GET", "/api/leaderboards/caves/*", get_cave_board, .guard = GUARD_ANYONE},
    {"GET", "/api/leaderboards/sets/*", get_speedruns, .guard = GUARD_ANYONE},
    {"GET", "/api/leaderboards/ratings", get_ratings, .guard = GUARD_ANYONE},
    {"GET", "/api/players/*/ratings", get_rating_history, .guard = GUARD_ANYONE},
    {"GET", "/api/leaderboards/expedition", get_expeditions, .guard = GUARD_ANYONE},

    {"GET", "/api/medals", list_cave_medals, .guard = GUARD_ANYONE},
    {"GET", "/api/players/*/medals", list_player_medals, .guard = GUARD_ANYONE},

    {"GET", "/api/me", get_me, .guard = GUARD_PLAYER},
    {"POST", "/api/me", post_me, .guard = GUARD_PLAYER, .quota_kb = 1},
    {"GET", "/api/me/sets/*", get_my_set, .guard = GUARD_PLAYER},

    {"GET", "/api/claimed", list_claimed, .guard = GUARD_ANYONE},
    {"POST", "/api/me/claim", post_claim, GUARD_PLAYER, .quota_kb = 64},
    {"POST", "/api/sign-in", post_sign_in, .guard = GUARD_ANYONE},
    {"POST", "/api/recover", post_recover, .guard = GUARD_ANYONE},
    {"POST", "/api/me/password", post_password, .guard = GUARD_ACCOUNT},
    {"POST", "/api/me/recovery-code", post_recovery_code, .guard = GUARD_ACCOUNT},
    {"GET", "/api/me/devices", list_devices, .guard = GUARD_ACCOUNT},
    {"DELETE", "/api/me/devices/*", delete_device, .guard = GUARD_ACCOUNT},

    {"GET", "/api/me/runs", list_runs, .guard = GUARD_PLAYER},
    {"POST", "/api/me/runs/*", post_run, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM},
    {"DELETE", "/api/me/runs/*", delete_run, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM},

    {"GET", "/api/sets/*/caves/*/draft", get_draft, .guard = GUARD_ANYONE},
    {"GET", "/api/editor/elements", list_elements, .guard = GUARD_ANYONE},
    {"POST", "/api/editor/import", post_import, GUARD_ANYONE, .raw = true, .body = BODY_CAVE_FILE},
    {"POST", "/api/editor/check", post_check, GUARD_ANYONE, .raw = true, .body = BODY_DRAFT},
    {"POST", "/api/editor/export", post_export, GUARD_ANYONE, .raw = true, .body = BODY_CAVE_FILE},
    {"POST", "/api/editor/play", post_play, GUARD_PLAYER, .rate = HTTP_RATE_NEW_ROOM, .raw = true,
     .body = BODY_DRAFT, .quota_kb = 1},

    {"POST", "/api/editor/solves", post_solve, GUARD_PLAYER, .raw = true, .body = BODY_DRAFT},
    {"GET", "/api/editor/solves/*", get_solve, .guard = GUARD_ANYONE},
    {"DELETE", "/api/editor/solves/*", delete_solve, .guard = GUARD_ANYONE},
    {"GET", "/api/editor/solves/*/feed", get_solution, .guard = GUARD_ANYONE},

    {"GET", "/api/published", list_own_caves, .guard = GUARD_PLAYER},
    {"POST", "/api/editor/readiness", post_readiness, GUARD_PLAYER, .raw = true,
     .body = BODY_DRAFT},
    {"POST", "/api/published", post_cave, GUARD_PLAYER, .raw = true, .body = BODY_DRAFT,
     .quota_kb = 256},
    {"DELETE", "/api/published/*", delete_own_cave, .guard = GUARD_PLAYER},
    {"DELETE", "/api/admin/published/*", delete_any_cave, .guard = GUARD_MODERATOR},

    {"GET", "/api/tournaments", list_tournaments, .guard = GUARD_ANYONE},
    {"GET", TOURNAMENT(""), get_tournament, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/summary"), get_summary, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/log"), get_public_log, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/standings"), get_standings, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/standings.csv"), get_standings_csv, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/archive"), get_archive, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/games/*"), get_game, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/games/*/feed"), get_game_feed, GUARD_ANYONE, .in_tournament = true},
    {"GET", TOURNAMENT("/live"), get_live_tournament, GUARD_CASTER, .in_tournament = true},

    {"GET", TOURNAMENT("/me"), get_position, GUARD_PLAYER, .in_tournament = true},
    {"POST", TOURNAMENT("/me"), post_sign_up, GUARD_PLAYER, .in_tournament = true, .quota_kb = 1},
    {"DELETE", TOURNAMENT("/me"), delete_sign_up, GUARD_PLAYER, .in_tournament = true},
    {"POST", TOURNAMENT("/me/check-in"), post_own_check_in, GUARD_PLAYER, .in_tournament = true},

    {"GET", TOURNAMENT("/director"), get_director, GUARD_CASTER, .in_tournament = true},
    {"POST", TOURNAMENT("/director"), post_cue, GUARD_CASTER, .in_tournament = true},

    {"POST", "/api/tournaments", post_tournament, GUARD_ORGANISER, .rate = HTTP_RATE_NEW_ROOM,
     .body = BODY_SETTINGS},
    {"PATCH", TOURNAMENT(""), patch_tournament, GUARD_ORGANISER, .in_tournament = true,
     .body = BODY_SETTINGS},
    {"DELETE", TOURNAMENT(""), delete_tournament, .guard = GUARD_ORGANISER},
    {"GET", TOURNAMENT("/admin"), get_organiser_state, GUARD_REFEREE, .in_tournament = true},
    {"GET", TOURNAMENT("/admin/log"), get_organiser_log, GUARD_REFEREE, .in_tournament = true},
    {"GET", TOURNAMENT("/admin/standings"), get_organiser_standings, GUARD_REFEREE,
     .in_tournament = true},
    {"GET", TOURNAMENT("/admin/standings.csv"), get_organiser_csv, GUARD_REFEREE,
     .in_tournament = true},
    {"GET", TOURNAMENT("/admin/archive"), get_organiser_archive, GUARD_REFEREE,
     .in_tournament = true},
    {"POST", TOURNAMENT("/link"), post_link, GUARD_ORGANISER, .in_tournament = true},
    {"POST", TOURNAMENT("/casters"), post_caster, GUARD_ORGANISER, .in_tournament = true},

    {"POST", TOURNAMENT("/entrants"), post_entrants, GUARD_ORGANISER, .in_tournament = true,
     .body = BODY_PASTED_LIST},
    {"POST", TOURNAMENT("/entrants/preview"), preview_entrants, GUARD_ORGANISER,
     .body = BODY_PASTED_LIST, .in_tournament = true, .changes_nothing = true},
    {"POST", TOURNAMENT("/bots"), post_bots, GUARD_ORGANISER, .in_tournament = true},
    {"POST", TOURNAMENT("/seeding"), post_seeding, GUARD_ORGANISER, .in_tournament = true},

    {"POST", TOURNAMENT("/casters/remove"), post_remove_caster, GUARD_ORGANISER,
     .in_tournament = true},
    {"POST", TOURNAMENT("/start"), post_start, GUARD_ORGANISER, .in_tournament = true},
    {"POST", TOURNAMENT("/remove"), post_remove, GUARD_ORGANISER, .in_tournament = true},
    {"POST", TOURNAMENT("/check-in"), post_check_in, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/pause"), post_pause, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/resume"), post_resume, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/replay"), post_replay, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/forfeit"), post_forfeit, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/disqualify"), post_disqualify, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/reinstate"), post_reinstate, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/correct"), post_correct, GUARD_REFEREE, .in_tournament = true},
    {"POST", TOURNAMENT("/preview"), preview_ruling, GUARD_REFEREE, .in_tournament = true,
     .changes_nothing = true},
    {"POST", TOURNAMENT("/undo"), post_undo, GUARD_REFEREE, .in_tournament = true},

    {"GET", "/metrics", get_metrics, .guard = GUARD_ANYONE},
    {"GET", "/api/admin/session", get_session, .guard = GUARD_ADMIN},
    {"GET", "/api/admin/status", get_status, .guard = GUARD_ADMIN},

    {"GET", "/api/me/roles", get_my_roles, .guard = GUARD_PLAYER},
    {"GET", "/api/admin/roles", list_roles, .guard = GUARD_ADMIN},
    {"POST", "/api/admin/roles", post_role, .guard = GUARD_ADMIN},
    {"POST", "/api/admin/roles/revoke", post_revoke_role, .guard = GUARD_ADMIN},
    {"GET", "/api/admin/routes", list_routes, .guard = GUARD_ADMIN},
    {"GET", "/api/admin/log", list_actions, .guard = GUARD_MODERATOR},

    {"GET", "/api/admin/rooms", list_all_rooms, .guard = GUARD_MODERATOR},
    {"POST", "/api/admin/rooms/*/kick", post_kick, .guard = GUARD_MODERATOR},
    {"DELETE", "/api/admin/rooms/*", delete_room, .guard = GUARD_MODERATOR},

    {"GET", "/api/admin/bans", list_bans, .guard = GUARD_MODERATOR},
    {"POST", "/api/admin/bans", post_ban, .guard = GUARD_MODERATOR},
    {"DELETE", "/api/admin/bans/*", delete_ban, .guard = GUARD_MODERATOR},

    {"DELETE", "/api/admin/matches/*", change_match_void, .guard = GUARD_MODERATOR},
    {"POST", "/api/admin/matches/*/restore", change_match_void, .guard = GUARD_MODERATOR},
    {0},
};
