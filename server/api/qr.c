#include <qrencode.h>
#include <string.h>

#include "server/api/handlers.h"
#include "server/base/json.h"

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

static cc_status draw(const char *text, cc_buffer *svg, cc_error *err) {
    if (!text || !*text || strlen(text) > TEXT_LIMIT_BYTES)
        return cc_fail(err, CC_INVALID, "\"text\" must be 1 to %d bytes", TEXT_LIMIT_BYTES);
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (!code)
        return cc_out_of_memory(err);
    write_svg(code, svg);
    QRcode_free(code);
    return svg->failed ? cc_out_of_memory(err) : CC_OK;
}

cc_status get_qr(api_call *call, cc_error *err) {
    call->file.type = "image/svg+xml";
    return draw(api_query_text(call, "text"), &call->file.bytes, err);
}

/* For secrets: proxies log a query, but not a body. */
cc_status post_qr(api_call *call, cc_error *err) {
    const char *text = NULL;
    if (json_string(call->body, "text", &text, err))
        return CC_INVALID;
    cc_buffer svg = {0};
    cc_status status = draw(text, &svg, err);
    if (!status) {
        call->answer = cJSON_CreateObject();
        cJSON_AddStringToObject(call->answer, "svg", cc_buffer_text(&svg));
    }
    cc_buffer_free(&svg);
    return status;
}
