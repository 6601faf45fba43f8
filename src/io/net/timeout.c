#include "io/net/timeout.h"

#include "base/text/duration.h"

bool timeout_parse(struct str text, int64_t *milliseconds)
{
	int64_t seconds, nanoseconds;
	bool fits = str_to_int(text, &seconds)
			    ? !__builtin_mul_overflow(seconds, SECOND, &nanoseconds)
			    : duration_parse(text, &nanoseconds);

	if (!fits || nanoseconds < 0)
		return false;
	*milliseconds = nanoseconds / MILLISECOND + (nanoseconds % MILLISECOND > 0);
	return true;
}
