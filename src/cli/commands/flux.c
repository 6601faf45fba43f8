/* `kustc flux build kustomization`, which takes the flags of the Flux CLI. */
#include "cli/build_flags.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "io/fs/fs.h"
#include "tools/flux/flux_build.h"

struct flux_flags {
	struct str path, file, namespace;
	struct str_list ignore_paths, local_sources;
	bool dry_run, recursive, strict_substitute;
	struct str timeout, kubeconfig, context;
	bool verbose;
	struct build_flags build;
};

static const struct flag flux_flag_table[] = {
	{"path", 0, STRING_FLAG(struct flux_flags, path), "DIR", "the folder to build"},
	{"kustomization-file", 0, STRING_FLAG(struct flux_flags, file), "FILE",
	 "the file that holds the Flux Kustomization"},
	{"namespace", 'n', STRING_FLAG(struct flux_flags, namespace), "NAME",
	 "the namespace of the Kustomization", "flux-system", .variable = "FLUX_SYSTEM_NAMESPACE"},
	{"dry-run", 0, BOOL_FLAG(struct flux_flags, dry_run), NULL,
	 "ask no cluster, which kustc never does"},
	{"recursive", 'r', BOOL_FLAG(struct flux_flags, recursive), NULL,
	 "also build the Kustomizations in the output"},
	{"local-sources", 0, COMMA_LIST_FLAG(struct flux_flags, local_sources),
	 "KIND/NAMESPACE/NAME=DIR", "the folder of a source, for --recursive"},
	{"ignore-paths", 0, COMMA_LIST_FLAG(struct flux_flags, ignore_paths), "PATTERN",
	 "leave out what matches, as in a .sourceignore"},
	{"strict-substitute", 0, BOOL_FLAG(struct flux_flags, strict_substitute), NULL,
	 "fail on a variable that is not set and has no default"},
	{"jobs", 'j', COUNT_FLAG(struct flux_flags, build.jobs), "N",
	 "use at most this many threads, rather than one for each core"},
	{"quiet", 'q', BOOL_FLAG(struct flux_flags, build.quiet), NULL, "print no warnings"},
	REMOTE_FLAGS(struct flux_flags, build.remotes),

	/* Scripts pass these to every flux command. They change nothing in a dry run. */
	{"timeout", 0, STRING_FLAG(struct flux_flags, timeout), "DURATION", "ignored",
	 .hidden = true},
	{"kubeconfig", 0, STRING_FLAG(struct flux_flags, kubeconfig), "FILE", "ignored",
	 .hidden = true},
	{"context", 0, STRING_FLAG(struct flux_flags, context), "NAME", "ignored", .hidden = true},
	{"verbose", 0, BOOL_FLAG(struct flux_flags, verbose), NULL, "ignored", .hidden = true},
	{0},
};

static bool read_local_sources(struct diag *diag, const struct str_list *entries,
			       struct map *folders)
{
	ARRAY_EACH(entry, entries) {
		struct str key, *folder = ARENA_NEW(diag->arena, struct str);

		if (!str_cut(*entry, '=', &key, folder))
			return error_at(diag, NO_POS,
					"--local-sources takes KIND/NAMESPACE/NAME=DIR, not `%.*s`",
					STR_ARG(*entry));
		map_put(diag->arena, folders, key, folder);
	}
	return true;
}

static const struct flux_kustomization *read_object(struct diag *diag, struct str name,
						    const struct flux_flags *flags)
{
	struct str text;
	int error = fs_read_stream(diag->arena, flags->file, &text);

	if (!error)
		return flux_kustomization_find(diag->arena, diag,
					       source_new(diag->arena, flags->file, text), name,
					       flags->namespace);
	error_at(diag, NO_POS, "cannot read `%.*s`: %s", STR_ARG(flags->file), strerror(error));
	return NULL;
}

static int build_and_print(struct flux_build *build, const struct flux_flags *flags,
			   struct str name, struct diag *diag)
{
	struct build_setup setup;
	const struct flux_kustomization *object = NULL;
	struct str_list pieces;

	if (build_setup_open(&setup, &flags->build, false, diag))
		object = read_object(diag, name, flags);
	setup.options = flux_build_options(&setup.options);
	build->storage = setup.disk;
	build->builder = setup.builder;
	build->pool = setup.pool;

	bool ok = object && flux_build(build, object, flags->path, diag, &pieces) &&
		  console_write_output(diag, STR(""), pieces.items, pieces.count);

	console_report(diag, flags->build.quiet);
	build_setup_close(&setup);
	return ok ? EXIT_OK : EXIT_ERROR;
}

static int run_kustomization(const struct invocation *invocation)
{
	const struct flux_flags *flags = invocation->flags;
	struct diag diag = {.arena = invocation->arena};
	struct flux_build build = {
		.options = {str_join(invocation->arena, &flags->ignore_paths, STR("\n")),
			    flags->strict_substitute},
		.recursive = flags->recursive,
	};

	if (!flags->path.len || !flags->file.len)
		return usage_error(invocation, "--path and --kustomization-file are both needed");
	/* Without the flag, flux reads `substituteFrom` from a cluster. */
	if (!flags->dry_run)
		return usage_error(invocation, "--dry-run is needed, since kustc asks no cluster");
	if (!read_local_sources(&diag, &flags->local_sources, &build.local_sources))
		return usage_report(invocation, &diag);
	return build_and_print(&build, flags, invocation->arguments.items[0], &diag);
}

static const struct command kustomization_command = {
	.name = "kustomization",
	.alias = "ks",
	.arguments = "NAME",
	.summary = "Render a Flux Kustomization, as the Flux CLI does in a dry run",
	.description =
		"The Kustomization NAME is read from --kustomization-file and applied to the\n"
		"folder --path. Nothing is written into that folder, and a build that fails\n"
		"prints nothing.\n",
	.examples =
		"kustc flux build ks apps --path apps --kustomization-file apps.yaml --dry-run\n",
	.flag_groups = {{flux_flag_table}},
	.flags_size = sizeof(struct flux_flags),
	.min_arguments = 1,
	.max_arguments = 1,
	.run = run_kustomization,
};

static const struct command *const build_commands[] = {&kustomization_command, NULL};

static const struct command flux_build_command = {
	.name = "build",
	.summary = "Render a Flux object",
	.subcommands = build_commands,
};

static const struct command *const flux_commands[] = {&flux_build_command, NULL};

const struct command flux_command = {
	.name = "flux",
	.summary = "Render Flux Kustomizations, as the Flux CLI does",
	.subcommands = flux_commands,
};
