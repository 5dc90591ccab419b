#include <string.h>

#include "server/replay/match_export.h"
#include "tests/fuzz/fuzz.h"

/* Longer games only cost time, which the server bounds by other means. */
enum { PLAYED_CELL_TICKS = 200000 };

static bool is_short(const match_file *file) {
    const cc_cave *cave = file->setup.cave;
    int64_t ticks = 0;
    for (int seat = 0; seat < file->setup.seat_count; seat++)
        ticks += file->moves[seat].ticks;
    return ticks * (cave ? cave->width * cave->height : 1000) <= PLAYED_CELL_TICKS;
}

static void require_round_trip(const match_file *file) {
    cc_buffer first = {0}, second = {0};
    match_file again;
    require(match_file_write(file, &first, NULL) == CC_OK);
    require(match_file_read(&again, cc_buffer_span(&first), NULL) == CC_OK);
    require(match_file_write(&again, &second, NULL) == CC_OK);
    require(strcmp(cc_buffer_text(&first), cc_buffer_text(&second)) == 0);
    match_file_free(&again);
    cc_buffer_free(&first);
    cc_buffer_free(&second);
}

static void play_and_export(const match_file *file) {
    cc_error err = {0};
    require(match_file_verify(file, &err) == CC_OK || err.message[0]);
    cc_buffer out = {0};
    match_export_bdcff(file, &out, NULL);
    match_export_feed(file, "1", (export_watch){0}, &out, NULL);
    cc_buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    match_file file;
    cc_error err = {0};
    if (match_file_read(&file, (cc_span){data, size}, &err)) {
        require(err.message[0]);
        return 0;
    }
    require_round_trip(&file);
    if (is_short(&file))
        play_and_export(&file);
    match_file_free(&file);
    return 0;
}
