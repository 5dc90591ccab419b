/* An input's first byte picks the format, and the rest are its caves. The header is made here, as a
 * mutation would hardly ever keep its length right. */
#include <stdlib.h>
#include <string.h>

#include "core/cave/gds/gds.h"
#include "core/cave/grid.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_caves.h"

/* An input can hold a hundred caves, so just one is drawn and written: that is the slow part. */
static void read_and_rewrite(cc_span file) {
    cc_cave_set *set;
    cc_error err;
    cc_report report = {.warnings = &(cc_warnings){.warn = fuzz_check_warning}, .err = &err};
    require(cc_cave_set_create(&set, NULL) == CC_OK);
    if (cc_gds_read(file, set, &report) == CC_OK) {
        cc_cave *cave = &set->caves[file.size % (size_t)set->cave_count];
        require(cc_cave_assess(cave, NULL) == CC_OK);
        fuzz_cave(cave);
    }
    cc_cave_set_destroy(set);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return -1;
    cc_buffer file = {0};
    sample_gds_file(GDS_TAGS[data[0] % GDS_TAG_COUNT], (cc_span){data + 1, size - 1}, &file);
    /* The buffer has a NUL after its end, which would hide a read of one byte too many. */
    uint8_t *exact = malloc(file.size);
    require(exact && !file.failed);
    read_and_rewrite((cc_span){memcpy(exact, file.bytes, file.size), file.size});
    free(exact);
    cc_buffer_free(&file);
    return 0;
}
