/* What a tick reports: events, changed cells and the scene. */
#pragma once

#include "core/rules/world.h"

void cc_emit(cc_sim *sim, cc_cave_event kind, int player, int cell, int32_t value);
/* In a later cave, shows the element in that cell. False if it looks as it did before. */
bool cc_report_look(cc_sim *sim, int cell);
/* Gives the written cells their form for the next tick, lists those that look different, and
 * forgets the writes. */
void cc_settle_changes(cc_sim *sim);
void cc_report_scene(cc_sim *sim);
