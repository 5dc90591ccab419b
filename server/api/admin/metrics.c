#include "server/api/admin/metrics.h"

#include <inttypes.h>
#include <time.h>
#include <uv.h>

static void introduce(cc_buffer *text, const char *name, const char *help, const char *type) {
    cc_buffer_printf(text, "# HELP cavecast_%s %s\n# TYPE cavecast_%s %s\n", name, help, name,
                     type);
}

static void sample(cc_buffer *text, const char *name, const char *suffix, double value) {
    cc_buffer_printf(text, "cavecast_%s%s %.15g\n", name, suffix, value);
}

void metrics_gauge(cc_buffer *text, const char *name, const char *help, double value) {
    introduce(text, name, help, "gauge");
    sample(text, name, "", value);
}

void metrics_counter(cc_buffer *text, const char *name, const char *help, double value) {
    introduce(text, name, help, "counter");
    sample(text, name, "", value);
}

void metrics_lateness(cc_buffer *text, const char *name, const char *help,
                      const lateness *counted) {
    introduce(text, name, help, "histogram");
    int64_t total = 0;
    for (int i = 0; i < LATENESS_BOUND_COUNT; i++) {
        total += counted->counts[i];
        cc_buffer_printf(text, "cavecast_%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                         LATENESS_BOUNDS_MS[i] / 1e3, total);
    }
    total += counted->counts[LATENESS_BOUND_COUNT];
    sample(text, name, "_bucket{le=\"+Inf\"}", (double)total);
    sample(text, name, "_sum", (double)counted->sum_ms / 1e3);
    sample(text, name, "_count", (double)total);
}

void metrics_describe_build(cc_buffer *text, const char *role) {
    introduce(text, "info", "The version and role of this process", "gauge");
    cc_buffer_printf(text, "cavecast_info{version=\"%s\",role=\"%s\"} 1\n", CAVECAST_VERSION, role);
}

static void describe_traffic(cc_buffer *text, net_counters now) {
    const struct {
        void (*write)(cc_buffer *text, const char *name, const char *help, double value);
        const char *name, *help;
        int64_t value;
    } rows[] = {
        {metrics_gauge, "connections", "Open connections", now.connections},
        {metrics_gauge, "spectators", "Watch sockets on this process", now.spectators},
        {metrics_gauge, "players", "Play sockets", now.players},
        {metrics_gauge, "buffered_bytes", "Bytes held for clients", now.buffered_bytes},
        {metrics_counter, "accepted_total", "Connections accepted", now.accepted},
        {metrics_counter, "refused_total", "Refusals by a limit or a ban", now.refused},
        {metrics_counter, "http_requests_total", "HTTP requests", now.http_requests},
        {metrics_counter, "messages_received_total", "WebSocket messages in",
         now.messages_received},
        {metrics_counter, "messages_sent_total", "WebSocket messages out", now.messages_sent},
        {metrics_counter, "sent_bytes_total", "Bytes sent", now.bytes_sent},
        {metrics_counter, "snapshots_sent_total", "Snapshots sent", now.snapshots_sent},
        {metrics_counter, "slow_dropped_total", "Clients dropped for not reading",
         now.slow_dropped},
        {metrics_counter, "silent_dropped_total", "Clients dropped for silence",
         now.silent_dropped},
        {metrics_counter, "protocol_errors_total", "Clients dropped for bad messages",
         now.protocol_errors},
    };
    for (size_t i = 0; i < CC_COUNT_OF(rows); i++)
        rows[i].write(text, rows[i].name, rows[i].help, (double)rows[i].value);
    metrics_gauge(text, "spectator_batch_seconds", "How long spectators' ticks are being held",
                  (double)now.batch_ms / 1e3);
}

void metrics_describe_forecasts(cc_buffer *text, const forecast_counters *now) {
    metrics_counter(text, "forecasts_total", "Forecasts made", (double)now->forecasts);
    metrics_counter(text, "forecasts_cut_short_total",
                    "Forecasts made too shallow to hide their ping", (double)now->cut_short);
    metrics_counter(text, "forecast_bytes_total", "Their size", (double)now->bytes);
    metrics_counter(text, "forecast_cpu_seconds_total", "Their CPU time",
                    (double)now->cpu_ns / 1e9);
    metrics_counter(text, "turn_inputs_total", "Inputs that named their turn", (double)now->inputs);
    metrics_counter(text, "turn_inputs_late_total", "Those that missed it",
                    (double)now->late_inputs);
}

void metrics_describe_process(cc_buffer *text, const net *serving) {
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    metrics_gauge(text, "resident_bytes", "Resident memory", (double)resident);
    metrics_counter(text, "cpu_seconds_total", "User and system time",
                    (double)clock() / CLOCKS_PER_SEC);
    describe_traffic(text, net_count(serving));
}
