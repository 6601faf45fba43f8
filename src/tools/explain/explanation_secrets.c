/* Hiding secrets from an explanation, wherever the build has put them. */
#include "kube/secret/mask.h"
#include "kube/secret/secret.h"
#include "tools/explain/explanation.h"

static bool was_ever_secret(const struct blame *blame)
{
	ARRAY_EACH(version, &blame->versions)
		if (str_is(version->id.gvk.kind, "Secret"))
			return true;
	return false;
}

struct node *explanation_tree(const struct blame *blame, const struct node *root,
			      struct explain_options options)
{
	struct arena *arena = blame->trace->arena;
	struct node *copy = node_copy(arena, root);

	if (options.shows_secrets)
		return copy;
	secret_mark_tree(arena, copy, was_ever_secret(blame));
	secret_mask(arena, blame->credentials, copy, STR("(secret)"));
	return copy;
}
