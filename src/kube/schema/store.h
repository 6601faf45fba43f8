/* The members of a store and of its stacks. Only this folder includes this header. */
#ifndef KUSTC_KUBE_SCHEMA_STORE_H
#define KUSTC_KUBE_SCHEMA_STORE_H

#include <pthread.h>

#include "kube/schema/builtin.h"

/* A user's file in a stack. Files with the same content share their layer. */
struct user_layer {
	const struct user_layer *above; /* was added earlier, and so overrides this layer */
	struct layer *layer;
	struct source file; /* for warnings */
};

/* How the layers of a stack combine. All but the first are for kustomize_view.h. */
enum precedence {
	LAYERS_COMBINE,
	FILE_ALONE,
	FILE_OVER_BUILT_IN,
	BUILT_IN_OVER_FILE,
};

/* The key under which a stack is interned. It is hashed as bytes, so it must have no padding. */
struct stack_id {
	const struct user_layer *lowest;
	uint16_t version; /* enum builtin_id */
	uint16_t precedence;
	uint16_t version_chosen;
	uint16_t version_alone; /* the default version is not stacked under `version` */
};

struct schemas {
	struct schema_store *store;
	struct stack_id id;
	enum builtin_id builtins[BUILTIN_COUNT]; /* uppermost first */
	size_t builtin_count;
	struct map *types, *comments; /* the results of lookups, under the store's lock */
	struct schema_needs *needs; /* NULL except in a view; see kustomize_view.h */
};

/*
 * `lock` guards the other members, and the decoding of definitions. Each stack and each resolved
 * schema is complete before another thread can see it, so reading those takes no lock.
 */
struct schema_store {
	pthread_mutex_t lock;
	struct arena arena, scratch;
	const struct schemas *default_stack;
	struct map stacks, user_layers, layers;
	struct layer *first_layer; /* of the first file that was read */
	struct str first_text; /* that file's text, until it is hashed and put in `layers` */
	struct layer builtins[BUILTIN_COUNT]; /* these hold only the definitions used so far */
	size_t decoded_count;
};

/* Returns the one stack that has this id. The caller holds the lock. */
const struct schemas *store_intern_stack(struct schema_store *store, struct stack_id id);

struct user_layers {
	ARRAY_MEMBERS(const struct user_layer *);
};

/* Lists the user layers of a stack in `arena`, uppermost first. */
struct user_layers stack_user_layers(struct arena *arena, const struct schemas *schemas);

#endif
