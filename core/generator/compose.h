/* One candidate cave, which may or may not be winnable. */
#pragma once

#include "core/generator/style.h"

/* Release *cave with cc_cave_free, even on failure. */
cc_status cc_compose_cave(const cc_cave_style *style, int difficulty, cc_dice *dice, cc_cave *cave,
                          cc_error *err);
