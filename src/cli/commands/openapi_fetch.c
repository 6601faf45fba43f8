/* `kustc openapi fetch`: downloads a cluster's schema. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "io/cluster/cluster.h"
#include "io/net/timeout.h"
#include "kube/schema/openapi_proto.h"
#include "tools/openapi/cluster_schema.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

#define SCHEMA_PATH "/openapi/v2"

/* Kubernetes 1.21 knows only this spelling, with "@"; later versions take it too. */
#define PROTO_MEDIA_TYPE "application/com.github.proto-openapi.spec.v2@v1.0+protobuf"

struct fetch_flags {
	struct str format, output, kubeconfig, context, request_timeout;
	bool proto, crds;
};

static const char *const formats[] = {"json", "yaml", "proto", NULL};

static const struct flag fetch_flag_table[] = {
	{"format", 0, STRING_FLAG(struct fetch_flags, format), "FORMAT",
	 "how to write the schema; json unless given", .choices = formats},
	{"proto", 0, BOOL_FLAG(struct fetch_flags, proto), NULL,
	 "short for --format proto, which builds read fastest"},
	{"crds", 0, BOOL_FLAG(struct fetch_flags, crds), NULL,
	 "add the cluster's CRDs, so that the lists of custom resources merge"},
	{"output", 'o', STRING_FLAG(struct fetch_flags, output), "FILE", "write to this file"},
	{"kubeconfig", 0, STRING_FLAG(struct fetch_flags, kubeconfig), "FILE",
	 "use this file instead of $KUBECONFIG or ~/.kube/config"},
	{"context", 0, STRING_FLAG(struct fetch_flags, context), "NAME",
	 "use this context instead of the current one"},
	{"request-timeout", 0, STRING_FLAG(struct fetch_flags, request_timeout), "TIME",
	 "give up after this long, as in 30s or 2m", "0"},
	{0},
};

/* kustomize holds every number as a double. Upstream: kustomize/commands/openapi/fetch/fetch.go. */
static void make_numbers_float(struct arena *arena, struct node *node)
{
	FIELD_EACH(field, node)
		make_numbers_float(arena, field->value);
	ITEM_EACH(item, node)
		make_numbers_float(arena, *item);
	if (node->tag == TAG_INT)
		*node = node_scalar(str_concat(arena, node_text(node), STR(".0")), TAG_FLOAT,
				    node_pos(node));
}

static bool report_bad_reply(struct diag *diag, const char *format)
{
	error_at(diag, NO_POS, "the server's reply is not a whole OpenAPI document in %s", format);
	return error_hint(diag, "it may have been cut off, or replaced by a proxy's own page");
}

/* `crds` is NULL unless they are wanted. */
static bool fetch_proto(struct diag *diag, const struct cluster *cluster, struct layer *crds,
			struct str *schema)
{
	if (!cluster_get(diag->arena, diag, cluster, SCHEMA_PATH, PROTO_MEDIA_TYPE, schema))
		return false;
	if (!openapi_proto_verify(*schema) ||
	    (crds && !cluster_schema_compile(crds, *schema, schema)))
		return report_bad_reply(diag, "protobuf");
	return true;
}

static bool fetch_text(struct diag *diag, const struct cluster *cluster, struct layer *crds,
		       bool as_yaml, struct str *schema)
{
	struct arena *arena = diag->arena;
	struct diag dropped = diag_tentative(diag);
	struct buf out = {0};
	struct node *root;

	if (!cluster_get(arena, diag, cluster, SCHEMA_PATH, "application/json", schema))
		return false;
	if (crds && (!str_starts_with(str_trim_start(*schema), STR("{")) ||
		     !cluster_schema_compile(crds, *schema, schema)))
		return report_bad_reply(diag, "JSON");
	if (crds && !as_yaml)
		return true;
	if (!json_read(arena, &dropped, source_new(arena, STR(SCHEMA_PATH), *schema), &root) ||
	    !node_is_map(root))
		return report_bad_reply(diag, "JSON");
	if (!crds)
		make_numbers_float(arena, root);

	bool printed = as_yaml ? yaml_print_decoded(&out, diag, root)
			       : json_print_indented(&out, diag, root);

	buf_add_char(&out, '\n');
	*schema = buf_finish(&out, arena);
	return printed;
}

static bool goes_to_terminal(struct str output)
{
	if (!output.len)
		return isatty(STDOUT_FILENO);

	struct stat status;

	if (stat(output.ptr, &status) != 0 || !S_ISCHR(status.st_mode))
		return false;

	int device = open(output.ptr, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	bool is_terminal = device >= 0 && isatty(device);

	if (device >= 0)
		close(device);
	return is_terminal;
}

static int run_fetch(const struct invocation *invocation)
{
	const struct fetch_flags *flags = invocation->flags;
	struct arena *arena = invocation->arena;
	struct diag diag = {.arena = arena};
	struct cluster_options options = {flags->kubeconfig, flags->context,
					  STR(SERVICE_ACCOUNT_FOLDER)};
	bool as_proto = flags->proto || str_is(flags->format, "proto");
	struct layer *crds = flags->crds ? &(struct layer){.arena = arena} : NULL;
	struct cluster cluster;
	struct str schema;

	if (flags->proto && flags->format.len && !str_is(flags->format, "proto"))
		return usage_error(invocation, "--proto and --format %s exclude each other",
				   flags->format.ptr);
	if (!timeout_parse(flags->request_timeout, &options.timeout_ms))
		return usage_error(invocation,
				   "--request-timeout takes a time such as 30s or 2m, not `%s`",
				   flags->request_timeout.ptr);
	if (as_proto && goes_to_terminal(flags->output))
		return usage_error(invocation,
				   "protobuf is not written to a terminal; use -o FILE");

	bool ok = cluster_open(arena, &diag, &options, &cluster) &&
		  (!crds || cluster_read_crds(&diag, &cluster, crds)) &&
		  (as_proto ? fetch_proto(&diag, &cluster, crds, &schema)
			    : fetch_text(&diag, &cluster, crds, str_is(flags->format, "yaml"),
					 &schema)) &&
		  console_write_output(&diag, flags->output, &schema, 1);

	console_report(&diag, false);
	return ok ? EXIT_OK : EXIT_ERROR;
}

const struct command openapi_fetch_command = {
	.name = "fetch",
	.summary = "Fetch the OpenAPI schema of a cluster",
	.description = "The cluster and the credentials come from the kubeconfig, as for kubectl,\n"
		       "which is not needed. In a pod without one, the service account is used.\n",
	.examples = "kustc openapi fetch --proto --crds -o cluster.pb\n"
		    "kustc openapi fetch --context staging --format yaml\n",
	.flag_groups = {{fetch_flag_table}},
	.flags_size = sizeof(struct fetch_flags),
	.run = run_fetch,
};
