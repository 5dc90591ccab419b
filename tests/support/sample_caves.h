/* Two small files that use most of what their formats offer, and load with no warning. */
#pragma once

#include "core/base/buffer.h"

extern const char SAMPLE_BDCFF[];
extern const cc_span SAMPLE_C64;

enum { GDS_TAG_COUNT = 10 };
extern const char *const GDS_TAGS[GDS_TAG_COUNT];
/* Appends a .gds header and the bytes of its caves. */
void sample_gds_file(const char *tag, cc_span caves, cc_buffer *out);
