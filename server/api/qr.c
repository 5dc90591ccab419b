#include <qrencode.h>
#include <string.h>

#include "server/api/routes.h"

enum { TEXT_LIMIT_BYTES = 512, QUIET_ZONE = 4 };

static void write_svg(const QRcode *code, cc_buffer *out) {
    int side = code->width + 2 * QUIET_ZONE;
    cc_buffer_printf(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
                     "shape-rendering=\"crispEdges\"><path fill=\"#fff\" d=\"M0 0h%dv%dH0z\"/>"
                     "<path d=\"",
                     side, side, side, side);
    for (int i = 0; i < code->width * code->width; i++)
        if (code->data[i] & 1)
            cc_buffer_printf(out, "M%d %dh1v1h-1z", i % code->width + QUIET_ZONE,
                             i / code->width + QUIET_ZONE);
    cc_buffer_printf(out, "\"/></svg>");
}

static cc_status get_qr(void *context, api_call *call, cc_error *err) {
    (void)context;
    const char *text = net_query_get(&call->request->query, "text");
    if (!text || !*text || strlen(text) > TEXT_LIMIT_BYTES)
        return cc_fail(err, CC_INVALID, "\"text\" must be 1 to %d bytes", TEXT_LIMIT_BYTES);
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (!code)
        return cc_out_of_memory(err);
    cc_buffer svg = {0};
    write_svg(code, &svg);
    QRcode_free(code);
    if (!svg.failed)
        api_answer_bytes(call, "image/svg+xml", cc_buffer_span(&svg));
    cc_buffer_free(&svg);
    return call->answered ? CC_OK : cc_out_of_memory(err);
}

const api_route QR_ROUTES[] = {
    {.method = "GET", .pattern = "/api/qr", .handle = get_qr},
    {0},
};
