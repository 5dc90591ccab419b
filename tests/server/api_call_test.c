/* Which steps of an abandoned call still run. */
#include <ftw.h>
#include <stdlib.h>
#include <uv.h>

#include "server/api/call.h"
#include "tests/support/test.h"

static uv_loop_t loop;
static char folder[64];
static api_services services;
static worker *thread;
static http_request request;
static int steps_run, answered_with;

static int set_up(void **state) {
    (void)state;
    cc_error err;
    uv_loop_init(&loop);
    text_copy(folder, sizeof folder, "/tmp/cavecast-call-XXXXXX");
    assert_int_equal(store_open(&loop, mkdtemp(folder), &services.store, &err), CC_OK);
    return (int)worker_create(&loop, (worker_config){.queue_limit = 1}, &thread, &err);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static int tear_down(void **state) {
    (void)state;
    worker_destroy(thread);
    store_close(services.store);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return nftw(folder, remove_entry, 4, FTW_DEPTH);
}

static void note_answer(http_request *asked, const http_response *response) {
    (void)asked;
    answered_with = response->status;
}

static cc_status count_step(api_call *call, cc_error *err) {
    (void)call, (void)err;
    steps_run++;
    return CC_OK;
}

static cc_status count_store_step(database *db, api_call *call, cc_error *err) {
    (void)db;
    return count_step(call, err);
}

static cc_status compute(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_worker(call, thread, count_step, NULL);
}

static cc_status read_and_compute(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, count_store_step, compute);
}

static cc_status write_read_and_compute(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, count_store_step, read_and_compute);
}

static void expect_run(api_step *handler, bool abandoned, int steps, int status) {
    request = (http_request){.abandoned = abandoned, .respond = note_answer};
    steps_run = answered_with = 0;
    api_call *call = malloc(sizeof *call);
    *call = (api_call){.services = &services, .request = &request};
    api_run(call, handler);
    while (!answered_with)
        uv_run(&loop, UV_RUN_ONCE);
    assert_int_equal(steps_run, steps);
    assert_int_equal(answered_with, status);
}

static void a_wanted_call_runs_every_step(void **state) {
    (void)state;
    expect_run(read_and_compute, false, 2, 200);
}

static void an_abandoned_call_neither_reads_nor_computes(void **state) {
    (void)state;
    expect_run(read_and_compute, true, 0, 503);
    expect_run(compute, true, 0, 503);
}

static void a_write_and_all_after_it_run_even_so(void **state) {
    (void)state;
    expect_run(write_read_and_compute, true, 3, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wanted_call_runs_every_step),
        cmocka_unit_test(an_abandoned_call_neither_reads_nor_computes),
        cmocka_unit_test(a_write_and_all_after_it_run_even_so),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
