/* What the fuzz targets share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/buffer.h"
#include "core/cave/cave.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert, it holds in every build. */
#define require(condition) ((condition) ? (void)0 : fuzz_failure(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_failure(const char *condition, const char *file, int line);

/* If the bytes load as a set, requires that writing it and reading it back changes no cave. */
void fuzz_cave_file(cc_span bytes);
/* The same for one assessed cave, written on its own as in a match file. */
void fuzz_cave(const cc_cave *cave);
/* For cc_warnings: requires one line of UTF-8. */
void fuzz_check_warning(void *context, int line, const char *message);
