/* `kustc explain`: traces a build to show where the values of a resource came from. */
#include "tools/explain/explain.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/deployment_flags.h"
#include "cli/settings_flags.h"
#include "kube/resource/field_name.h"
#include "tools/explain/subject.h"

struct explain_flags {
	struct str namespace;
	struct explain_options options;
	struct deployment_flags deployments;
	struct build_flags build;
};

static const struct flag explain_flag_table[] = {
	{"namespace", 'n', STRING_FLAG(struct explain_flags, namespace), "NAME",
	 "the namespace that the resource has or had"},
	{"json", 0, BOOL_FLAG(struct explain_flags, options.json), NULL, "print JSON"},
	{"show-secrets", 0, BOOL_FLAG(struct explain_flags, options.shows_secrets), NULL,
	 "print the values of Secrets"},
	{0},
};

struct query {
	struct root root;
	struct builder *builder;
	struct subject_query subject;
	struct str field;
	struct str_list parts; /* none for the whole resource */
	struct explain_options options;
};

static const struct traced_resource *trace_subject(struct trace *trace, struct diag *diag,
						   const struct query *query)
{
	struct build_request request = {&query->root, diag->arena, diag};

	return trace_build(trace, query->builder, request)
		       ? subject_find(trace, diag, query->subject)
		       : NULL;
}

static bool may_be_subject(const void *query, const struct traced_resource *resource)
{
	return subject_may_become(query, &resource->live->id);
}

static bool is_same_resource(const void *found, const struct traced_resource *resource)
{
	return resource->number == ((const struct traced_resource *)found)->number;
}

/*
 * Following a resource is slow, so a first build finds out which one is meant. A plugin or helm
 * must run only once, though, so with those a single build follows each that it could be.
 */
static bool explain(struct buf *out, struct diag *diag, const struct build_setup *setup,
		    const struct query *query)
{
	const struct plugin_options *plugins = &setup->options.plugins;
	bool builds_once = plugins->enable_helm || plugins->enable_plugins;
	struct trace trace = {diag->arena,
			      {builds_once ? may_be_subject : NULL, &query->subject, query->parts}};
	const struct traced_resource *resource = trace_subject(&trace, diag, query);

	if (resource && !builds_once) {
		trace = (struct trace){diag->arena, {is_same_resource, resource, query->parts}};
		resource = trace_subject(&trace, diag, query);
	}
	if (!resource)
		return false;
	if (!resource->blame)
		return error_at(diag, NO_POS, "the files changed while they were being read");
	blame_find_credentials(resource->blame);
	if (!query->parts.count)
		return explain_resource(out, diag, resource->blame, query->options);
	return explain_field(out, diag, resource->blame, query->field, &query->parts,
			     query->options);
}

/* Close `*deployments` afterwards, even if this fails. */
static bool find_root(struct query *query, const struct build_setup *setup,
		      const struct deployment_flags *flags, struct deployments **deployments,
		      struct diag *diag)
{
	query->builder = setup->builder;
	if (!flags->deployed)
		return deployment_flags_check(diag, flags);

	const struct deployment *deployment =
		deployment_open_named(setup, flags, query->root.folder, deployments, diag);

	if (deployment) {
		query->root = deployment->rendering->root;
		query->builder = deployment->rendering->source->builder;
	}
	return deployment != NULL;
}

static int run_explain(const struct invocation *invocation)
{
	const struct explain_flags *flags = invocation->flags;
	const struct str *arguments = invocation->arguments.items;
	struct query query = {.root.folder = arguments[0],
			      .subject.namespace = flags->namespace,
			      .options = flags->options};

	if (!subject_parse(arguments[1], &query.subject))
		return usage_error(invocation,
				   "expected KIND/NAME, such as Deployment/web, not `%s`",
				   arguments[1].ptr);
	if (invocation->arguments.count > 2) {
		query.field = arguments[2];
		if (!field_parse(invocation->arena, query.field, &query.parts))
			return usage_error(invocation,
					   "expected a field, such as spec.ports[0].port, not `%s`",
					   query.field.ptr);
	}

	struct diag diag = {.arena = invocation->arena};
	struct build_setup setup;
	struct deployments *deployments = NULL;
	struct buf out = {0};
	bool ok = build_setup_open_for_one(&setup, &flags->build, &flags->deployments, &diag) &&
		  find_root(&query, &setup, &flags->deployments, &deployments, &diag) &&
		  explain(&out, &diag, &setup, &query);

	console_report(&diag, flags->build.quiet);
	deployments_close(deployments);
	build_setup_close(&setup);
	ok = ok && console_write(buf_str(&out));
	buf_release(&out);
	return ok ? EXIT_OK : EXIT_ERROR;
}

const struct command explain_command = {
	.name = "explain",
	.arguments = "DIR KIND/NAME [FIELD]",
	.summary = "Show where the values of a resource came from",
	.description =
		"With FIELD, prints each value that the field had, with the step and the line\n"
		"that set or removed it. Without, prints the resource with the last writer of\n"
		"each value. A replacement or var is followed to the line of its source value.\n"
		"KIND may be a short name of kubectl. NAME may be the final name or an earlier\n"
		"one. With --deployed, DIR is a name that `kustc roots --deployed` prints.\n",
	.examples = "kustc explain overlays/prod Deployment/web\n"
		    "kustc explain overlays/prod deploy/web spec.replicas\n"
		    "kustc explain . Pod/web 'spec.containers[name=app].image'\n",
	.flag_groups = {{explain_flag_table},
			{deployment_flag_table, offsetof(struct explain_flags, deployments)},
			{settings_flag_table, offsetof(struct explain_flags, build)},
			{build_flag_table, offsetof(struct explain_flags, build)}},
	.flags_size = sizeof(struct explain_flags),
	.min_arguments = 2,
	.max_arguments = 3,
	.run = run_explain,
};
