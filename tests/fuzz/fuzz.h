/* What the fuzz targets share. */
#ifndef KUSTC_TESTS_FUZZ_H
#define KUSTC_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "base/diag/diag.h"

/* Each target defines this, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void fuzz_require(bool holds, const char *property)
{
	if (!holds) {
		(void)fprintf(stderr, "does not hold: %s\n", property);
		abort();
	}
}

#define FUZZ_REQUIRE(property) fuzz_require((property), #property)

/* Borrows `data`, so that reading past its end is noticed. */
static inline struct source *fuzz_source(struct arena *arena, const uint8_t *data, size_t size)
{
	return source_new(arena, STR("input"), (struct str){(const char *)data, size});
}

#endif
