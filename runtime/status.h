/* How a call into the runtime, or a command, ends. A call that fails has changed nothing. */
#pragma once

enum runtime_status {
   RUNTIME_SUCCESS,
   RUNTIME_OUT_OF_HOST_MEMORY,
   RUNTIME_OUT_OF_DEVICE_MEMORY,
   RUNTIME_OUT_OF_RESOURCES, /* Past a limit of the device, or refused by the compiler or the driver. */
   RUNTIME_DEVICE_LOST,      /* Sticky: all later work on the device fails too. */
   RUNTIME_NOT_MAPPED,       /* An unmap of a pointer that no map returned. */
   RUNTIME_ABORTED,          /* A user event was failed, or an event in the wait list ended in failure. */
};
