#pragma once

#include "server/api/editor/job.h"

/* Puts the stored caves into the catalog. Blocks; a failure is logged. */
void publishing_load(editor *self);
