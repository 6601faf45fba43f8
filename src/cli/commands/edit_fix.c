/* `kustc edit fix`: replaces deprecated fields, and checks that the output stays the same. */
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "tools/edit/default_build.h"
#include "tools/edit/fix.h"

struct fix_flags {
	bool vars;
};

static const struct flag fix_flag_table[] = {
	{"vars", 0, BOOL_FLAG(struct fix_flags, vars), NULL,
	 "also turn vars into replacements, which rewrites resource and patch files"},
	{0},
};

/* These texts match kustomize's output byte for byte, including the spaces that end two lines. */
static const char fixed_fields[] = "\nFixed fields:\n"
				   "  patchesJson6902 -> patches\n"
				   "  patchesStrategicMerge -> patches\n"
				   "  commonLabels -> labels\n";
static const char fixed_vars[] = "  vars -> replacements\n";
static const char advice_on_vars[] =
	"\nTo convert vars -> replacements, run the command `kustomize edit fix --vars`\n"
	"\nWARNING: Converting vars to replacements will potentially overwrite many resource files \n"
	"and the resulting files may not produce the same output when `kustomize build` is run. \n"
	"We recommend doing this in a clean git repository where the change is easy to undo.\n";
static const char now_produces[] = "Warning: 'Fixed' kustomization now produces";

static int print_outcome(bool vars, struct default_build before, struct default_build after)
{
	struct buf out = {0};

	buf_printf(&out, "%s%s", fixed_fields, vars ? fixed_vars : advice_on_vars);
	if (after.error.len)
		buf_printf(&out, "%s the error when running `kustomize build`: %.*s", now_produces,
			   STR_ARG(after.error));
	else if (!str_eq(before.output, after.output))
		buf_printf(&out,
			   "%s different output when running `kustomize build`:\n...%.*s...\n",
			   now_produces, STR_ARG(after.output));
	return console_finish(&out);
}

static int run_fix(const struct invocation *invocation)
{
	const struct fix_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};
	struct editor editor = {invocation->arena, &diag, disk_open()};
	struct default_build before = default_build(editor.arena, editor.storage, STR("."));
	bool saved = editor_open(&editor) && edit_fix_fields(&editor) &&
		     (!flags->vars || edit_fix_vars(&editor)) && editor_save(&editor);
	int status = EXIT_ERROR;

	console_report(&diag, false);
	if (saved)
		status = print_outcome(flags->vars, before,
				       default_build(editor.arena, editor.storage, STR(".")));
	disk_close(editor.storage);
	return status;
}

const struct command edit_fix_command = {
	.name = "fix",
	.summary = "Replace deprecated fields with their successors",
	.description = "It builds before and after, and says so if the output has changed.\n",
	.flag_groups = {{fix_flag_table}},
	.flags_size = sizeof(struct fix_flags),
	.max_arguments = ANY_NUMBER,
	.run = run_fix,
};
