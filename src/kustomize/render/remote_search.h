/*
 * Finds the remotes that a build would ask for, by reading its kustomizations and those of its
 * local bases. It fetches nothing, and leaves all mistakes for the build to report. Private to this
 * folder.
 */
#ifndef KUSTC_KUSTOMIZE_RENDER_REMOTE_SEARCH_H
#define KUSTC_KUSTOMIZE_RENDER_REMOTE_SEARCH_H

#include <pthread.h>

#include "base/core/map.h"
#include "kustomize/render/target.h"

enum remote_use { USED_AS_TARGET, USED_AS_ENTRY, USED_AS_COMPONENT, USED_AS_FILE, USED_AS_CHART };

struct found_remote {
	enum remote_use use;
	struct located url; /* not for a chart */
	const struct helm_globals *helm_globals;
	const struct helm_chart *chart;
	struct str source; /* equal for those that one fetch serves */
	const struct builder *builder;
	const struct loader *loader; /* of the kustomization that names it; NULL for a target */
};

struct found_remotes {
	ARRAY_MEMBERS(struct found_remote);
};

/* The folders that need no second search. Threads share this. */
struct searched {
	pthread_mutex_t lock;
	struct arena arena;
	struct map folders;
};

struct search {
	struct arena *arena;
	struct searched *searched;
	struct found_remotes *found; /* is appended to */
	const struct builder *builder;
};

void search_root(const struct search *search, const struct root *root, bool skips_component);
void search_base(const struct search *search, const struct loader *loader);

#endif
