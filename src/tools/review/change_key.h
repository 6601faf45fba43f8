/* Recognising the same change in another root, where names and namespaces differ. */
#ifndef KUSTC_TOOLS_REVIEW_CHANGE_KEY_H
#define KUSTC_TOOLS_REVIEW_CHANGE_KEY_H

#include "base/core/map.h"
#include "tools/risks/risks.h"

/* The words that differ from root to root, each with what stands for it. Set `arena` first. */
struct root_words {
	struct arena *arena;
	struct map replacements;
};

/* Adds the last part of the root's name, which labels often repeat. */
void root_words_add_name(struct root_words *words, struct str root);

/* Adds each resource's namespace, and its name, for which its first name stands. */
void root_words_add_resources(struct root_words *words, const struct resource_set *resources);

/* A digest of the fields that differ and of their values, with those words replaced. */
struct str change_key(struct arena *arena, const struct root_words *words,
		      struct resource_change change, bool shows_secrets);

#endif
