/* PEM bundles, and the certificates in them. */
#include "fuzz.h"

#include "base/text/base64.h"
#include "io/net/trust.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct str text = fuzz_source(&arena, data, size)->text;
	struct trust first = {0}, second = {0};

	/* The input is also wrapped as a block, so that mutations reach the DER reader. */
	trust_add_pem(&first, text);
	trust_add_pem(&first,
		      str_format(&arena,
				 "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----",
				 base64_encode(&arena, text).ptr));
	trust_add_pem(&second, buf_str(&first.pem));
	FUZZ_REQUIRE(str_eq(buf_str(&first.pem), buf_str(&second.pem)));
	trust_release(&first);
	trust_release(&second);
	arena_release(&arena);
	return 0;
}
