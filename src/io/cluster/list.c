#include "io/cluster/list.h"

#include "base/core/ascii.h"
#include "base/core/escape.h"
#include "base/core/map.h"
#include "yaml/read/read.h"

enum {
	HTTP_GONE = 410,
	PAGE_ITEMS = 100, /* an object has at most about 1.5 MB, so a page fits LIMIT_FILE_BYTES */
	PAGED_ATTEMPTS = 3,
};

enum outcome { LIST_FAILED, LIST_EXPIRED, LIST_CONTINUES, LIST_ENDED };

/* One attempt to go through the list. What it keeps between pages is in the arena of `diag`. */
struct pager {
	struct diag *diag;
	const struct cluster *cluster;
	const struct listing *listing;
	const char *path;
	bool is_last_attempt;
	struct str token; /* leads to the next page; "" at first */
	struct map used_tokens;
};

static bool is_unreserved(char c)
{
	return ascii_is_alphanumeric(c) || c == '-' || c == '_' || c == '.' || c == '~';
}

/* If the snapshot keeps expiring, the last attempt asks for everything at once, as kubectl does. */
static struct str next_url(struct arena *arena, const struct pager *pager)
{
	struct buf url = {0};

	buf_printf(&url, "%s", pager->path);
	if (pager->token.len || !pager->is_last_attempt)
		buf_printf(&url, "?limit=%d", PAGE_ITEMS);
	if (pager->token.len) {
		buf_add(&url, STR("&continue="));
		buf_add_percent_encoded(&url, pager->token, is_unreserved);
	}
	return buf_finish(&url, arena);
}

/* Returns NULL unless `body` is a whole List. */
static const struct node *parse_page(struct arena *arena, const char *path, struct str body)
{
	struct diag ignored = {.arena = arena};
	struct node *page;

	if (!json_read(arena, &ignored, source_new(arena, str_from(path), body), &page))
		return NULL;

	const struct node *items = node_get(page, STR("items"));
	bool is_list = str_ends_with(node_text(node_get(page, STR("kind"))), STR("List"));

	return is_list && items && (node_is_list(items) || node_is_null(items)) ? page : NULL;
}

static bool take_page(struct pager *pager, struct arena *scratch, struct str body)
{
	const struct listing *listing = pager->listing;
	const struct node *page = parse_page(scratch, pager->path, body);
	struct diag *diag = pager->diag;

	if (!page) {
		error_at(diag, NO_POS, "the server's reply is not a whole list of %s",
			 listing->resource);
		return error_hint(diag,
				  "it may have been cut off, or replaced by a proxy's own page");
	}
	pager->token =
		str_copy(diag->arena,
			 node_value(node_get(node_get(page, STR("metadata")), STR("continue"))));
	if (!map_add_key(diag->arena, &pager->used_tokens, pager->token))
		return error_at(diag, NO_POS, "the server's list of %s repeats a page",
				listing->resource);
	return listing->take_page(listing->context, diag, page);
}

static enum outcome get_page(struct pager *pager, struct arena *scratch)
{
	const struct listing *listing = pager->listing;
	struct http_response response;

	if (!cluster_request(scratch, pager->diag, pager->cluster, next_url(scratch, pager).ptr,
			     "application/json", &response))
		return LIST_FAILED;
	if (response.status == HTTP_GONE && pager->token.len && !pager->is_last_attempt)
		return LIST_EXPIRED;
	if (!http_is_success(&response)) {
		struct str permission = str_format(scratch, "list %s.%s, which takes a ClusterRole",
						   listing->resource, listing->group);

		cluster_report_status(pager->diag, pager->cluster, pager->path, permission.ptr,
				      &response);
		return LIST_FAILED;
	}
	if (!take_page(pager, scratch, response.body))
		return LIST_FAILED;
	return pager->token.len ? LIST_CONTINUES : LIST_ENDED;
}

static enum outcome get_pages(struct pager *pager)
{
	enum outcome outcome;

	do {
		struct arena scratch = {0};

		outcome = get_page(pager, &scratch);
		/* An error may point into the page. */
		if (outcome == LIST_FAILED)
			arena_adopt(pager->diag->arena, &scratch);
		arena_release(&scratch);
	} while (outcome == LIST_CONTINUES);
	return outcome;
}

bool cluster_get_pages(struct diag *diag, const struct cluster *cluster,
		       const struct listing *listing)
{
	struct str path = str_format(diag->arena, "/apis/%s/%s/%s", listing->group,
				     listing->version, listing->resource);

	for (int attempt = 0;; attempt++) {
		struct pager pager = {diag, cluster, listing, path.ptr, attempt == PAGED_ATTEMPTS};
		enum outcome outcome = get_pages(&pager);

		if (outcome != LIST_EXPIRED)
			return outcome == LIST_ENDED;
		listing->restart(listing->context);
	}
}
