/* `kustc localize`: copies a kustomization with its remote parts, and verifies the copy. */
#include "tools/edit/localize.h"

#include "base/core/escape.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "tools/edit/default_build.h"

struct localize_flags {
	struct str scope;
	bool no_verify;
};

static const struct flag localize_flag_table[] = {
	{"scope", 0, STRING_FLAG(struct localize_flags, scope), "DIR",
	 "the folder that holds the target and its local bases, if not the target itself"},
	{"no-verify", 0, BOOL_FLAG(struct localize_flags, no_verify), NULL,
	 "do not build the original and the copy to compare them"},
	{0},
};

static bool verify(struct arena *arena, struct storage disk, struct str target, struct str copy)
{
	struct default_build original = default_build(arena, disk, target);
	struct default_build copied =
		original.error.len ? original : default_build(arena, disk, copy);

	if (copied.error.len) {
		console_write_stderr(copied.error);
		console_error(
			"the copy is written but not verified; if it needs flags to build, pass --no-verify");
		return false;
	}

	/* Only warn: origin annotations may differ, and kustomize exits 0 on any difference. */
	if (!str_eq(original.output, copied.output))
		console_warning("the copy does not build the same bytes as the original");
	return true;
}

static void print_destination(struct str destination)
{
	struct buf line = {0};

	buf_add(&line, STR("localized into "));
	buf_add_escaped(&line, destination);
	buf_add_char(&line, '\n');
	console_finish_stderr(&line);
}

static int run_localize(const struct invocation *invocation)
{
	const struct localize_flags *flags = invocation->flags;
	struct localize_request request = {
		.target = argument_or(invocation, 0, STR(".")),
		.destination = argument_or(invocation, 1, STR("")),
		.scope = flags->scope,
	};
	struct diag diag = {.arena = invocation->arena};
	struct storage disk = disk_open();
	struct localize_result result = {0};
	bool succeeded = localize(disk, &diag, &request, &result);

	console_report(&diag, false);
	if (succeeded && !flags->no_verify)
		succeeded = verify(invocation->arena, disk, request.target, result.root);
	if (succeeded)
		print_destination(result.destination);
	disk_close(disk);
	cleanup_cancel(result.removal);
	return succeeded ? EXIT_OK : EXIT_ERROR;
}

const struct command localize_command = {
	.name = "localize",
	.arguments = "[TARGET [DESTINATION]]",
	.summary = "Copy a kustomization, with local copies of its remote parts",
	.description =
		"TARGET is a folder, the working directory by default, or a git URL with a ref.\n"
		"DESTINATION is a new folder, by default localized-NAME. Charts are not pulled.\n",
	.examples = "kustc localize overlays/prod out --scope .\n"
		    "kustc localize 'https://example.com/org/repo//app?ref=v1.2.0'\n",
	.flag_groups = {{localize_flag_table}},
	.flags_size = sizeof(struct localize_flags),
	.max_arguments = 2,
	.run = run_localize,
};
