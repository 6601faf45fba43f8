#include "cli/commands/edit.h"

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "kustomize/config/builtin.h"
#include "tools/edit/lost_comments.h"

const struct flag layout_flag_table[] = {
	{"keep-layout", 0, BOOL_FLAG(struct change_flags, keep_layout), NULL,
	 "change only the lines that must change, as KUSTC_KEEP_LAYOUT=1 does",
	 .variable = "KUSTC_KEEP_LAYOUT"},
	{0},
};

int run_change(const struct invocation *invocation)
{
	const struct change_command *command = (const struct change_command *)invocation->command;
	const struct change_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};
	struct editor editor = {invocation->arena, &diag, disk_open(), flags->keep_layout};
	bool saved = editor_open(&editor) && command->change(&editor, invocation) &&
		     editor_save(&editor);

	if (!flags->keep_layout && diag.last &&
	    str_is(str_from(diag.last->rule), LOST_COMMENT_RULE))
		diag_hint(&diag, "--keep-layout, or KUSTC_KEEP_LAYOUT=1, keeps comments");
	console_report(&diag, false);
	disk_close(editor.storage);
	return saved ? EXIT_OK : EXIT_ERROR;
}

struct str_list comma_argument(const struct invocation *invocation)
{
	return str_split(invocation->arena, invocation->arguments.items[0], STR(","));
}

#define PATCH_FLAG(member) STRING_FLAG(struct patch_flags, member.text)

const struct flag patch_flag_table[] = {
	{"path", 0, PATCH_FLAG(patch.path), "FILE", "the file that holds the patch"},
	{"patch", 0, PATCH_FLAG(patch.patch), "TEXT", "the patch itself"},
	{"group", 0, PATCH_FLAG(target.group), "GROUP", "the API group of its target"},
	{"version", 0, PATCH_FLAG(target.version), "VERSION", "the API version of its target"},
	{"kind", 0, PATCH_FLAG(target.kind), "KIND", "the kind of its target"},
	{"name", 0, PATCH_FLAG(target.name), "NAME", "the name of its target"},
	{"namespace", 0, PATCH_FLAG(target.namespace), "NAME", "the namespace of its target"},
	{"label-selector", 0, PATCH_FLAG(target.label_selector), "SELECTOR",
	 "the labels of its target"},
	{"annotation-selector", 0, PATCH_FLAG(target.annotation_selector), "SELECTOR",
	 "the annotations of its target"},
	{0},
};

bool patch_from_flags(struct editor *editor, const struct patch_flags *flags,
		      struct patch_settings *patch)
{
	*patch = flags->patch;
	patch->target = arena_copy(editor->arena, &flags->target, sizeof(flags->target));
	return !patch->path.text.len || !patch->patch.text.len ||
	       error_at(editor->diag, NO_POS, "--path and --patch exclude each other");
}

static int run_list_plugins(const struct invocation *invocation)
{
	struct buf out = {0};

	(void)invocation;
	buf_add(&out, STR("Builtin plugins:\n\n"));
	for (int kind = 0; kind <= BUILTIN_LAST; kind++)
		buf_printf(&out, " * %s\n", builtin_kind_name((enum builtin_kind)kind).ptr);
	return console_finish(&out);
}

static const struct command list_plugins_command = {
	.name = "alpha-list-builtin-plugin",
	.summary = "List the built-in generators and transformers",
	.max_arguments = ANY_NUMBER,
	.run = run_list_plugins,
};

static const struct command *const subcommands[] = {
	&edit_add_command, &edit_set_command,	  &edit_remove_command,
	&edit_fix_command, &list_plugins_command, NULL,
};

const struct command edit_command = {
	.name = "edit",
	.summary = "Change the kustomization in the working directory",
	.description =
		"The whole file is printed afresh. Its top-level fields keep their order, and\n"
		"comments on lines of their own move above the field that they were in.\n"
		"With --keep-layout, add, set and remove change only the lines that they must.\n",
	.subcommands = subcommands,
};
