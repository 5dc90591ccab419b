#include "core/solver/planes.h"

#include <string.h>

bool cc_planes_fit(const cc_scene *scene) {
    int width = scene->width, height = scene->height;
    if (width > CC_PLANE_SIDE || height > CC_PLANE_SIDE)
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if ((x == 0 || y == 0 || x == width - 1 || y == height - 1) &&
                CC_KIND_OF[scene->cells[y * width + x]] < CC_KIND_STEEL)
                return false;
    return true;
}

static void toggle(cc_planes *self, cc_element element, int x, int y) {
    self->of_kind[CC_KIND_OF[element]][y] ^= (uint64_t)1 << x;
    self->round[y] ^= (uint64_t)cc_is_round(element) << x;
    self->slime[y] ^= (uint64_t)(element == CC_SLIME) << x;
}

static void fill(cc_planes *self, const cc_survey *survey) {
    for (int cell = 0; cell < survey->size; cell++)
        toggle(self, survey->cells[cell], cell % survey->width, cell / survey->width);
    self->is_filled = true;
}

static void toggle_changes(cc_planes *self, const cc_survey *survey) {
    enum { CHUNK = 8 };
    uint16_t *changed = survey->flood;
    const uint8_t *cells = survey->cells;
    int count = 0;
    for (int first = 0, size = survey->size; first < size; first += CHUNK) {
        if (first + CHUNK <= size && memcmp(self->cells + first, cells + first, CHUNK) == 0)
            continue;
        for (int cell = first; cell < cc_least(first + CHUNK, size); cell++) {
            changed[count] = cell;
            count += self->cells[cell] != cells[cell];
        }
    }
    for (int i = 0; i < count; i++) {
        int x = changed[i] % survey->width, y = changed[i] / survey->width;
        toggle(self, self->cells[changed[i]], x, y);
        toggle(self, cells[changed[i]], x, y);
    }
}

void cc_planes_update(cc_planes *self, const cc_survey *survey) {
    (self->is_filled ? toggle_changes : fill)(self, survey);
    memcpy(self->cells, survey->cells, survey->size);
}
