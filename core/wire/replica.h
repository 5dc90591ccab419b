/* One board of a mirror, rebuilt from the bodies of its keyframes and deltas. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "core/board/scene.h"

typedef struct {
    cc_scene scene;
    cc_delta delta; /* of the latest record */
    uint32_t cell_sum;
    int32_t counters[CC_MAX_COUNTERS], extras[CC_MAX_EXTRAS];
    /* What `scene` and `delta` point into. Actors are rebuilt in `spare_actors`, then swapped. */
    cc_buffer cells, details, actors, spare_actors, changes, events;
} cc_replica;

/* NULL if out of memory. It has no scene until a keyframe. */
cc_replica *cc_replica_create(void);
void cc_replica_destroy(cc_replica *replica);
/* After a failure the replica is fit only to be destroyed. */
cc_status cc_replica_keyframe(cc_replica *replica, cc_span body, cc_error *err);
cc_status cc_replica_delta(cc_replica *replica, cc_span body, cc_error *err);
