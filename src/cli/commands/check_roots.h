/* Building the roots of `kustc check`, and handing each result to the checker. */
#ifndef KUSTC_CLI_COMMANDS_CHECK_ROOTS_H
#define KUSTC_CLI_COMMANDS_CHECK_ROOTS_H

#include "cli/root_flags.h"
#include "tools/check/report.h"
#include "tools/check/unlisted_files.h"

/* Set all but `searched`, and close it afterwards. It must not move. */
struct check_run {
	struct build_setup *setup;
	const struct root_flags *selectors;
	struct checker *checker;
	struct unlisted_files *unlisted; /* NULL if that rule is ignored */
	struct diag *diag;
	struct report *report; /* gets the count of the roots, and those that fail */
	ARRAY_OF(struct searched_folder *) searched;
};

/* Checks each folder or URL as a root. */
void check_roots(struct check_run *run, const struct str_list *folders);

/* Checks the selected roots in and below a folder. */
void check_roots_below(struct check_run *run, struct str path);

/* Builds the roots that the selectors left out, only to learn their CRDs and what they read. */
void check_consult_unselected(struct check_run *run);

/* Whether --exclude covers a real folder. `run` is a struct check_run; see search_options. */
bool check_run_excludes(const void *run, struct arena *scratch, struct str folder);

/* Says where --deployed would show more of a change. */
struct str check_run_hints(const struct check_run *run);

void check_run_close(struct check_run *run);

#endif
