/* Makes IL as users do, with the distribution's tools rather than Clinker's front end.
 *
 * Results are kept in the build folder under a hash of all that went in, since the tools take far longer than
 * the tests.
 */
#pragma once

#include "tests/support/host.h"

enum translation {
   TRANSLATION_PLAIN,     /* Unoptimised, in the version that the translator chooses; not always valid. */
   TRANSLATION_PORTABLE,  /* Unoptimised and valid SPIR-V 1.2, which every driver with IL takes. */
   TRANSLATION_OPTIMIZED, /* The same at -O2, which the translator often cannot do. */
};

/* Compiles OpenCL C for the features of the host's device. `options` are separated by spaces.
 * Both fill an empty `result`: with the module, or with the tools' messages when they return false.
 */
bool translate_source(const struct host *host, const char *source, const char *options,
                      enum translation translation, struct text *result);

/* Assembles for the version in a "; Version: 1.N" comment, else for SPIR-V 1.2. */
bool translate_assembly(const char *assembly, struct text *result);
