/* The flags that select roots, and running a command over the roots that they select. */
#ifndef KUSTC_CLI_ROOT_FLAGS_H
#define KUSTC_CLI_ROOT_FLAGS_H

#include "cli/deployment_flags.h"
#include "cli/settings_flags.h"
#include "tools/repo/changes.h"
#include "tools/repo/root_jobs.h"

struct root_flags {
	bool leaves;
	struct str_list exclude;
	struct str shard, changed_since;
	struct deployment_flags deployments;
	bool folder_may_be_gone; /* no flag: a command sets this if a change may have deleted DIR */
};

extern const struct flag root_flag_table[];

/* The groups of flags for a command whose struct `type` has a `struct root_flags` in `member`. */
#define ROOT_FLAG_GROUPS(type, member)                                                    \
	{root_flag_table, offsetof(type, member)},                                        \
	{                                                                                 \
		deployment_flag_table,                                                    \
			offsetof(type, member) + offsetof(struct root_flags, deployments) \
	}

/* Whether any flag was given that leaves roots out. */
bool root_flags_given(const struct root_flags *flags);

/* What the flags select in a folder. */
struct root_selection {
	struct build_setup *setup;
	struct root_tree tree;
	struct root_selectors selectors;
	struct git_revision *revision; /* this and `changes` are NULL without --changed-since */
	struct changes *changes;
	struct deployments *deployments; /* NULL without --deployed */
};

/* Even if this fails, close the selection, and before `setup`. `selection` must not move. */
bool root_selection_open(struct root_selection *selection, struct build_setup *setup,
			 const struct root_flags *flags, struct str folder, struct diag *diag);
void root_selection_close(struct root_selection *selection);

/* Runs a job, with progress on a terminal, for each deployment or root that is selected. */
bool root_selection_run(const struct root_selection *selection,
			enum root_status (*run)(void *context, struct root_job *job), void *context,
			struct diag *diag, struct root_outcomes *outcomes);

/*
 * What to say on stderr at the end: what the deployments leave out, or that --deployed would show
 * more of `changes`, which may be NULL. With `lists_all`, it names every skipped deployment.
 */
struct str root_selection_remarks(const struct root_selection *selection, struct arena *arena,
				  struct changes *changes, bool lists_all);

/* As root_build, but also skips a root that --changed-since does not select. */
enum root_status root_selection_build(const struct root_selection *selection,
				      const struct root_job *job, struct resource_set *resources);

/*
 * Called for each selected root that builds, on the thread that built it, so several calls run at
 * once. `resources` lives in the job's arena. Returning false marks the root as failed.
 */
typedef bool root_consumer(void *context, struct root_job *job, struct resource_set *resources);

/*
 * Builds the roots that the flags select in `folder`, and fills `outcomes` and `diag` in root
 * order. Fails if the roots cannot be listed, or if there are none although no selector was given.
 * A root that does not build only counts in `outcomes->failed`. `remarks` are as above.
 */
bool build_selected_roots(struct build_setup *setup, const struct root_flags *flags,
			  struct str folder, root_consumer *consume, void *context,
			  struct diag *diag, struct root_outcomes *outcomes, struct str *remarks);

/* False, with an error, if `folder` has no root although no selector was given. */
bool expect_some_root(struct diag *diag, const struct root_flags *flags, struct str folder,
		      const struct root_outcomes *outcomes);

/* False, with an error that lists them, if any root failed. */
bool check_no_root_failed(struct diag *diag, const struct root_outcomes *outcomes);

#endif
