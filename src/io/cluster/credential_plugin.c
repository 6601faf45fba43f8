#include "io/cluster/credential_plugin.h"

#include <unistd.h>

#include "base/core/path.h"
#include "base/os/subprocess.h"
#include "base/text/base64.h"
#include "io/cluster/kuberc.h"
#include "yaml/read/read.h"
#include "yaml/write/print.h"

#define API_GROUP "client.authentication.k8s.io"
#define KIND "ExecCredential"

static bool check_exec(struct diag *diag, const struct kube_exec *exec)
{
	struct str version = exec->api_version.text;

	if (!exec->command.text.len)
		return error_at(diag, exec->pos, "exec has no command");
	if (str_is(version, API_GROUP "/v1") || str_is(version, API_GROUP "/v1beta1"))
		return true;
	error_at(diag, exec->pos, "exec has the unsupported apiVersion `%.*s`", STR_ARG(version));
	return error_hint(diag, "use " API_GROUP "/v1 or " API_GROUP "/v1beta1");
}

static bool choose_interaction(struct diag *diag, const struct kube_exec *exec, bool *interactive)
{
	struct located mode = exec->interactive_mode;

	*interactive = !str_is(mode.text, "Never") && isatty(STDIN_FILENO);
	if (str_is(mode.text, "Always"))
		return *interactive ||
		       error_at(diag, mode.pos, "the credential plugin needs a terminal on stdin");
	return !mode.text.len || str_is(mode.text, "Never") || str_is(mode.text, "IfAvailable") ||
	       error_at(diag, mode.pos, "interactiveMode must be Never, IfAvailable or Always");
}

static void add_if_set(struct buf *json, const char *name, struct str value)
{
	if (value.len)
		json_print_member(json, name, value);
}

static bool add_cluster_info(struct buf *json, struct diag *diag,
			     const struct kube_cluster *cluster, struct str authority)
{
	const struct node *config = NULL;

	ARRAY_EACH(extension, &cluster->extensions)
		if (str_is(extension->name.text, API_GROUP "/exec"))
			config = extension->value;
	buf_add(json, STR("\"cluster\":{"));
	add_if_set(json, "server", cluster->server.text);
	add_if_set(json, "tls-server-name", cluster->server_name.text);
	if (cluster->insecure)
		buf_add(json, STR("\"insecure-skip-tls-verify\":true,"));
	add_if_set(json, "certificate-authority-data", base64_encode(diag->arena, authority));
	add_if_set(json, "proxy-url", cluster->proxy_url.text);
	buf_add(json, STR("\"config\":"));
	if (!config)
		buf_add(json, STR("null"));
	else if (!json_print(json, diag, config))
		return false;
	buf_add(json, STR("},"));
	return true;
}

/* Sets KUBERNETES_EXEC_INFO, which tells the plugin what is being asked of it. */
static bool add_exec_info(struct arena *arena, struct diag *diag, const struct kube_choice *choice,
			  struct str authority, struct subprocess *plugin)
{
	const struct kube_exec *exec = choice->user.exec;
	struct buf entry = {0};

	buf_add(&entry, STR("KUBERNETES_EXEC_INFO={\"kind\":\"" KIND "\","));
	add_if_set(&entry, "apiVersion", exec->api_version.text);
	buf_add(&entry, STR("\"spec\":{"));

	bool ok = !exec->wants_cluster_info ||
		  add_cluster_info(&entry, diag, &choice->cluster, authority);

	buf_printf(&entry, "\"interactive\":%s}}", plugin->pass_stdin ? "true" : "false");
	ARRAY_PUSH(arena, &plugin->env, buf_finish(&entry, arena));
	return ok;
}

static struct subprocess describe_plugin(struct arena *arena, const struct kube_exec *exec)
{
	struct str program = exec->command.text;
	struct subprocess plugin = {
		.pass_stderr = true,
		.name = str_concat(arena, STR("the credential plugin "), program),
		.pos = exec->command.pos,
	};

	/* The path is cleaned, so that what the kuberc allows is what runs. */
	if (str_has_char(program, '/')) {
		program = kubeconfig_path(arena, exec->command);
		if (!path_is_absolute(program))
			program = str_concat(arena, STR("./"), program);
	}
	ARRAY_PUSH(arena, &plugin.args, program);
	ARRAY_EACH(argument, &exec->args)
		ARRAY_PUSH(arena, &plugin.args, argument->text);
	ARRAY_EACH(variable, &exec->env)
		ARRAY_PUSH(arena, &plugin.env,
			   str_format(arena, "%.*s=%.*s", STR_ARG(variable->name.text),
				      STR_ARG(variable->value.text)));
	return plugin;
}

/* client-go reads these two fields in any letter case, and no other. */
static struct str type_field(const struct node *reply, struct str name)
{
	FIELD_EACH(field, reply)
		if (str_eq_ignoring_case(field_name(field), name))
			return node_value(field->value);
	return STR("");
}

/* Returns what is wrong with the plugin's output, or NULL. */
static const char *read_reply(struct arena *arena, struct str output, struct str api_version,
			      struct credentials *credentials)
{
	struct diag ignored = {.arena = arena}; /* a syntax error could quote a credential */
	const struct source *source = source_new(arena, STR(""), output);
	struct node *reply;

	if (!yaml_read_settings(arena, &ignored, source, &reply) || !node_is_map(reply) ||
	    !str_is(str_or(type_field(reply, STR("kind")), STR(KIND)), KIND))
		return "did not print an " KIND;
	if (!str_eq(type_field(reply, STR("apiVersion")), api_version))
		return "answered in another apiVersion than the kubeconfig asks for";

	const struct node *status = node_get(reply, STR("status"));

	*credentials = (struct credentials){
		.token = node_value(node_get(status, STR("token"))),
		.certificate = node_value(node_get(status, STR("clientCertificateData"))),
		.key = node_value(node_get(status, STR("clientKeyData"))),
	};
	if (!credentials->certificate.len != !credentials->key.len)
		return "returned only one of a certificate and its key";
	if (!credentials->token.len && !credentials->certificate.len)
		return "returned neither a token nor a certificate";
	return NULL;
}

bool credential_plugin_run(struct arena *arena, struct diag *diag, const struct kube_choice *choice,
			   struct str authority, struct credentials *credentials)
{
	const struct kube_exec *exec = choice->user.exec;
	struct subprocess plugin = describe_plugin(arena, exec);
	struct subprocess_result result;

	if (!check_exec(diag, exec) ||
	    !kuberc_allows_plugin(arena, diag,
				  (struct located){plugin.args.items[0], plugin.pos}) ||
	    !choose_interaction(diag, exec, &plugin.pass_stdin) ||
	    !add_exec_info(arena, diag, choice, authority, &plugin))
		return false;
	if (!subprocess_run(arena, diag, &plugin, &result)) {
		if (result.not_found && exec->install_hint.text.len)
			diag_hint(diag, "%.*s", STR_ARG(str_trim(exec->install_hint.text)));
		return false;
	}

	const char *problem = read_reply(arena, result.out, exec->api_version.text, credentials);

	return !problem || error_at(diag, plugin.pos, "%s %s", plugin.name.ptr, problem);
}
