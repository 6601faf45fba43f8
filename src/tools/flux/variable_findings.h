/* What `check` says about the variables that a resource uses, before they are substituted. */
#ifndef KUSTC_TOOLS_FLUX_VARIABLE_FINDINGS_H
#define KUSTC_TOOLS_FLUX_VARIABLE_FINDINGS_H

#include "kube/resource/resource.h"
#include "tools/flux/envsubst.h"

/* Set the first three members and zero the rest. The step's arena owns all. */
struct variable_findings {
	struct step *step; /* nothing is reported unless it has `lints` */
	const struct variable_scope *scope;
	const struct flux_variables *variables;

	struct located_list unresolved; /* each name that stays as written, at its first use */
	struct map unresolved_names;
	struct map unset_names; /* in the resource at hand */
};

/* Reports an unset variable once for each resource, and an unresolved one once in all. */
void variable_findings_add(struct variable_findings *findings, const struct resource *resource);

/*
 * Notes each variable once, where nothing is substituted. It passes over commands and texts of
 * several lines, whose `${...}` is usually meant for a shell or the application.
 */
void variable_findings_add_unsubstituted(struct variable_findings *findings,
					 const struct node *node);

#endif
