/* `kustc version`. */
#include "cli/commands/commands.h"
#include "cli/console.h"

/* Argo CD and helmfile choose features by the first version number that they find. */
#define FULL_VERSION "v5.8.1+kustc." KUSTC_VERSION

struct version_flags {
	struct str output;
	bool is_short;
};

static const char *const formats[] = {"json", "yaml", NULL};

static const struct flag version_flag_table[] = {
	{"output", 'o', STRING_FLAG(struct version_flags, output), "FORMAT", "print a document",
	 .choices = formats},
	{"short", 0, BOOL_FLAG(struct version_flags, is_short), .hidden = true},
	{0},
};

int version_print(void)
{
	return console_write(STR(FULL_VERSION "\n")) ? EXIT_OK : EXIT_ERROR;
}

static int run_version(const struct invocation *invocation)
{
	const struct version_flags *flags = invocation->flags;
	struct str text;

	if (flags->is_short && flags->output.len)
		return usage_error(invocation, "--short and --output exclude each other");
	if (!flags->output.len)
		return version_print();
	if (str_is(flags->output, "json"))
		text = STR("{\n"
			   "  \"version\": \"" FULL_VERSION "\",\n"
			   "  \"kustcVersion\": \"" KUSTC_VERSION "\"\n"
			   "}\n");
	else
		text = STR("version: " FULL_VERSION "\n"
			   "kustcVersion: " KUSTC_VERSION "\n");
	return console_write(text) ? EXIT_OK : EXIT_ERROR;
}

const struct command version_command = {
	.name = "version",
	.summary = "Print the version",
	.description =
		"The version of kustomize that kustc matches comes first, then kustc's own.\n",
	.flag_groups = {{version_flag_table}},
	.flags_size = sizeof(struct version_flags),
	.max_arguments = ANY_NUMBER,
	.run = run_version,
};
