#include "core/cave/c64.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cc_span bytes = {data, size};
    /* -1 keeps the input out of the corpus, so that the run does not drift into BDCFF. */
    if (!cc_c64_recognise(bytes))
        return -1;
    fuzz_cave_file(bytes);
    return 0;
}
