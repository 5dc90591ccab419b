/* Usage: bench_cave_keys FILE...
 * Prints the key of each cave that needs only the classic rules, one a line. */
#include <stdio.h>

#include "server/caves/cave_ref.h"
#include "server/caves/set_file.h"

int main(int argc, char **argv) {
    for (int arg = 1; arg < argc; arg++) {
        cc_cave_set *set;
        cc_error err;
        if (file_load_cave_set(argv[arg], NULL, &set, &err)) {
            fprintf(stderr, "%s\n", err.message);
            return 1;
        }
        for (int i = 0; i < set->cave_count; i++) {
            char key[CAVE_KEY_SIZE];
            cave_key(&set->caves[i], key);
            if (set->caves[i].playable && set->caves[i].classic)
                puts(key);
        }
        cc_cave_set_destroy(set);
    }
    return 0;
}
