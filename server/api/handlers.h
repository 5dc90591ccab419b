/* The handlers of routes.c, by the file that defines them. */
#pragma once

#include "server/api/call.h"

/* status.c */
api_step get_health, get_info, get_role;
/* qr.c */
api_step get_qr, post_qr;
/* caves.c */
api_step get_cave, get_cave_by_key, get_cave_file;

/* cave_search.c */
api_step list_sets, get_set, list_caves, get_random_cave;
api_step list_cave_authors, list_cave_years, list_cave_elements, list_cave_difficulties;
/* cave_stats.c */
api_step get_cave_stats, post_like, delete_like;
/* pars.c */
api_step list_pars;
/* imported_replays.c */
api_step list_imported_replays, post_imported_replay, delete_imported_replay;
/* pages/ and batch.c */
api_step get_front_page, get_manifest, get_page, get_card, get_batch;
/* site.c */
api_step get_site, patch_site;
/* generated.c */
api_step post_fresh;
/* daily.c */
api_step get_daily, get_daily_calendar;
/* rooms.c */
api_step list_rooms, get_room, post_room, post_quick_match;
/* quick_match.c */
api_step post_rivals, post_find_company;
/* matches.c */
api_step list_matches, get_match, get_replay, get_replay_bdcff, get_replay_feed, get_splits;
api_step get_moment;
/* leaderboards.c */
api_step get_cave_board, get_speedruns, get_ratings, get_rating_history, get_expeditions;
api_step get_totals, get_programs, get_active_boards;
/* medals.c */
api_step list_cave_medals, list_player_medals;
/* trophies.c */
api_step list_player_trophies;
/* players.c */
api_step get_me, post_me, get_my_set, list_claimed;
/* profiles/profiles.c */
api_step get_profile, get_whereabouts, list_player_records, list_player_first_clears,
    get_published_author;
/* profiles/follows.c */
api_step list_follows, post_follow, delete_follow;
/* profiles/challenges.c */
api_step post_challenge, list_challenges, post_acceptance, delete_challenge, post_challengers;
/* accounts/sign_in.c */
api_step post_claim, post_sign_in, post_recover;
/* accounts/cookie.c */
api_step get_cookie, post_cookie;
/* accounts/synced.c */
api_step list_synced, get_synced, change_synced;
/* accounts/personal_data.c */
api_step get_my_data, post_deletion;
/* accounts/security.c */
api_step post_password, post_recovery_code, list_devices, delete_device;
/* runs.c */
api_step list_runs, post_run, delete_run;
/* editor/drafts.c */
api_step list_elements, get_draft, get_draft_by_key, post_import, post_check, post_export,
    post_play;
/* editor/solves.c */
api_step post_solve, get_solve, delete_solve, get_solution;
/* editor/published.c */
api_step list_own_caves, post_readiness, post_cave, delete_own_cave, delete_any_cave;
/* tournaments/public.c */
api_step list_tournaments, get_tournament, get_summary, get_game, get_game_feed,
    get_live_tournament, get_calendar;
/* tournaments/records.c */
api_step get_public_log, get_standings, get_standings_csv, get_archive, get_organiser_log,
    get_organiser_standings, get_organiser_csv, get_organiser_archive;
/* tournaments/player.c */
api_step get_position, post_sign_up, delete_sign_up, post_own_check_in;
api_step post_try, get_tries, post_window;
/* rescues/ */
api_step get_rescues, post_rescue, get_rescue_feed, get_tournament_rescues;
/* tournaments/brand.c and highlights.c */
api_step get_brand, patch_brand, get_highlights;
/* tournaments/director.c */
api_step get_director, post_cue;
/* tournaments/organiser.c */
api_step post_tournament, patch_tournament, delete_tournament, post_link, post_caster;
api_step post_copy, post_call_off;
/* tournaments/series.c */
api_step post_series, patch_series, delete_series, post_daily_cup;
/* tournaments/seasons.c */
api_step list_series, get_series, get_season, get_season_csv;
/* tournaments/answers.c */
api_step get_organiser_state;
/* tournaments/field.c */
api_step post_bots, post_seeding;
/* tournaments/invitations.c */
api_step post_invitation, list_my_tournaments;
/* tournaments/pasted.c */
api_step post_entrants, preview_entrants;
/* tournaments/rulings.c */
api_step post_remove_caster, post_start, post_remove, post_check_in, post_pause, post_resume,
    post_replay, post_forfeit, post_disqualify, post_reinstate, post_correct, post_undo,
    preview_ruling;
/* admin/status.c */
api_step get_metrics, get_session, get_status;
/* admin/roles.c */
api_step get_my_roles, list_roles, post_role, post_revoke_role, list_routes, list_actions;
/* admin/webhooks.c */
api_step list_webhooks, post_webhook_test;
/* admin/rooms.c */
api_step list_all_rooms, post_kick, delete_room;
/* admin/bans.c */
api_step list_bans, post_ban, delete_ban;
/* moderation/voids.c */
api_step change_match_void, change_results_void;
/* moderation/players.c */
api_step search_players, get_player_card, change_mute, post_player_name, delete_player_name,
    post_player_recovery_code;
/* chats/speaking.c */
api_step get_chat, post_chat_line, post_reactions;
/* chats/moderating.c */
api_step post_chat_rules, post_tournament_chat_rules;
/* moderation/reporting.c */
api_step post_report;
/* moderation/queue.c */
api_step list_reports, post_report_outcome;
