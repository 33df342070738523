/* Keeps the application's thread state and the runtime's work apart.
 *
 * Compilers fold constants with the host's arithmetic and new threads inherit its modes, so both need the
 * default floating-point environment. The application gets its own back, flags included.
 */
#pragma once

#include <fenv.h>

static inline fenv_t
host_state_enter(void)
{
   fenv_t saved;
   fegetenv(&saved);
   fesetenv(FE_DFL_ENV);
   return saved;
}

static inline void
host_state_leave(const fenv_t *saved)
{
   fesetenv(saved);
}
