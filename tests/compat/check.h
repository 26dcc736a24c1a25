/* What the frozen C programs share. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aura.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == AURA_OK)

static void fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: %s is false; the last error is: %s\n", file, line, what, aura_last_error());
  exit(1);
}
