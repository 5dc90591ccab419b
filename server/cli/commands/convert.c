#include <stdio.h>
#include <string.h>

#include "core/cave/write.h"
#include "server/base/files.h"
#include "server/caves/set_file.h"
#include "server/cli/cli.h"

static cc_status save(const char *path, const cc_buffer *text, cc_error *err) {
    if (strcmp(path, "-") != 0)
        return file_write(path, cc_buffer_span(text), err);
    if (fputs(cc_buffer_text(text), stdout) >= 0 && fflush(stdout) == 0)
        return CC_OK;
    return cc_fail(err, CC_IO, "could not write to standard output");
}

/* The written form can be longer than the original, and must not pass a limit that it kept to. */
static cc_status confirm_readable(const cc_buffer *text, cc_error *err) {
    cc_cave_set *set;
    cc_error problem;
    cc_status status = cc_cave_set_read(cc_buffer_span(text), NULL, &set, &problem);
    cc_cave_set_destroy(set);
    return status ? cc_fail(err, status, "the result would not load: %s", problem.message) : CC_OK;
}

static int run(const cli_args *args) {
    const char *in = cli_operand(args, 0), *out = cli_operand(args, 1);
    cc_warnings warnings = file_warning_printer(in);
    cc_cave_set *set;
    cc_buffer text = {0};
    cc_error err;
    cc_status status = file_load_cave_set(in, &warnings, &set, &err);
    if (!status)
        status = cc_cave_set_write(set, true, &text, &err);
    if (!status)
        status = confirm_readable(&text, &err);
    if (!status)
        status = save(out, &text, &err);
    cc_buffer_free(&text);
    cc_cave_set_destroy(set);
    return status ? cli_fail("%s", err.message) : CLI_OK;
}

const cli_command convert_command = {
    .name = "convert",
    .summary = "Write a .gds, raw C64 or BDCFF set as BDCFF (OUT may be - for standard output)",
    .operands = "IN OUT",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
