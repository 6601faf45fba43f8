/* Upstream: pkg/kuberc in kubectl, and plugin/pkg/client/auth/exec in client-go. */
#include "io/cluster/kuberc.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/os/subprocess.h"
#include "io/fs/fs.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

#define API_GROUP "kubectl.config.k8s.io/"

struct allowed_plugin {
	struct pos pos;
	struct located command, name; /* `name` is the older spelling */
};

struct policy {
	struct located type;
	ARRAY_OF(struct allowed_plugin) allowlist;
};

static const struct member allowed_members[] = {
	{STRING_MEMBER("command", struct allowed_plugin, command)},
	{STRING_MEMBER("name", struct allowed_plugin, name)},
};
static const struct field_table allowed_table = {
	STRUCT_TABLE_WITH_POS(struct allowed_plugin, allowed_members)};

static const struct member policy_members[] = {
	{STRING_MEMBER("credentialPluginPolicy", struct policy, type)},
	{LIST_MEMBER("credentialPluginAllowlist", struct policy, allowlist, allowed_table)},
};
static const struct field_table policy_table = {STRUCT_TABLE(struct policy, policy_members)};

/* The file may hold a document for each version of kubectl, and the first that is known counts. */
static bool decode_policy(struct arena *arena, struct diag *diag, const struct source *source,
			  struct policy *policy)
{
	struct unmarshaler unmarshaler = {arena, diag, .ignores_unknown_fields = true};
	struct yaml_documents documents;

	if (!yaml_read_resources(arena, diag, NULL, source, &documents))
		return false;
	ARRAY_EACH(root, &documents.roots) {
		struct str version = node_value(node_get(*root, STR("apiVersion")));

		if (str_is(node_value(node_get(*root, STR("kind"))), "Preference") &&
		    (str_is(version, API_GROUP "v1beta1") || str_is(version, API_GROUP "v1alpha1")))
			return unmarshal(&unmarshaler, STR("the kuberc"), &policy_table, *root,
					 policy);
	}
	return !documents.roots.count ||
	       error_at(diag, node_pos(documents.roots.items[0]),
			"the kuberc holds no Preference of " API_GROUP "v1beta1");
}

/* A broken file is an error even at the default path, where kubectl would run the plugin. */
static bool read_policy(struct arena *arena, struct diag *diag, struct policy *policy)
{
	struct str named = str_from(getenv("KUBERC")), text;
	struct str path =
		str_or(named, path_join(arena, str_from(getenv("HOME")), STR(".kube/kuberc")));

	if (str_is(named, "off") ||
	    str_eq_ignoring_case(str_from(getenv("KUBECTL_KUBERC")), STR("false")))
		return true;

	int error = fs_read_stream(arena, path, &text);

	if (!error)
		return decode_policy(arena, diag, source_new(arena, path, text), policy);
	if (named.len)
		return error_at(diag, NO_POS, "cannot read the kuberc %s: %s", path.ptr,
				strerror(error));
	if (error != ENOENT)
		warning_at(diag, "unreadable-kuberc", NO_POS, "the kuberc %s is ignored: %s",
			   path.ptr, strerror(error));
	return true;
}

static bool check_policy(struct diag *diag, const struct policy *policy)
{
	struct located type = policy->type;
	bool wants_list = str_is(type.text, "Allowlist");

	if (type.text.len && !wants_list && !str_is(type.text, "AllowAll") &&
	    !str_is(type.text, "DenyAll"))
		return error_at(diag, type.pos,
				"credentialPluginPolicy must be AllowAll, DenyAll or Allowlist");
	if (wants_list && !policy->allowlist.count)
		return error_at(diag, type.pos, "credentialPluginAllowlist has no entries");
	ARRAY_EACH(entry, &policy->allowlist) {
		if (!wants_list)
			return error_at(diag, entry->pos,
					"this list needs `credentialPluginPolicy: Allowlist`");
		if (!entry->command.text.len && !entry->name.text.len)
			return error_at(diag, entry->pos, "the entry has no command");
	}
	return true;
}

/* Links are not followed, as in kubectl. Returns "" for a name that is not in $PATH. */
static struct str absolute_program(struct arena *arena, struct str program)
{
	struct str found = str_from(subprocess_find_program(arena, program));
	char folder[PATH_MAX];

	if (!found.len || path_is_absolute(found))
		return found;
	return getcwd(folder, sizeof(folder)) ? path_join(arena, str_from(folder), found) : STR("");
}

/* An entry that is a relative path matches nothing, or the working folder would decide. */
static bool entry_allows(struct arena *arena, struct str entry, struct str program, struct str path)
{
	if (!entry.len)
		return true;
	if (!str_has_char(entry, '/') && str_eq(entry, program))
		return true;
	return path.len && str_eq(str_from(subprocess_find_program(arena, entry)), path);
}

static bool is_listed(struct arena *arena, const struct policy *policy, struct str program)
{
	struct str path = absolute_program(arena, program);

	ARRAY_EACH(entry, &policy->allowlist)
		if (entry_allows(arena, entry->command.text, program, path) &&
		    entry_allows(arena, entry->name.text, program, path))
			return true;
	return false;
}

bool kuberc_allows_plugin(struct arena *arena, struct diag *diag, struct located program)
{
	struct policy policy = {0};

	if (!read_policy(arena, diag, &policy) || !check_policy(diag, &policy))
		return false;
	if (!policy.type.text.len || str_is(policy.type.text, "AllowAll") ||
	    is_listed(arena, &policy, program.text))
		return true;
	error_at(diag, program.pos, "the kuberc does not allow the credential plugin %.*s",
		 STR_ARG(program.text));
	return error_related(diag, policy.type.pos, "the policy is set here");
}
