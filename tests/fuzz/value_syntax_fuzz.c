/* The small parsers that validation applies to one value. */
#include "fuzz.h"

#include "base/text/duration.h"
#include "base/text/ip.h"
#include "base/text/quantity.h"
#include "base/text/uri.h"
#include "kube/rules/schedule.h"

static void check_addresses(struct arena *arena, struct str text)
{
	struct ip ip, again;
	struct cidr cidr;

	if (ip_parse(text, IP_STRICT, &ip)) {
		FUZZ_REQUIRE(ip_parse(ip_format(arena, &ip), IP_STRICT, &again));
		FUZZ_REQUIRE(memcmp(&ip, &again, sizeof(ip)) == 0);
	}
	if (cidr_parse(text, IP_STRICT, &cidr))
		FUZZ_REQUIRE(cidr_contains(&cidr, &cidr.ip));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct str text = {(const char *)data, size};
	const char *fault = schedule_fault(&arena, text);
	struct quantity quantity;
	int64_t nanos;

	FUZZ_REQUIRE(!fault || *fault);
	check_addresses(&arena, text);
	if (quantity_parse(text, &quantity))
		FUZZ_REQUIRE(quantity.nanos > -NANOS_PER_UNIT && quantity.nanos < NANOS_PER_UNIT);
	if (duration_parse(text, &nanos))
		FUZZ_REQUIRE(duration_parse_loosely(text, &nanos));
	if (uri_is_valid(text))
		FUZZ_REQUIRE(uri_split(text).host.len <= text.len);
	arena_release(&arena);
	return 0;
}
