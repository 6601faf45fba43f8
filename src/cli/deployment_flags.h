/* The flags that make deployments the roots of a command. */
#ifndef KUSTC_CLI_DEPLOYMENT_FLAGS_H
#define KUSTC_CLI_DEPLOYMENT_FLAGS_H

#include "cli/build_flags.h"
#include "tools/gitops/deployments.h"

struct deployment_flags {
	bool deployed;
	struct str_list local_sources, variables;
	bool selects_readers; /* see `struct gitops_options`; the command sets this */
};

extern const struct flag deployment_flag_table[];

/* Refuses the other flags without --deployed. */
bool deployment_flags_check(struct diag *diag, const struct deployment_flags *flags);

/* Borrows `setup` and `selectors`. NULL after an error; otherwise call deployments_close. */
struct deployments *deployments_open_as_flagged(const struct build_setup *setup,
						const struct deployment_flags *flags,
						const struct root_tree *tree,
						const struct root_selectors *selectors,
						struct diag *diag);

/* As build_setup_open, for a command on one root. Only a deployment gets the settings. */
bool build_setup_open_for_one(struct build_setup *setup, const struct build_flags *build,
			      const struct deployment_flags *flags, struct diag *diag);

/*
 * Finds a deployment that renders, in the repository of the working directory. NULL after an error,
 * or its messages. Either way, close `*deployments` once `diag` has been printed.
 */
const struct deployment *deployment_open_named(const struct build_setup *setup,
					       const struct deployment_flags *flags,
					       struct str name, struct deployments **deployments,
					       struct diag *diag);

#endif
