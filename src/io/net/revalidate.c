#include "io/net/revalidate.h"

#include "base/text/sha256.h"

/*
 * A version is this digest and then a header. A validator means something only to the URL that
 * gave it, and a redirect such as that of a "latest" release may lead elsewhere the next time.
 */
static struct str digest_of(struct arena *arena, struct str url)
{
	uint8_t *digest = arena_alloc(arena, SHA256_BYTES);

	sha256(url, digest);
	return (struct str){(const char *)digest, SHA256_BYTES};
}

struct str revalidate_version(struct arena *arena, const struct http_response *response)
{
	const struct http_headers *headers = &response->headers;
	struct str header;

	/* A file that is sent in the second of its last change may change again under that date. */
	if (headers->etag.len)
		header = str_concat(arena, STR("If-None-Match: "), headers->etag);
	else if (headers->last_modified.len && !str_eq(headers->last_modified, headers->date))
		header = str_concat(arena, STR("If-Modified-Since: "), headers->last_modified);
	else
		return STR("");
	return str_concat(arena, digest_of(arena, response->url), header);
}

struct str revalidate_header(struct arena *arena, struct str version, struct str url)
{
	return version.len && str_strip_prefix(&version, digest_of(arena, url)) ? version : STR("");
}
