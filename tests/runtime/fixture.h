/* What the tests on a device share. They are linked with some Vulkan calls wrapped, to see and steer the
 * runtime. */
#pragma once

#include "runtime/image.h"
#include "tests/runtime/unit.h"

#define assert_success(call) assert_int_equal(call, RUNTIME_SUCCESS)

/* The first Vulkan device is listed twice, which gives two devices with separate memory. */
extern struct runtime_device *devices[2];
extern struct runtime_queue *queue; /* In order, on the first device. */

/* A letter for each call since tracing began: Dispatch, Copy, Fill, image In, image Out, Submit; | for a
 * barrier between kernels and transfers in all directions, and H for one that takes in the host too. */
extern char trace[256];
void trace_begin(void);

extern _Atomic unsigned pipeline_count, allocation_count; /* Made so far. */
extern bool fail_submissions;

/* For a cmocka group. */
int fixture_start(void **state);
int fixture_stop(void **state);

#define LATER(...) (&(struct runtime_request){queue, __VA_ARGS__})
#define NOW (&(struct runtime_request){queue, .blocking = true})
#define BYTES(from, to, size) (&(struct runtime_transfer){{from}, {to}, {size, 1, 1}})

struct runtime_memory *make_buffer(size_t size, const void *contents);
struct runtime_program *make_program(struct runtime_device *device, const char *source);
struct runtime_kernel *find_kernel(struct runtime_program *program, const char *name);

void launch(const struct runtime_request *request, struct runtime_kernel *kernel, size_t size,
            const struct runtime_argument *arguments);
#define ARGUMENTS(...) ((const struct runtime_argument[]){__VA_ARGS__})

/* Holds back everything that is enqueued on `queue` until the gate is opened. */
struct runtime_event *close_gate(void);
void open_gate(struct runtime_event *gate);
