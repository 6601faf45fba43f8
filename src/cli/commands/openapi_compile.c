/* `kustc openapi compile`: turns schema files into one protobuf file. */
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "kustomize/load/schema_files.h"

struct compile_flags {
	struct str output;
};

static const struct flag compile_flag_table[] = {
	{"output", 'o', STRING_FLAG(struct compile_flags, output), "FILE",
	 "write to this file instead of stdout"},
	{0},
};

static bool compile(const struct invocation *invocation, struct diag *diag,
		    const struct schemas *schemas)
{
	const struct compile_flags *flags = invocation->flags;
	struct load_context context = {invocation->arena, diag};
	struct storage disk = disk_open();

	schemas = schema_files_add_given(&context, disk, schemas, &invocation->arguments);
	disk_close(disk);
	if (!schemas)
		return false;

	struct str bytes = schemas_compile(schemas, invocation->arena);

	return console_write_output(diag, flags->output, &bytes, 1);
}

static int run_compile(const struct invocation *invocation)
{
	const struct compile_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};

	if (!flags->output.len && isatty(STDOUT_FILENO))
		return usage_error(invocation,
				   "protobuf is not written to a terminal; use -o FILE");

	struct schema_store *store = schema_store_new();
	bool ok = compile(invocation, &diag, schemas_default(store));

	console_report(&diag, false);
	schema_store_free(store);
	return ok ? EXIT_OK : EXIT_ERROR;
}

const struct command openapi_compile_command = {
	.name = "compile",
	.arguments = "FILE...",
	.summary = "Turn schemas into one small protobuf file",
	.description =
		"Each FILE is an OpenAPI v2 document in JSON, YAML or protobuf, a file of CRDs,\n"
		"or a folder of such files. On a conflict the first wins. The same schemas always\n"
		"give the same bytes.\n",
	.examples = "kustc openapi compile crds/ cluster.json -o schemas.pb\n",
	.flag_groups = {{compile_flag_table}},
	.flags_size = sizeof(struct compile_flags),
	.min_arguments = 1,
	.max_arguments = ANY_NUMBER,
	.run = run_compile,
};
