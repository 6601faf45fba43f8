/* Kubernetes quantities, such as 250m, 1.5Gi and 1e3. */
#ifndef KUSTC_BASE_TEXT_QUANTITY_H
#define KUSTC_BASE_TEXT_QUANTITY_H

#include "base/core/str.h"

enum { NANOS_PER_UNIT = 1000000000 };

/* The amount is `units` plus `nanos` billionths. The two never have opposite signs. */
struct quantity {
	int64_t units;
	int32_t nanos;
	bool is_approximate; /* it is past 2^63 and was capped, or had over 64 significant digits */
};

/* Rounds away from zero to a billionth, as a server does. White space is refused. */
bool quantity_parse(struct str text, struct quantity *quantity);

/* Returns -1, 0 or 1. */
int quantity_compare(struct quantity a, struct quantity b);

struct quantity quantity_add(struct quantity a, struct quantity b);

#endif
