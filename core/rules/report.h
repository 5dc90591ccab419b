/* What a tick reports: events, changed cells and the scene. */
#pragma once

#include "core/rules/world.h"

void cc_emit(cc_sim *sim, cc_cave_event kind, int player, int cell, int32_t value);
/* Lists the written cells that differ from before, and forgets the writes. */
void cc_report_changes(cc_sim *sim);
void cc_report_scene(cc_sim *sim);
