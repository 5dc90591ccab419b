#include "server/base/png_url.h"

#include <sodium.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char PREFIX[] = "data:image/png;base64,";
/* The signature, and the length and type of the header, which is the first chunk. */
static const char OPENING[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

/* A chunk is its length, its type, its data and a checksum. */
enum { SIGNATURE_BYTES = 8, TYPE_AT = 4, FRAME_BYTES = 12, WIDTH_AT = 16, HEIGHT_AT = 20 };

static uint32_t number_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool chunk_is(const uint8_t *chunk, const char *type) {
    return memcmp(chunk + TYPE_AT, type, strlen(type)) == 0;
}

static bool is_whole_and_still(const uint8_t *bytes, size_t size) {
    if (size < sizeof OPENING || memcmp(bytes, OPENING, sizeof OPENING - 1) != 0)
        return false;
    bool has_pixels = false;
    for (size_t at = SIGNATURE_BYTES; size - at >= FRAME_BYTES;) {
        const uint8_t *chunk = bytes + at;
        if (number_at(chunk) > size - at - FRAME_BYTES || chunk_is(chunk, "acTL"))
            return false;
        at += FRAME_BYTES + number_at(chunk);
        has_pixels |= chunk_is(chunk, "IDAT");
        if (chunk_is(chunk, "IEND"))
            return has_pixels && at == size;
    }
    return false;
}

static cc_status check_png(const uint8_t *bytes, size_t size, int max_pixels, const char *what,
                           cc_error *err) {
    if (!is_whole_and_still(bytes, size))
        return cc_fail(err, CC_INVALID, "%s is not a whole PNG file, or is animated", what);
    uint32_t width = number_at(bytes + WIDTH_AT), height = number_at(bytes + HEIGHT_AT);
    if (width < 1 || height < 1 || width > (uint32_t)max_pixels || height > (uint32_t)max_pixels)
        return cc_fail(err, CC_INVALID, "%s must be 1 to %d pixels wide and high", what,
                       max_pixels);
    return CC_OK;
}

cc_status png_url_check(const char *url, size_t max_bytes, int max_pixels, const char *what,
                        cc_error *err) {
    if (strncmp(url, PREFIX, strlen(PREFIX)) != 0)
        return cc_fail(err, CC_INVALID, "%s must be a PNG, as a URL that starts with %s", what,
                       PREFIX);
    const char *digits = url + strlen(PREFIX);
    size_t length = strlen(digits), size = 0;
    if (length / 4 * 3 > max_bytes)
        return cc_fail(err, CC_INVALID, "%s may have at most %zu KiB", what, max_bytes >> 10);
    uint8_t *bytes = malloc(max_bytes);
    if (!bytes)
        return cc_out_of_memory(err);
    cc_status status = sodium_base642bin(bytes, max_bytes, digits, length, NULL, &size, NULL,
                                         sodium_base64_VARIANT_ORIGINAL)
                           ? cc_fail(err, CC_INVALID, "%s is not in base64", what)
                           : check_png(bytes, size, max_pixels, what, err);
    free(bytes);
    return status;
}
