/* With this option the benchmark is the program whose start is timed. */
#pragma once

#define STARTUP_CHILD_OPTION "--first-result"

int startup_run_child(void);
