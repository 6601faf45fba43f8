/* What validate.c shares with the files that apply a schema's constraints during its walk. */
#ifndef KUSTC_TOOLS_VALIDATE_SCHEMA_WALK_H
#define KUSTC_TOOLS_VALIDATE_SCHEMA_WALK_H

#include "kube/resource/field_name.h"
#include "kube/resource/resource.h"
#include "kube/schema/constraints.h"

/* What all the walks over one resource have in common. */
struct walk_totals {
	size_t skipped_rules;
	size_t cel_budget, branch_budget; /* what is left */
};

enum walk_mode {
	WALK_SCHEMA, /* the value's own schema */
	WALK_ADDITION, /* a further schema that it must fit, as in `allOf`; it lists only some
			  fields */
	WALK_TRIAL, /* likewise, but one that it need not fit, so the findings are not reported */
};

struct schema_walk {
	struct diag *diag;
	const struct schemas *schemas;
	const struct resource *resource;
	const struct node *root; /* with its defaults */
	const struct node *old_value; /* what the value at hand replaces; NULL if nothing */
	bool old_holds_secret; /* somewhere in the earlier version of the resource */
	struct walk_totals *totals;
	enum walk_mode mode;
	unsigned branch_depth;
	bool allows_incomplete;
	bool lists_all_fields; /* false if the schema only describes the paths to a few lists */
	bool is_whole_type; /* the schema is a CRD or a JSON Schema, and so has every default */
	bool applies_constraints; /* false for a base, a status, and a kind that is only built in */
	bool is_in_doubt; /* something could not be judged, so a trial without findings may not fit
			   */
	size_t grave_faults; /* the findings so far after which a server evaluates no CEL rule */
};

/* In these, a NULL route is the root. */

static inline const struct node *walk_value(const struct schema_walk *walk,
					    const struct route *route)
{
	return route ? route->node : walk->root;
}

/* Checks the value at `route` and all that is inside it. `schema` may be NULL. */
void walk_check(struct schema_walk *walk, const struct route *route, const struct schema *schema);

/* Does so for `apiVersion`, `kind` or `metadata` in a resource that `object` describes. */
void walk_check_standard_field(struct schema_walk *walk, const struct route *route,
			       const struct schema *object);

/* Each applies one group of constraints to a value of the right type. */
void walk_check_limits(struct schema_walk *walk, const struct route *route,
		       const struct constraints *constraints);
void walk_check_format(struct schema_walk *walk, const struct route *route, struct str format);
void walk_check_duplicates(struct schema_walk *walk, const struct route *route,
			   const struct str_list *keys); /* NULL compares whole items */
void walk_check_branches(struct schema_walk *walk, const struct route *route,
			 const struct constraints *constraints);
void walk_check_addition(struct schema_walk *walk, const struct route *route,
			 const struct schema *schema);
void walk_check_cel_rules(struct schema_walk *walk, const struct route *route,
			  const struct schema *schema, const struct constraints *constraints);

/* These are in transitions.c. Whatever is inside a placeholder is that placeholder. */

/* The earlier version of the resource as a server has stored it, with no positions. */
const struct node *old_root(const struct schema_walk *walk, const struct schema *schema,
			    const struct node *earlier);
const struct node *old_field(const struct node *old_map, struct str name);

/* For each item of `list`, the one that it replaces or NULL. Only a list of type `map` has any. */
const struct node **old_items(struct arena *arena, const struct node *list,
			      const struct node *old_list, const struct schema_facts *facts);

/* The rest is in schema_findings.c. */

/* Names a value without its full path, so a mistake that resources share has one message. */
struct str walk_name(const struct schema_walk *walk, const struct route *route);

/* The node to point at for a fault of the value as a whole. */
const struct node *walk_anchor(const struct schema_walk *walk, const struct route *route);

/* Whether `part` of the value was written in another file, as happens when a patch adds it. */
bool walk_is_patched(const struct schema_walk *walk, const struct route *route,
		     const struct node *part);

/* Adds the note that names the resource and the path to the latest finding. */
void walk_add_note(const struct schema_walk *walk, const struct route *route);

/* Adds an `invalid-value` whose message follows the value's name. `at` is NULL for the anchor. */
void walk_report(const struct schema_walk *walk, const struct route *route, const struct node *at,
		 const char *format, ...) PRINTF_LIKE(4);

/* Lists names in backticks, as in "`a`, `b` or `c`". Of a long list it gives only the start. */
struct str quoted_list(struct arena *arena, const struct str_list *names, const char *conjunction);

/* Shortens a pattern or a rule for a message, and puts it on one line. */
struct str abridged(struct arena *arena, struct str text);

#endif
