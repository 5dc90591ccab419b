#pragma once

#include "core/rules/world.h"

/* After the scan: decides whether each amoeba is enclosed or too big. */
void cc_judge_amoebas(cc_sim *sim);
