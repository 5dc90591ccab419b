/* An editor request on its way through the editor's thread, as a draft or a file may be large. */
#pragma once

#include "server/api/routes.h"
#include "server/base/worker.h"

typedef struct solves solves;
typedef struct editor_job editor_job;

/* The context of this folder's routes. */
typedef struct editor {
    const api_services *services;
    worker *parser;
    solves *solves;
    int published_limit; /* per author */
} editor;

typedef cc_status editor_step(editor_job *job, cc_error *err);

struct editor_job {
    worker_task task; /* first, so that a task is its job */
    editor *editor;
    http_request *request;
    player who;
    editor_step *work;   /* on the editor's thread */
    editor_step *finish; /* then on the loop, if that succeeded; may be NULL */
    /* In place of `finish`: takes the job over, and sees to editor_job_end. */
    void (*pass_on)(editor_job *job);

    cJSON *body;
    cc_cave cave;
    int level, number;

    cJSON *answer;
    cc_buffer file;
    const char *file_type; /* if set, the answer is `file` */
    cc_status status;
    cc_error err;
};

/* `job` gives the steps and their inputs, which it takes over. */
cc_status editor_job_start(editor *self, api_call *call, editor_job job, cc_error *err);
/* A step: reads `body`, with its draft into `cave` and its `level`. */
editor_step editor_read_draft;
/* The same, but fails unless the cave can be played, at a pace the server can afford. */
editor_step editor_read_playable_draft;
/* Answers the request and frees the job. */
void editor_job_end(editor_job *job, cc_status status, const cc_error *err);
/* The job's cave, as one that belongs to no set. */
cave_ref editor_job_cave(const editor_job *job);

/* The context of each is an editor. */
extern const api_route DRAFT_ROUTES[], SOLVE_ROUTES[], PUBLISHING_ROUTES[];
