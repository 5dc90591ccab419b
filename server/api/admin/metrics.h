/* Writes Prometheus's text format. Every name gets the prefix cavecast_. */
#pragma once

#include "server/base/lateness.h"
#include "server/net/net.h"
#include "server/room/forecast/queue.h"

#define METRICS_TYPE "text/plain; version=0.0.4"

void metrics_counter(cc_buffer *text, const char *name, const char *help, double value);
void metrics_gauge(cc_buffer *text, const char *name, const char *help, double value);
void metrics_lateness(cc_buffer *text, const char *name, const char *help, const lateness *counted);
void metrics_describe_build(cc_buffer *text, const char *role);
/* Its memory, CPU time and traffic. */
void metrics_describe_process(cc_buffer *text, const net *serving);
void metrics_describe_forecasts(cc_buffer *text, const forecast_counters *now);
