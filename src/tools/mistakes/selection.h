/* What the files about selectors share. Private to this folder. */
#ifndef KUSTC_TOOLS_MISTAKES_SELECTION_H
#define KUSTC_TOOLS_MISTAKES_SELECTION_H

#include "tools/mistakes/rules.h"
#include "tools/mistakes/typos.h"

/* The selector of one resource, and what it selects. */
struct selection {
	const struct resource *resource;
	const struct node *map; /* the labels as written */
	struct label_list labels; /* those that a template can have; never empty */
	struct str namespace;
	const struct label_index *index;
	bool selects_services; /* or else pods */
	bool is_quiet; /* it gets no note */
	const struct node *ports; /* a list, or NULL */
	struct str port_field;
	struct label_matches selected;
};

static inline const char *selection_noun(const struct selection *selection)
{
	return selection->selects_services ? "Service" : "pod";
}

static inline const struct resource *selection_owner(const struct selection *selection,
						     const struct labelled *labelled)
{
	return selection->selects_services ? labelled->owner
					   : ((const struct pod *)labelled->owner)->resource;
}

/* Reports the ports that the selecting resource asks for and nothing that it selects has. */
void report_selected_ports(struct inspection *inspection, const struct selection *selection);

/* Whether `candidate` has one of the ports that are asked for, or either side lists none. */
bool selection_fits_ports(struct inspection *inspection, const struct selection *selection,
			  const struct labelled *candidate);

/* Indexes that only a miss needs. It starts zeroed, and is filled on first use. */
struct near_labels {
	bool is_filled;
	struct typo_index words; /* the keys and values of all labels */
	struct map pods_by_resource; /* by address */
};

/* Reports a selector that selects nothing: as a finding if it just misses something. */
void report_empty_selection(struct inspection *inspection, struct near_labels *near,
			    const struct selection *selection);

#endif
