#include "core/cave/bdcff/objects.h"

#include "core/cave/edit.h"
#include "core/cave/limits.h"
#include "core/cave/words.h"

/* What follows an object's numbers, seeds and elements. */
typedef enum { TAIL_NONE, TAIL_INSIDE, TAIL_FLIPS, TAIL_FILL, TAIL_MAZE_KIND } tail;

typedef struct {
    const char *name;
    int numbers, seeds, elements;
    tail tail;
    const char *usage;
} syntax;

#define FILL_USAGE "x1 y1 x2 y2, five seeds, element, up to four elements with limits, [only]"

static const syntax SYNTAX[CC_OBJECT_KIND_COUNT] = {
    [CC_OBJECT_POINT] = {"Point", 2, 0, 1, TAIL_NONE, "x y element"},
    [CC_OBJECT_LINE] = {"Line", 4, 0, 1, TAIL_NONE, "x1 y1 x2 y2 element"},
    [CC_OBJECT_RECTANGLE] = {"Rectangle", 4, 0, 1, TAIL_NONE, "x1 y1 x2 y2 element"},
    [CC_OBJECT_FILL_RECT] = {"FillRect", 4, 0, 1, TAIL_INSIDE, "x1 y1 x2 y2 element [inside]"},
    [CC_OBJECT_RASTER] = {"Raster", 6, 0, 1, TAIL_NONE, "x y nx ny dx dy element"},
    [CC_OBJECT_ADD] = {"Add", 2, 0, 2, TAIL_NONE, "dx dy search element"},
    [CC_OBJECT_ADD_BACKWARD] = {"AddBackward", 2, 0, 2, TAIL_NONE, "dx dy search element"},
    [CC_OBJECT_FLOOD_FILL] = {"FloodFill", 2, 0, 2, TAIL_NONE, "x y element search"},
    [CC_OBJECT_BOUNDARY_FILL] = {"BoundaryFill", 2, 0, 2, TAIL_NONE, "x y element boundary"},
    [CC_OBJECT_COPY_PASTE] = {"CopyPaste", 6, 0, 0, TAIL_FLIPS,
                              "x1 y1 x2 y2 x y [mirror|nomirror [flip|noflip]]"},
    [CC_OBJECT_RANDOM_FILL] = {"RandomFill", 4, CC_LEVELS, 1, TAIL_FILL, FILL_USAGE},
    [CC_OBJECT_RANDOM_FILL_C64] = {"RandomFillC64", 4, CC_LEVELS, 1, TAIL_FILL, FILL_USAGE},
    [CC_OBJECT_MAZE] = {"Maze", 7, CC_LEVELS, 2, TAIL_MAZE_KIND,
                        "x1 y1 x2 y2 wall-width path-width bias, five seeds, wall path kind"},
};

static const char *const MIRRORS[] = {"nomirror", "mirror", NULL};
static const char *const FLIPS[] = {"noflip", "flip", NULL};
static const char *const MAZE_KINDS[] = {"perfect", "braid", "unicursal", NULL};

int cc_object_kind_named(const char *name) {
    for (int kind = 0; kind < CC_OBJECT_KIND_COUNT; kind++) {
        if (cc_word_is(name, SYNTAX[kind].name))
            return kind;
    }
    return cc_word_is(name, "Join") ? CC_OBJECT_ADD : -1;
}

/* After its first failure, every take_ does nothing. */
typedef struct {
    cc_cave *cave;
    const char *rest;
    cc_word word;
    cc_status status;
    cc_error *err;
} parser;

static bool take_word(parser *in) {
    if (!in->status && !cc_word_next(&in->rest, &in->word))
        in->status = CC_INVALID;
    return !in->status;
}

static int64_t take_integer(parser *in, int64_t min, int64_t max) {
    int64_t number = 0;
    if (take_word(in) && !cc_word_integer(in->word.text, min, max, &number))
        in->status = CC_INVALID;
    return number;
}

static int16_t take_coordinate(parser *in) {
    int64_t number = take_integer(in, INT64_MIN, INT64_MAX);
    if (number >= -CC_MAX_COORDINATE && number <= CC_MAX_COORDINATE)
        return (int16_t)number;
    in->status = cc_fail(in->err, CC_LIMIT,
                         "an object's number %s is past the limit of %d either side of zero",
                         in->word.text, CC_MAX_COORDINATE);
    return 0;
}

