/* Later elements in the classic terms that routes are planned in. A plan made this way may be
 * wrong, so the solver and the bots try it on the real simulation. */
#pragma once

#include "core/board/scene.h"
#include "core/cave/element.h"

/* The classic element that best stands for `element`, which is in `cell` of a later cave's scene.
 */
cc_element cc_meaning_of(const cc_scene *scene, int cell, cc_element element);

/* What is worth walking to, besides diamonds. */
static inline bool cc_is_useful(cc_element element) {
    return (element >= CC_KEY_1 && element <= CC_KEY_3) || element == CC_RELEASE_KEY ||
           element == CC_SWEET || element == CC_SKELETON;
}
