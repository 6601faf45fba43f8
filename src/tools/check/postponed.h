/*
 * Resources that wait for a schema until all roots are built. They are copies, so that each build
 * can give back its memory, and no root is built twice.
 */
#ifndef KUSTC_TOOLS_CHECK_POSTPONED_H
#define KUSTC_TOOLS_CHECK_POSTPONED_H

#include "base/diag/diag_store.h"
#include "kube/resource/resource.h"

/* A resource to validate, with what its root says about it. */
struct subject {
	const struct resource *resource;
	const struct schemas *schemas;
	struct str root; /* the root's folder, or the first of its files */
	bool is_base;
	const struct node *earlier; /* the tree that it updates; may be NULL */
};

struct subjects {
	ARRAY_MEMBERS(struct subject);
};

struct postponed {
	struct diag_store store; /* its lock and arena serve `subjects` too */
	struct subjects subjects;
};

#define POSTPONED_INIT                   \
	{                                \
		.store = DIAG_STORE_INIT \
	}

/*
 * Adds copies of the subjects of one root. A copy has its tree, id and positions, but none of its
 * history. Any thread may call this.
 */
void postponed_add(struct postponed *postponed, const struct subjects *subjects);

/* Puts the subjects in the order of their roots, whichever thread came first. */
void postponed_sort(struct postponed *postponed);

void postponed_release(struct postponed *postponed);

#endif
