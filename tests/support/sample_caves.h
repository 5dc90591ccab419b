/* Two small files that use most of what their formats offer, and load with no warning. */
#pragma once

#include "core/base/buffer.h"

extern const char SAMPLE_BDCFF[];
extern const cc_span SAMPLE_C64;
