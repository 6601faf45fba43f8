#include "io/cluster/kubeconfig.h"

#include <errno.h>
#include <stdlib.h>

#include "base/core/path.h"
#include "base/diag/nearest.h"
#include "io/fs/fs.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

struct kube_context {
	struct located cluster, user;
};

/* An item of `clusters`, `users` or `contexts`; each list fills its own member. */
struct entry {
	struct located name;
	struct kube_cluster cluster;
	struct kube_user user;
	struct kube_context context;
};

struct entries {
	ARRAY_MEMBERS(struct entry);
};

struct kube_file {
	struct located current_context;
	struct entries clusters, users, contexts;
};

static const struct member extension_members[] = {
	{STRING_MEMBER("name", struct kube_extension, name)},
	{VALUE_MEMBER("extension", struct kube_extension, value, as_tree)},
};
static const struct field_table extension_table = {
	STRUCT_TABLE(struct kube_extension, extension_members)};

static const struct member cluster_members[] = {
	{STRING_MEMBER("server", struct kube_cluster, server)},
	{STRING_MEMBER("tls-server-name", struct kube_cluster, server_name)},
	{STRING_MEMBER("proxy-url", struct kube_cluster, proxy_url)},
	{STRING_MEMBER("certificate-authority", struct kube_cluster, authority.file)},
	{STRING_MEMBER("certificate-authority-data", struct kube_cluster, authority.data)},
	{BOOL_MEMBER("insecure-skip-tls-verify", struct kube_cluster, insecure)},
	{LIST_MEMBER("extensions", struct kube_cluster, extensions, extension_table)},
};
static const struct field_table cluster_table = {
	STRUCT_TABLE(struct kube_cluster, cluster_members)};

static const struct member variable_members[] = {
	{STRING_MEMBER("name", struct kube_variable, name)},
	{STRING_MEMBER("value", struct kube_variable, value)},
};
static const struct field_table variable_table = {
	STRUCT_TABLE(struct kube_variable, variable_members)};

static const struct member exec_members[] = {
	{STRING_MEMBER("apiVersion", struct kube_exec, api_version)},
	{STRING_MEMBER("command", struct kube_exec, command)},
	{STRINGS_MEMBER("args", struct kube_exec, args)},
	{LIST_MEMBER("env", struct kube_exec, env, variable_table)},
	{STRING_MEMBER("installHint", struct kube_exec, install_hint)},
	{STRING_MEMBER("interactiveMode", struct kube_exec, interactive_mode)},
	{BOOL_MEMBER("provideClusterInfo", struct kube_exec, wants_cluster_info)},
};
static const struct field_table exec_table = {
	STRUCT_TABLE_WITH_POS(struct kube_exec, exec_members)};

static const struct member provider_members[] = {
	{STRING_MEMBER("name", struct kube_provider, name)},
	{VALUE_MEMBER("config", struct kube_provider, config, as_tree)},
};
static const struct field_table provider_table = {
	STRUCT_TABLE(struct kube_provider, provider_members)};

static const struct member user_members[] = {
	{STRING_MEMBER("token", struct kube_user, token)},
	{STRING_MEMBER("tokenFile", struct kube_user, token_file)},
	{STRING_MEMBER("username", struct kube_user, username)},
	{STRING_MEMBER("password", struct kube_user, password)},
	{STRING_MEMBER("client-certificate", struct kube_user, certificate.file)},
	{STRING_MEMBER("client-certificate-data", struct kube_user, certificate.data)},
	{STRING_MEMBER("client-key", struct kube_user, key.file)},
	{STRING_MEMBER("client-key-data", struct kube_user, key.data)},
	{POINTER_MEMBER("exec", struct kube_user, exec, exec_table)},
	{VALUE_MEMBER("auth-provider", struct kube_user, provider, provider_table)},
	{STRING_MEMBER("as", struct kube_user, as_user)},
	{STRING_MEMBER("as-uid", struct kube_user, as_uid)},
	{STRINGS_MEMBER("as-groups", struct kube_user, as_groups)},
};
static const struct field_table user_table = {STRUCT_TABLE(struct kube_user, user_members)};

static const struct member context_members[] = {
	{STRING_MEMBER("cluster", struct kube_context, cluster)},
	{STRING_MEMBER("user", struct kube_context, user)},
};
static const struct field_table context_table = {
	STRUCT_TABLE(struct kube_context, context_members)};

static const struct member entry_members[] = {
	{STRING_MEMBER("name", struct entry, name)},
	{VALUE_MEMBER("cluster", struct entry, cluster, cluster_table)},
	{VALUE_MEMBER("user", struct entry, user, user_table)},
	{VALUE_MEMBER("context", struct entry, context, context_table)},
};
static const struct field_table entry_table = {STRUCT_TABLE(struct entry, entry_members)};

static const struct member file_members[] = {
	{STRING_MEMBER("current-context", struct kube_file, current_context)},
	{LIST_MEMBER("clusters", struct kube_file, clusters, entry_table)},
	{LIST_MEMBER("users", struct kube_file, users, entry_table)},
	{LIST_MEMBER("contexts", struct kube_file, contexts, entry_table)},
};
static const struct field_table file_table = {STRUCT_TABLE(struct kube_file, file_members)};

