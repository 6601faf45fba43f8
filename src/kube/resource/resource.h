/* One Kubernetes object, with what a build remembers about it. */
#ifndef KUSTC_KUBE_RESOURCE_RESOURCE_H
#define KUSTC_KUBE_RESOURCE_RESOURCE_H

#include "kube/resource/gvk.h"
#include "kube/schema/schemas.h"
#include "yaml/edit/edit.h"
#include "yaml/layout/hash_layout.h"

/* The effective namespace of a cluster-scoped resource. Patterns in a selector can see it. */
#define NO_NAMESPACE STR("_non_namespaceable_")

struct resource_id {
	struct gvk gvk;
	struct str api_version;
	struct str name;
	struct str namespace; /* as written */
	bool cluster_scoped;
};

/* The names a resource has had, newest first. Entries never change, so copies share them. */
struct history {
	const struct history *older, *oldest;
	struct str kind, name;
	struct str namespace; /* effective: never empty */
};

/* A list of names, newest first. Entries never change, so copies of a resource share them. */
struct name_chain {
	const struct name_chain *older;
	struct str name;
};

enum behavior {
	BEHAVIOR_NONE, /* not generated */
	BEHAVIOR_UNSPECIFIED,
	BEHAVIOR_CREATE,
	BEHAVIOR_REPLACE,
	BEHAVIOR_MERGE,
};

enum resource_flag {
	RESOURCE_NEEDS_HASH = 1 << 0,
	RESOURCE_FROM_HELM = 1 << 1,
	RESOURCE_ALLOWS_NAME_CHANGE = 1 << 2,
	RESOURCE_ALLOWS_KIND_CHANGE = 1 << 3,
};

/* What kustomize keeps in internal annotations. See kube/resource/build_state.h. */
struct build_state {
	const struct history *history;
	const struct name_chain *prefixes, *suffixes;
	enum behavior behavior;
	unsigned flags;
};

struct resource {
	struct node *root; /* a map; NULL once a patch has deleted the resource */
	struct resource_id id; /* as of the last resource_read_id */
	struct str first_name; /* as read or generated; the history misses some kinds of renaming */
	struct pos brought_by; /* the local entry for the remote or program behind it, if any */
	struct build_state state;
	const struct name_chain *vars; /* the vars bound to it */
	struct hash_layout *hash_layout; /* NULL unless resource_track_layout has started on it */
	uint32_t position; /* in the set that holds it */
	bool may_hold_directive; /* a merge patch with `$` keys has been applied to it */
};

struct resource_list {
	ARRAY_MEMBERS(struct resource *);
};

/* The resource takes over `root`, and lives in `arena`. */
struct resource *resource_new(struct arena *arena, const struct schemas *schemas,
			      struct node *root);

/* An independent copy of a resource and its tree. */
struct resource *resource_clone(struct arena *arena, const struct resource *resource);

/* Whether a name hash would cover its whole tree, and so need yaml/layout/hash_layout.h. */
static inline bool resource_is_hashed_whole(const struct resource *resource)
{
	return !str_is(resource->id.gvk.kind, "ConfigMap") &&
	       !str_is(resource->id.gvk.kind, "Secret");
}

/*
 * Starts to track the hash layout of a resource that is hashed whole, if it asks for a name hash or
 * `always` is set. No step may have changed it yet. If the layout cannot be read, the hash is
 * refused later.
 */
void resource_track_layout(struct arena *arena, struct resource *resource, bool always);

/* Copies a merge patch for one use on `target`, with its hash layout if the target's is tracked. */
struct node *resource_copy_patch(struct step *step, struct resource *target,
				 const struct node *patch);

/* Gives `resource` the tree of `other`, which is not used again. Its id and state stay. */
void resource_take_tree(struct resource *resource, const struct resource *other);

/* Reads the id from the tree again. In a set, use resource_set_update instead. */
void resource_read_id(struct resource *resource, const struct schemas *schemas);

/* The position of the resource's name, if that is written in it, or else of its start. */
struct pos resource_pos(const struct resource *resource);

/* Its name, less the hash of its content that a generator has added. */
struct str resource_unhashed_name(const struct resource *resource);

/* For messages: "Deployment shop/web (apps/v1)". */
struct str id_describe(struct arena *arena, const struct resource_id *id);

static inline struct str namespace_or_default(struct str namespace)
{
	return str_or(namespace, STR("default"));
}

static inline struct str id_effective_namespace(const struct resource_id *id)
{
	return id->cluster_scoped ? NO_NAMESPACE : namespace_or_default(id->namespace);
}

/* Whether the ids have the same type, name and effective namespace. */
bool id_eq(const struct resource_id *a, const struct resource_id *b);

/* The id that a history entry stands for. Group and version are always the current ones. */
struct resource_id resource_past_id(const struct resource *resource, const struct history *entry);

/* The oldest id in the history, or the current one. */
struct resource_id resource_original_id(const struct resource *resource);

/* Adds the current id to the history. Fails if the annotations are not a map. */
bool resource_push_history(struct step *step, struct resource *resource);

const struct history *history_push(struct arena *arena, const struct history *older,
				   struct str kind, struct str name, struct str namespace);
const struct name_chain *name_chain_push(struct arena *arena, const struct name_chain *older,
					 struct str name);

/* An unknown word is BEHAVIOR_UNSPECIFIED. */
enum behavior behavior_from(struct str word);
struct str behavior_name(enum behavior behavior);

#endif
