/* What the fuzz targets share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert, it holds in every build. */
#define require(condition) ((condition) ? (void)0 : fuzz_failure(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_failure(const char *condition, const char *file, int line);

/* If the bytes load as a set, requires that writing it and reading it back changes no cave. */
void fuzz_cave_file(cc_span bytes);