static bool merge_entries(struct kubeconfig *config, struct map *merged, const char *noun,
			  const struct entries *entries)
{
	struct map seen = {0};

	ARRAY_EACH(entry, entries) {
		struct located name = entry->name;

		if (!map_add_key(config->arena, &seen, name.text))
			return error_at(config->diag, name.pos, "a second %s is named `%.*s`", noun,
					STR_ARG(name.text));
		if (!map_get(merged, name.text))
			map_put(config->arena, merged, name.text, entry);
	}
	return true;
}

bool kubeconfig_add(struct kubeconfig *config, struct str path, struct str text)
{
	struct unmarshaler unmarshaler = {config->arena, config->diag,
					  .ignores_unknown_fields = true};
	struct source *source = source_new(config->arena, path, text);
	struct kube_file file = {0};
	struct node *root;

	source->secret = true;
	if (!yaml_read_settings(config->arena, config->diag, source, &root) ||
	    !unmarshal(&unmarshaler, STR("the kubeconfig"), &file_table, root, &file))
		return false;
	if (!config->current_context.text.len)
		config->current_context = file.current_context;
	ARRAY_EACH(context, &file.contexts)
		ARRAY_PUSH(config->arena, &config->context_names, context->name.text);
	return merge_entries(config, &config->clusters, "cluster", &file.clusters) &&
	       merge_entries(config, &config->users, "user", &file.users) &&
	       merge_entries(config, &config->contexts, "context", &file.contexts);
}

static bool add_file(struct kubeconfig *config, struct str path, bool required)
{
	struct str text;
	int error = fs_read_stream(config->arena, path, &text);

	if (!error)
		return kubeconfig_add(config, path, text);
	return (error == ENOENT && !required) ||
	       error_at(config->diag, NO_POS, "cannot read the kubeconfig %.*s: %s", STR_ARG(path),
			strerror(error));
}

bool kubeconfig_load(struct kubeconfig *config, struct str path)
{
	struct str list = str_from(getenv("KUBECONFIG")), home = str_from(getenv("HOME"));

	if (path.len)
		return add_file(config, path, true);
	if (!list.len)
		return add_file(config, path_join(config->arena, home, STR(".kube/config")), false);
	while (list.len) {
		str_cut(list, ':', &path, &list);
		if (path.len && !add_file(config, path, false))
			return false;
	}
	return true;
}

static const struct entry *find_entry(const struct kubeconfig *config, const struct map *entries,
				      const char *noun, struct located name)
{
	const struct entry *entry = map_get(entries, name.text);

	if (!entry)
		error_at(config->diag, name.pos, "the kubeconfig has no %s `%.*s`", noun,
			 STR_ARG(name.text));
	return entry;
}

static bool is_given(const struct kube_pem *pem)
{
	return pem->file.text.len || pem->data.text.len;
}

static bool check_one_source(struct diag *diag, const struct kube_pem *pem, const char *field)
{
	return !pem->file.text.len || !pem->data.text.len ||
	       error_at(diag, pem->file.pos, "%s and %s-data exclude each other", field, field);
}

static bool check_cluster(struct diag *diag, const struct entry *entry)
{
	const struct kube_cluster *cluster = &entry->cluster;

	if (!cluster->server.text.len)
		return error_at(diag, entry->name.pos, "cluster `%.*s` has no server",
				STR_ARG(entry->name.text));
	if (cluster->insecure && is_given(&cluster->authority))
		return error_at(
			diag, entry->name.pos,
			"insecure-skip-tls-verify and a certificate authority exclude each other");
	return check_one_source(diag, &cluster->authority, "certificate-authority");
}

static bool check_user(struct diag *diag, const struct entry *entry)
{
	const struct kube_user *user = &entry->user;

	if (user->token.text.len && (user->username.text.len || user->password.text.len))
		return error_at(diag, user->token.pos, "a token and a password exclude each other");
	if (is_given(&user->certificate) && !is_given(&user->key))
		return error_at(diag, entry->name.pos,
				"user `%.*s` has a client certificate but no client-key",
				STR_ARG(entry->name.text));
	return check_one_source(diag, &user->certificate, "client-certificate") &&
	       check_one_source(diag, &user->key, "client-key");
}

bool kubeconfig_choose(const struct kubeconfig *config, struct located context,
		       struct kube_choice *choice)
{
	const struct entry *chosen = find_entry(config, &config->contexts, "context", context);

	if (!chosen) {
		diag_suggest(config->diag, nearest_name(context.text, &config->context_names));
		return false;
	}

	const struct kube_context *names = &chosen->context;
	const struct entry *cluster =
		find_entry(config, &config->clusters, "cluster", names->cluster);

	/* kubectl takes an unknown user for an anonymous one. */
	const struct entry *user = map_get(&config->users, names->user.text);

	if (!cluster || !check_cluster(config->diag, cluster) ||
	    (user && !check_user(config->diag, user)))
		return false;
	*choice = (struct kube_choice){cluster->cluster};
	if (user)
		choice->user = user->user;
	else if (names->user.text.len)
		warning_at(config->diag, "unknown-user", names->user.pos,
			   "the kubeconfig has no user `%.*s`, so no credentials are sent",
			   STR_ARG(names->user.text));
	return true;
}

struct str kubeconfig_path(struct arena *arena, struct located path)
{
	struct str holder = path.pos.source ? path.pos.source->path : STR("");

	return path_from(arena, path_dir(arena, holder), path.text);
}
