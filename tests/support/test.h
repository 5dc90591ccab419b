/* cmocka, with the headers it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/base/status.h"

#define assert_ok(status) assert_int_equal((status), CC_OK)
#define assert_contains(text, part) expect_substring((text), (part), __FILE__, __LINE__)

void expect_substring(const char *text, const char *part, const char *file, int line);
