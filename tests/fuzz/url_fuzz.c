/* Git URLs, the parts of other URLs, and NO_PROXY. Nothing is fetched. */
#include "fuzz.h"

#include "base/core/path.h"
#include "io/git/git_url.h"
#include "io/net/proxy.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = {0};
	struct str text = fuzz_source(&arena, data, size)->text, address, no_proxy;
	struct git_url git;

	if (git_url_parse(&arena, text, &git)) {
		FUZZ_REQUIRE(git.clone_spec.ptr[0] != '-' && git.timeout_ms > 0);
		FUZZ_REQUIRE(!path_climbs(path_clean(&arena, git.path)));
	}
	str_cut(text, ' ', &address, &no_proxy);

	struct url url = url_split(address);
	struct str hidden = url_redacted(&arena, address);

	if (url_is_http(address) && url.userinfo.len)
		FUZZ_REQUIRE(str_starts_with(str_skip(hidden, url.scheme.len), STR("://***")));
	FUZZ_REQUIRE(!proxy_is_bypassed(&arena, &url, STR("")) ||
		     proxy_is_bypassed(&arena, &url, no_proxy));
	arena_release(&arena);
	return 0;
}