static uint8_t take_element(parser *in) {
    uint8_t element = CC_NO_ELEMENT;
    if (take_word(in) && !cc_word_is(in->word.text, "NONE")) {
        in->status = cc_cave_element(in->cave, in->word.text, &element, in->err);
    }
    return element;
}

static int take_choice(parser *in, const char *const *choices) {
    int choice = take_word(in) ? cc_word_choice(in->word.text, choices) : 0;
    if (choice < 0)
        in->status = CC_INVALID;
    return choice;
}

static void take_tail(parser *in, tail kind, cc_object *object) {
    int words = cc_word_count(in->rest);
    switch (kind) {
    case TAIL_NONE:
        break;
    case TAIL_INSIDE:
        object->second = words > 0 ? take_element(in) : object->first;
        break;
    case TAIL_FLIPS:
        object->mirror = words > 0 && take_choice(in, MIRRORS);
        object->flip = words > 1 && take_choice(in, FLIPS);
        break;
    case TAIL_FILL:
        for (int pair = 0; pair < CC_FILL_PAIRS && words >= 2; pair++, words -= 2) {
            object->fill.elements[pair] = take_element(in);
            object->fill.limits[pair] = (uint8_t)take_integer(in, 0, UINT8_MAX);
        }
        if (words > 0)
            object->second = take_element(in);
        break;
    case TAIL_MAZE_KIND:
        object->maze_kind = (uint8_t)take_choice(in, MAZE_KINDS);
        break;
    }
}

cc_status cc_object_read(cc_cave *cave, cc_object_kind kind, const char *value, cc_object *object,
                         cc_error *err) {
    const syntax *form = &SYNTAX[kind];
    parser in = {.cave = cave, .rest = value, .err = err};
    *object = (cc_object){.kind = kind, .first = CC_NO_ELEMENT, .second = CC_NO_ELEMENT};
    for (int i = 0; i < form->numbers; i++)
        object->numbers[i] = take_coordinate(&in);
    for (int i = 0; i < form->seeds; i++) {
        object->seeds[i] = (int32_t)take_integer(&in, INT32_MIN, UINT32_MAX);
    }
    if (form->elements > 0)
        object->first = take_element(&in);
    if (form->elements > 1)
        object->second = take_element(&in);
    take_tail(&in, form->tail, object);
    if (in.status == CC_INVALID)
        return cc_fail(err, CC_INVALID, "ignored, as it is not: %s", form->usage);
    if (in.status || cc_word_count(in.rest) == 0)
        return in.status;
    return cc_fail(err, CC_UNSUPPORTED, "ignored what follows: %s", form->usage);
}

static void write_element(const cc_cave *cave, uint8_t element, cc_buffer *out) {
    cc_buffer_printf(out, " %s", cc_cave_element_name(cave, element));
}

static void write_tail(const cc_cave *cave, tail kind, const cc_object *object, cc_buffer *out) {
    switch (kind) {
    case TAIL_NONE:
        break;
    case TAIL_INSIDE:
        if (object->second != object->first)
            write_element(cave, object->second, out);
        break;
    case TAIL_FLIPS:
        cc_buffer_printf(out, " %s %s", MIRRORS[object->mirror], FLIPS[object->flip]);
        break;
    case TAIL_FILL:
        for (int pair = 0; pair < CC_FILL_PAIRS; pair++) {
            if (object->fill.limits[pair] == 0)
                continue;
            write_element(cave, object->fill.elements[pair], out);
            cc_buffer_printf(out, " %d", object->fill.limits[pair]);
        }
        if (object->second != CC_NO_ELEMENT)
            write_element(cave, object->second, out);
        break;
    case TAIL_MAZE_KIND:
        cc_buffer_printf(out, " %s", MAZE_KINDS[object->maze_kind]);
        break;
    }
}

void cc_object_write(const cc_cave *cave, const cc_object *object, cc_buffer *out) {
    const syntax *form = &SYNTAX[object->kind];
    cc_buffer_printf(out, "%s=%d", form->name, object->numbers[0]);
    for (int i = 1; i < form->numbers; i++)
        cc_buffer_printf(out, " %d", object->numbers[i]);
    for (int i = 0; i < form->seeds; i++)
        cc_buffer_printf(out, " %d", (int)object->seeds[i]);
    if (form->elements > 0)
        write_element(cave, object->first, out);
    if (form->elements > 1)
        write_element(cave, object->second, out);
    write_tail(cave, form->tail, object, out);
    cc_buffer_byte(out, '\n');
}
