/* `kustc create`: writes a new kustomization file from flags. */
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "tools/edit/detect.h"
#include "tools/edit/lists.h"
#include "tools/edit/metadata.h"

struct create_flags {
	struct str resources, namespace, name_prefix, name_suffix, labels, annotations;
	bool autodetect, recursive;
};

static const struct flag create_flag_table[] = {
	{"resources", 0, STRING_FLAG(struct create_flags, resources), "PATTERNS",
	 "files, folders or git URLs, with commas between"},
	{"autodetect", 0, BOOL_FLAG(struct create_flags, autodetect), NULL,
	 "also list each file here that holds resources"},
	{"recursive", 0, BOOL_FLAG(struct create_flags, recursive), NULL,
	 "with --autodetect, look in folders too"},
	{"namespace", 0, STRING_FLAG(struct create_flags, namespace), "NAME", "the namespace"},
	{"nameprefix", 0, STRING_FLAG(struct create_flags, name_prefix), "PREFIX",
	 "the namePrefix"},
	{"namesuffix", 0, STRING_FLAG(struct create_flags, name_suffix), "SUFFIX",
	 "the nameSuffix"},
	{"labels", 0, STRING_FLAG(struct create_flags, labels), "KEY:VALUE,...",
	 "the commonLabels"},
	{"annotations", 0, STRING_FLAG(struct create_flags, annotations), "KEY:VALUE,...",
	 "the commonAnnotations"},
	{0},
};

static struct str_list comma_items(struct arena *arena, struct str text)
{
	return text.len ? str_split(arena, text, STR(",")) : (struct str_list){0};
}

static bool fill(struct editor *editor, const struct create_flags *flags)
{
	struct kustomization *kustomization = editor->kustomization;
	struct str_list patterns = comma_items(editor->arena, flags->resources), paths = {0};
	struct str_list labels = comma_items(editor->arena, flags->labels);
	struct str_list annotations = comma_items(editor->arena, flags->annotations);

	if (!expand_entries(editor, &patterns, &paths))
		return false;
	list_append(editor->arena, &kustomization->resources, &paths);
	kustomization->namespace = without_pos(flags->namespace);
	kustomization->name_prefix = without_pos(flags->name_prefix);
	kustomization->name_suffix = without_pos(flags->name_suffix);
	return (!flags->autodetect || edit_detect_resources(editor, flags->recursive)) &&
	       edit_add_pairs(editor, &kustomization->common_labels,
			      without_positions(editor, &labels), true) &&
	       edit_add_pairs(editor, &kustomization->common_annotations,
			      without_positions(editor, &annotations), true);
}

static int run_create(const struct invocation *invocation)
{
	struct diag diag = {.arena = invocation->arena};
	struct editor editor = {invocation->arena, &diag, disk_open()};
	bool saved =
		editor_create(&editor) && fill(&editor, invocation->flags) && editor_save(&editor);

	console_report(&diag, false);
	disk_close(editor.storage);
	return saved ? EXIT_OK : EXIT_ERROR;
}

const struct command create_command = {
	.name = "create",
	.alias = "init",
	.summary = "Write a new kustomization in the working directory",
	.examples = "kustc create --autodetect --recursive\n"
		    "kustc create --resources ../base --namespace staging\n",
	.flag_groups = {{create_flag_table}},
	.flags_size = sizeof(struct create_flags),
	.max_arguments = ANY_NUMBER,
	.run = run_create,
};
