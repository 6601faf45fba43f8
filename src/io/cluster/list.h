/* Lists all the objects of one cluster-scoped resource, a page at a time. */
#ifndef KUSTC_IO_CLUSTER_LIST_H
#define KUSTC_IO_CLUSTER_LIST_H

#include "io/cluster/cluster.h"
#include "yaml/tree/node.h"

struct listing {
	const char *group, *version, *resource;
	void *context;

	/* Takes a List, which is valid only during the call. Returns false after an error. */
	bool (*take_page)(void *context, struct diag *diag, const struct node *page);

	/* The pages so far do not count, and the listing begins again. */
	void (*restart)(void *context);
};

/* The pages that count form one snapshot: if the server drops it midway, the listing restarts. */
bool cluster_get_pages(struct diag *diag, const struct cluster *cluster,
		       const struct listing *listing);

#endif
