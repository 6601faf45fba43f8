/* The rules, one to a file, and what they share. Private to this folder. */
#ifndef KUSTC_TOOLS_MISTAKES_RULES_H
#define KUSTC_TOOLS_MISTAKES_RULES_H

#include "tools/mistakes/cluster.h"

#define STALE_REFERENCE "stale-reference"
#define DANGLING_REFERENCE "dangling-reference"
#define UNRESOLVED_REFERENCE "unresolved-reference"

/* A reference that misses is a finding if that is certainly a mistake, and otherwise a note. */
#define miss_at(diag, is_certain, pos, ...)                                        \
	((is_certain) ? finding_at((diag), DANGLING_REFERENCE, (pos), __VA_ARGS__) \
		      : note_at((diag), UNRESOLVED_REFERENCE, (pos), __VA_ARGS__))

/* One run of the rules over one build. Set the first four members, and zero the rest. */
struct inspection {
	struct arena *arena; /* for what no diagnostic keeps */
	struct diag *diag;
	const struct cluster *cluster;
	const char *scope; /* what messages call that: "build" or "cluster" */
	struct map used; /* the addresses of the objects and pods that something refers to */
	struct map item_indexes; /* see find_item */
	struct map port_sets; /* by the address of a selected pod or Service */
};

/* Names that are stale, misspelt or unknown. It calls report_contents for the others. */
void report_references(struct inspection *inspection, const struct scan *scan);

/* For a reference that names no object: reports it if it has a former name or namespace. */
bool report_if_stale(struct inspection *inspection, const struct reference *reference);

/* The keys, ports and listeners that a reference asks of the object that it names. */
void report_contents(struct inspection *inspection, const struct reference *reference,
		     const struct object *object);

/* The names of renamed Services in addresses. */
void report_hosts(struct inspection *inspection, const struct scan *scan);

/* Selectors that select nothing, and the ports that are asked of what they select. */
void report_selectors(struct inspection *inspection, const struct resource_set *resources);

/* The ports that probes name, and the keys that mounts name. */
void report_pod_faults(struct inspection *inspection, const struct scan *scan);

void report_duplicate_env(struct inspection *inspection, const struct scan *scan);
void report_env_order(struct inspection *inspection, const struct scan *scan);

/* Makes the findings that follow ones about this resource. */
static inline void turn_to(struct inspection *inspection, const struct resource *resource)
{
	inspection->diag->about = resource;
}

static inline void mark_used(struct inspection *inspection, const void *object)
{
	map_put_by_address(inspection->arena, &inspection->used, object, inspection);
}

static inline bool is_used(const struct inspection *inspection, const void *object)
{
	return map_get_by_address(&inspection->used, object) != NULL;
}

static inline const struct node *spec_get(const struct resource *resource, struct str field)
{
	return node_get(node_get(resource->root, STR("spec")), field);
}

static inline bool is_container_list(struct str field)
{
	return str_is(field, "containers") || str_is(field, "initContainers");
}

static inline bool is_number(struct str text)
{
	int64_t number;

	return str_to_int(text, &number);
}

/* Whether a patch or a setting wrote the node, rather than the resource's own file. */
static inline bool is_from_elsewhere(const struct resource *resource, const struct node *node)
{
	return node && node->source != resource->root->source;
}

/*
 * Two resources with no namespace will share one, so a reference from one that spells out a
 * namespace is not to the other. A binding's subject has to spell it out either way.
 */
bool may_mean(const struct reference *reference, const struct object *object);

/* Makes the object's definition the second place of the latest diagnostic. */
void point_at_object(struct inspection *inspection, const struct object *object);

/* Returns `text`, which is taken from `node`, or "..." if that is secret. */
struct str quotable(const struct node *node, struct str text);

/* Describes a resource for a message. */
struct str describe(const struct inspection *inspection, const struct resource *resource);

/* The first item of `list` whose `field` is `value`, or NULL. A long list is indexed once. */
const struct node *find_item(struct inspection *inspection, const struct node *list,
			     struct str field, struct str value);

/*
 * Adds a hint that gives the nearest of `names`, or else the first few, and points at them. They
 * are scalars of `resource`.
 */
void offer_choices(struct inspection *inspection, const struct resource *resource,
		   struct str wanted, const struct node_list *names);

/* No hint needs more names than this, and so no list is read further for one. */
enum { CHOICE_LIMIT = 64 };

/* Appends the `field` of the items of `list`, up to CHOICE_LIMIT in all. */
void add_choices(struct inspection *inspection, struct node_list *names, const struct node *list,
		 struct str field);

enum key_state { KEY_PRESENT, KEY_ABSENT, KEY_UNKNOWN };

/* Whether a ConfigMap or Secret has the key, or will have it. */
enum key_state object_key_state(const struct object *object, struct str key);

/* Reports the key if the object lacks it. `node` is where the key was asked for. */
void expect_key(struct inspection *inspection, const struct object *object, const struct node *node,
		struct str key);

#endif
