#include "tools/check/invalid_values.h"

void report_invalid_values(struct diag *diag, const struct resource *resource, struct str version,
			   bool allows_incomplete)
{
	(void)diag, (void)resource, (void)version, (void)allows_incomplete;
}
