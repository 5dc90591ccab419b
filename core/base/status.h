/* How anything that can fail says so. */
#pragma once

typedef enum {
    CC_OK,
    CC_INVALID,     /* the input is malformed */
    CC_UNSUPPORTED, /* well formed, but not something this version handles */
    CC_LIMIT,       /* past a stated limit */
    CC_NOT_FOUND,
    CC_FORBIDDEN,
    CC_CONFLICT, /* not possible in the present state */
    CC_NO_MEMORY,
    CC_IO,
    CC_UNAUTHORISED, /* the secret that was given is nobody's */
} cc_status;

/* One line for a person, with no full stop. */
typedef struct {
    char message[320];
} cc_error;

/* Writes the message into `err`, which may be NULL. However it or its arguments are cut, it is
 * whole characters of UTF-8. */
void cc_describe(cc_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* `return cc_fail(err, CC_LIMIT, "...", ...)`. A macro, so that analysers see the status. */
#define cc_fail(err, status, ...) (cc_describe(err, __VA_ARGS__), (cc_status)(status))
#define cc_out_of_memory(err) cc_fail(err, CC_NO_MEMORY, "out of memory")

#define CC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
