/* `kustc build --recursive`. */
#ifndef KUSTC_CLI_COMMANDS_BUILD_RECURSIVE_H
#define KUSTC_CLI_COMMANDS_BUILD_RECURSIVE_H

#include "cli/root_flags.h"

struct recursive_summary {
	size_t roots;
	struct str remarks; /* see root_selection_remarks */
};

/*
 * Prints the selected roots of `folder`, or writes each to `output`/ROOT/rendered.yaml. If any
 * fails, nothing is printed or written. If `setup` has lints on, warnings count as errors.
 */
bool build_recursively(struct build_setup *setup, const struct root_flags *selectors,
		       struct str folder, struct str output, struct diag *diag,
		       struct recursive_summary *summary);

#endif
