/* Saves each tournament's outcome and summary, and frees those that are finished and idle. */
#pragma once

/* A wakeup's callback, on a `tournaments`. It runs again for as long as one is in memory. */
void tournaments_sweep(void *context);
