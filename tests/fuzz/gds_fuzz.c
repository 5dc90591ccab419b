/* An input's first byte picks the format, and the rest are its caves. The header is made here, as a
 * mutation would hardly ever keep its length right. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_caves.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return -1;
    cc_buffer file = {0};
    sample_gds_file(GDS_TAGS[data[0] % GDS_TAG_COUNT], (cc_span){data + 1, size - 1}, &file);
    /* The buffer has a NUL after its end, which would hide a read of one byte too many. */
    uint8_t *exact = malloc(file.size);
    require(exact && !file.failed);
    fuzz_cave_file((cc_span){memcpy(exact, file.bytes, file.size), file.size});
    free(exact);
    cc_buffer_free(&file);
    return 0;
}
