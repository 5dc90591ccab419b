/* The lines of [objects]. */
#pragma once

#include "core/cave/cave.h"

/* The cc_object_kind with this name, or -1. */
int cc_object_kind_named(const char *name);
/* Fills in all of *object but its levels. CC_INVALID if malformed, CC_LIMIT if past a limit, and
 * CC_UNSUPPORTED if the object is good but words were left over. */
cc_status cc_object_read(cc_cave *cave, cc_object_kind kind, const char *value, cc_object *object,
                         cc_error *err);
/* Appends the object's line. */
void cc_object_write(const cc_cave *cave, const cc_object *object, cc_buffer *out);
