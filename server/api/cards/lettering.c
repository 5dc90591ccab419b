#include "server/api/cards/lettering.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <pango/pangocairo.h>
#include <stdlib.h>

#include "server/api/cards/sprites.h"
#include "server/base/assets/assets.h"

enum { PIXELS_PER_EM = 10 };

static const char ELLIPSIS[] = "...";

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Fontconfig keeps its configuration for good, by offsets that LeakSanitizer cannot follow. */
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig.so";
}
#endif

struct lettering {
    cairo_t *canvas;
    FT_Library freetype;
    FT_Face pixel_font;
};

lettering *lettering_create(cairo_t *canvas) {
    lettering *self = calloc(1, sizeof *self);
    cc_span font = asset_in_bundle("pixel.woff2")->plain;
    if (!self || FT_Init_FreeType(&self->freetype) ||
        FT_New_Memory_Face(self->freetype, font.bytes, (FT_Long)font.size, 0, &self->pixel_font) ||
        FT_Set_Pixel_Sizes(self->pixel_font, 0, PIXELS_PER_EM)) {
        lettering_destroy(self);
        return NULL;
    }
    self->canvas = canvas;
    return self;
}

void lettering_destroy(lettering *self) {
    if (self)
        FT_Done_FreeType(self->freetype);
    free(self);
}

static bool is_in_pixel_font(const lettering *self, const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (!FT_Get_Char_Index(self->pixel_font, g_utf8_get_char(text)))
            return false;
    return true;
}

/* The first character of `text`, at one pixel for each of the font's. */
static FT_GlyphSlot load_glyph(const lettering *self, const char *text) {
    FT_Load_Char(self->pixel_font, g_utf8_get_char(text), FT_LOAD_RENDER | FT_LOAD_NO_HINTING);
    return self->pixel_font->glyph;
}

static int advance_of(FT_GlyphSlot glyph) {
    return (int)(glyph->advance.x + 32) / 64;
}

/* In the font's pixels. */
static int measure_pixels(const lettering *self, const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += advance_of(load_glyph(self, text));
    return width;
}

/* Adds the letters that end by `limit` to the path, and returns where the next would begin. */
static int trace_pixels(const lettering *self, const char *text, int pen, int limit) {
    for (; *text; text = g_utf8_next_char(text)) {
        FT_GlyphSlot glyph = load_glyph(self, text);
        if (pen + advance_of(glyph) > limit)
            break;
        for (int y = 0; y < (int)glyph->bitmap.rows; y++)
            for (int x = 0; x < (int)glyph->bitmap.width; x++)
                if (glyph->bitmap.buffer[y * glyph->bitmap.pitch + x] > 127)
                    cairo_rectangle(self->canvas, pen + glyph->bitmap_left + x,
                                    y - glyph->bitmap_top, 1, 1);
        pen += advance_of(glyph);
    }
    return pen;
}

static int draw_pixels(const lettering *self, const char *text, line_style style) {
    int zoom = style.size / PIXELS_PER_EM, width = measure_pixels(self, text);
    while (width * zoom > style.width && zoom * PIXELS_PER_EM > style.least_size)
        zoom--;
    int room = style.width / zoom;
    const char *ending = width > room ? ELLIPSIS : "";
    cairo_scale(self->canvas, zoom, zoom);
    if (style.ends_at_x)
        cairo_translate(self->canvas, -MIN(width, room), 0);
    int pen = trace_pixels(self, text, 0, room - measure_pixels(self, ending));
    pen = trace_pixels(self, ending, pen, room);
    cairo_fill(self->canvas);
    return pen * zoom;
}

/* Our capitals are seven tenths of an em, and most fonts' a little more. */
static void set_size(PangoLayout *layout, int size) {
    PangoFontDescription *font = pango_font_description_from_string("sans-serif bold");
    pango_font_description_set_absolute_size(font, size * 0.9 * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
}

/* Pango would draw a box of digits for a character that no font has. A symbol is dropped, and a run
 * of letters becomes an ellipsis. */
static void set_drawable_text(PangoLayout *layout, const char *text) {
    GString *kept = g_string_new("");
    for (const char *next; *text; text = next) {
        next = g_utf8_next_char(text);
        pango_layout_set_text(layout, text, (int)(next - text));
        if (pango_layout_get_unknown_glyphs_count(layout) == 0)
            g_string_append_len(kept, text, next - text);
        else if (g_unichar_isalnum(g_utf8_get_char(text)) && !g_str_has_suffix(kept->str, "…"))
            g_string_append(kept, "…");
    }
    pango_layout_set_text(layout, kept->str, -1);
    g_string_free(kept, true);
}

static PangoRectangle extents_of(PangoLayout *layout) {
    PangoRectangle extents;
    pango_layout_get_pixel_extents(layout, NULL, &extents);
    return extents;
}

static int draw_shaped(const lettering *self, const char *text, line_style style) {
    PangoLayout *layout = pango_cairo_create_layout(self->canvas);
    pango_layout_set_single_paragraph_mode(layout, true);
    set_size(layout, style.size);
    pango_layout_set_text(layout, text, -1);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0)
        set_drawable_text(layout, text);
    while (extents_of(layout).width > style.width && style.size > style.least_size)
        set_size(layout, style.size -= PIXELS_PER_EM);
    pango_layout_set_width(layout, style.width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    PangoRectangle extents = extents_of(layout);
    cairo_move_to(self->canvas, -extents.x - (style.ends_at_x ? extents.width : 0),
                  -PANGO_PIXELS(pango_layout_get_baseline(layout)));
    pango_cairo_show_layout(self->canvas, layout);
    cairo_new_path(self->canvas);
    g_object_unref(layout);
    return extents.width;
}

int lettering_draw(lettering *self, const char *text, int x, int baseline, line_style style) {
    char *valid = g_utf8_make_valid(text, -1);
    style.least_size = style.least_size ? style.least_size : style.size;
    cairo_save(self->canvas);
    cairo_translate(self->canvas, x, baseline);
    canvas_set_color(self->canvas, style.color, 1);
    int width = is_in_pixel_font(self, valid) ? draw_pixels(self, valid, style)
                                              : draw_shaped(self, valid, style);
    cairo_restore(self->canvas);
    g_free(valid);
    return width;
}
