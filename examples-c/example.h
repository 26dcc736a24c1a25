/* Shared by the examples: `must` prints the message of a call that failed, and exits. */
#ifndef AURA_EXAMPLE_H
#define AURA_EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>

#include "aura.h"

static inline void must(aura_status_t status) {
  if (status == AURA_OK) return;
  fprintf(stderr, "%s: %s\n", aura_status_name(status), aura_last_error());
  exit(1);
}

#endif
