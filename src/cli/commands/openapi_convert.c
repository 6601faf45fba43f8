/* `kustc openapi compile`, `export` and `configurations`: each turns schema files into one file. */
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/disk.h"
#include "kube/schema/enumerate.h"
#include "kustomize/load/schema_files.h"
#include "tools/openapi/configurations.h"
#include "tools/openapi/export.h"

struct convert_flags {
	struct str output, version;
};

static const struct flag output_flag_table[] = {
	{"output", 'o', STRING_FLAG(struct convert_flags, output), "FILE",
	 "write to this file instead of stdout"},
	{0},
};

static const struct flag version_flag_table[] = {
	{"openapi-version", 0, STRING_FLAG(struct convert_flags, version), "VERSION",
	 "also include this built-in schema, such as v1.34.3"},
	{0},
};

/* Sets `*output`, in the arena of `diag`. Returns false after an error. */
typedef bool converter(struct diag *diag, const struct schemas *schemas, struct str *output);

static int run_converter(const struct invocation *invocation, converter *convert)
{
	const struct convert_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};
	struct load_context context = {invocation->arena, &diag};
	struct schema_store *store = schema_store_new();
	struct storage disk = disk_open();
	const struct schemas *schemas = schemas_choose_version(schemas_default(store), &diag,
							       (struct located){flags->version});
	struct str output;

	if (schemas)
		schemas = schema_files_add_given(&context, disk, schemas, &invocation->arguments);

	bool ok = schemas && convert(&diag, schemas, &output) &&
		  console_write_output(&diag, flags->output, &output, 1);

	console_report(&diag, false);
	disk_close(disk);
	schema_store_free(store);
	return ok ? EXIT_OK : EXIT_ERROR;
}

/* An export lacks most fields, which `check` would then call unknown, and `configurations` miss. */
static bool refuse_exports(struct diag *diag, const struct schemas *schemas)
{
	struct schema_files files = schemas_list_files(diag->arena, schemas);

	ARRAY_EACH(file, &files)
		if (file->is_export)
			return error_at(diag, NO_POS,
					"`%.*s` is an export, and has only what merges need",
					STR_ARG(file->path)) ||
			       error_hint(diag, "give the schemas that it was exported from");
	return true;
}

static bool compile(struct diag *diag, const struct schemas *schemas, struct str *output)
{
	if (!refuse_exports(diag, schemas))
		return false;
	*output = schemas_compile(schemas, diag->arena);
	return true;
}

static bool write_configurations(struct diag *diag, const struct schemas *schemas,
				 struct str *output)
{
	if (!refuse_exports(diag, schemas))
		return false;

	struct spec_tables tables = configurations_derive(diag, schemas);

	*output = configurations_print(diag->arena, &tables);
	if (!output->len) {
		warning_at(
			diag, "not-configured", NO_POS,
			"these schemas have no pod template or replicas that kustomize would miss");
		*output = STR("{}\n");
	}
	return true;
}

static int run_compile(const struct invocation *invocation)
{
	const struct convert_flags *flags = invocation->flags;

	if (!flags->output.len && isatty(STDOUT_FILENO))
		return usage_error(invocation,
				   "protobuf is not written to a terminal; use -o FILE");
	return run_converter(invocation, compile);
}

static int run_export(const struct invocation *invocation)
{
	const struct convert_flags *flags = invocation->flags;

	if (!invocation->arguments.count && !flags->version.len)
		return usage_error(invocation, "give a SCHEMA, or --openapi-version");
	return run_converter(invocation, openapi_export);
}

static int run_configurations(const struct invocation *invocation)
{
	return run_converter(invocation, write_configurations);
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
	.flag_groups = {{output_flag_table}},
	.flags_size = sizeof(struct convert_flags),
	.min_arguments = 1,
	.max_arguments = ANY_NUMBER,
	.run = run_compile,
};

const struct command openapi_export_command = {
	.name = "export",
	.arguments = "SCHEMA...",
	.summary = "Write schemas as one JSON file that kustomize itself can use",
	.description =
		"Each SCHEMA is what `compile` takes. Name the result under `openapi.path` of the\n"
		"root, and kustomize, kubectl, Flux and Argo CD merge as kustc does with these\n"
		"schemas. It includes the built-in kinds, and nothing for `check` to validate by.\n",
	.examples = "kustc openapi export cluster.pb -o schema.json\n",
	.flag_groups = {{output_flag_table}, {version_flag_table}},
	.flags_size = sizeof(struct convert_flags),
	.max_arguments = ANY_NUMBER,
	.run = run_export,
};

const struct command openapi_configurations_command = {
	.name = "configurations",
	.arguments = "CRD...",
	.summary = "Write a `configurations` file for the pod templates in CRDs",
	.description =
		"Each CRD is a file or folder that `compile` takes. List the result under\n"
		"`configurations`, and name references, name hashes, labels and `replicas` reach\n"
		"a custom workload as they reach a Deployment, in any kustomize.\n",
	.examples = "kustc openapi configurations cluster.pb -o workloads.yaml\n",
	.flag_groups = {{output_flag_table}},
	.flags_size = sizeof(struct convert_flags),
	.min_arguments = 1,
	.max_arguments = ANY_NUMBER,
	.run = run_configurations,
};
