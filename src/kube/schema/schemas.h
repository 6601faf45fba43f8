/*
 * The schemas that a build uses: a stack of layers, with users' files over the built-in ones. All
 * results belong to a store, never change once returned, and may be used from any thread.
 */
#ifndef KUSTC_KUBE_SCHEMA_SCHEMAS_H
#define KUSTC_KUBE_SCHEMA_SCHEMAS_H

#include "base/diag/diag.h"

struct schema_store;
struct schemas; /* a stack of layers; equal stacks of one store are the same pointer */
struct schema; /* of one type or field, with references followed */

/* A new store decodes nothing. Freeing it also frees every stack and schema that came from it. */
struct schema_store *schema_store_new(void);
void schema_store_free(struct schema_store *store);

/* How many definitions have been decoded on demand so far. */
size_t schema_store_decoded_count(struct schema_store *store);

/* The Kubernetes 1.21.2 schema alone. */
const struct schemas *schemas_default(struct schema_store *store);

/*
 * These return a new stack, or NULL after an error. An earlier user layer overrides a later one,
 * and all override the built-in. Only the first version chosen counts. `file` is copied if needed.
 */
const struct schemas *schemas_add_file(const struct schemas *schemas, struct diag *diag,
				       const struct source *file);
const struct schemas *schemas_choose_version(const struct schemas *schemas, struct diag *diag,
					     struct located version);

/*
 * Like schemas_add_file, but does not copy a file whose text was read into `arena`. If the store
 * needs that text it takes over every block of `arena`, which is left empty, and keeps them for as
 * long as it lives. Whatever is left in `arena` is still the caller's.
 */
const struct schemas *schemas_adopt_file(const struct schemas *schemas, struct diag *diag,
					 const struct source *file, struct arena *arena);

/* The user layers as one trimmed protobuf document, in `arena`. */
struct str schemas_compile(const struct schemas *schemas, struct arena *arena);

/* False for an unknown type. With no user layer this is one table lookup and decodes nothing. */
bool schemas_is_cluster_scoped(const struct schemas *schemas, struct str api_version,
			       struct str kind);

/* The lookups return NULL for what is not described, and warn of a dangling reference. */
const struct schema *schemas_find_type(const struct schemas *schemas, struct diag *diag,
				       struct str api_version, struct str kind);
const struct schema *schema_field(const struct schemas *schemas, struct diag *diag,
				  const struct schema *object, struct str name);
const struct schema *schema_items(const struct schemas *schemas, struct diag *diag,
				  const struct schema *list);

/* The schema that a JSON comment on a field spells out, or NULL. Upstream: kyaml/fieldmeta. */
const struct schema *schemas_from_comment(const struct schemas *schemas, struct str comment);

struct merge_rule {
	bool merges; /* if false, a patch replaces the whole list */
	const struct str *keys; /* none for a list of scalars */
	size_t key_count;
};

struct merge_rule schema_merge_rule(const struct schema *list);

enum replace_reason {
	REPLACED_UNSPECIFIED, /* no schema says how the list is patched */
	REPLACED_DESPITE_KEYS, /* it has keys but no strategy, as a server publishes a CRD's list */
	REPLACED_ATOMIC, /* its `x-kubernetes-list-type` says so */
	REPLACED_BUILT_IN, /* Kubernetes itself replaces it, as it does `args` or `tolerations` */
	REPLACED_ON_REQUEST, /* it has another strategy, or a layer stops a lower one's merging */
};

/* Why a patch replaces a list whose rule does not merge. `list` may be NULL. */
enum replace_reason schema_replace_reason(const struct schema *list);

#endif
