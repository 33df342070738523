/* The one platform, and its devices. */
#pragma once

#include "icd/device.h"

#define PLATFORM_VERSION CL_MAKE_VERSION(3, 0, 0)
#define PLATFORM_VERSION_STRING "OpenCL 3.0 Clinker"

extern struct _cl_platform_id the_platform;

/* Adds the devices of a type to an empty set. Finding none is an error. `context` may be null. */
cl_int platform_select_devices(cl_context context, cl_device_type type, struct device_set *set);
