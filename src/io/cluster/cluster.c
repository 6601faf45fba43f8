#include "io/cluster/cluster.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/core/path.h"
#include "base/text/base64.h"
#include "io/cluster/credential_plugin.h"
#include "io/fs/fs.h"
#include "io/net/url.h"

/* The state for turning the chosen entries of a kubeconfig into the request of `cluster`. */
struct setup {
	struct arena *arena;
	struct diag *diag;
	const struct kube_choice *choice;
	struct cluster *cluster;
};

static bool read_named_file(const struct setup *setup, const char *field, struct located path,
			    struct str *text)
{
	struct str resolved = kubeconfig_path(setup->arena, path);
	int error = fs_read_stream(setup->arena, resolved, text);

	/* A value that was meant for the `-data` field may be a key, so it is not shown. */
	if (error && (str_contains(path.text, STR("-----BEGIN")) || path.text.len > NAME_MAX))
		resolved = STR("file");
	return !error || error_at(setup->diag, path.pos, "cannot read the %s %.*s: %s", field,
				  STR_ARG(resolved), strerror(error));
}

static bool read_pem(const struct setup *setup, const char *field, const struct kube_pem *pem,
		     struct str *text)
{
	if (pem->file.text.len)
		return read_named_file(setup, field, pem->file, text) &&
		       (text->len ||
			error_at(setup->diag, pem->file.pos, "the %s is empty", field));
	return base64_decode(setup->arena, pem->data.text, text) ||
	       error_at(setup->diag, pem->data.pos, "%s-data is not valid base64", field);
}

static bool add_header(const struct setup *setup, const char *start, struct located value)
{
	if (!value.text.len)
		return true;
	for (size_t i = 0; i < value.text.len; i++)
		if ((unsigned char)value.text.ptr[i] < ' ')
			return error_at(
				setup->diag, value.pos,
				"a token or name cannot hold a line break or control character");
	ARRAY_PUSH(setup->arena, &setup->cluster->request.headers,
		   str_concat(setup->arena, str_from(start), value.text));
	return true;
}

static bool authorize(const struct setup *setup, const char *scheme, struct located secret)
{
	setup->cluster->secret = secret.text;
	return add_header(setup, str_format(setup->arena, "Authorization: %s ", scheme).ptr,
			  secret);
}

/* `tokenFile` is likely to be newer, so `token` is used only if the file cannot be read. */
static bool use_token(const struct setup *setup, const struct kube_user *user)
{
	struct diag tentative = diag_tentative(setup->diag);
	struct setup attempt = {setup->arena, user->token.text.len ? &tentative : setup->diag};
	struct located token = user->token;
	struct str text;

	if (user->token_file.text.len &&
	    read_named_file(&attempt, "tokenFile", user->token_file, &text))
		token = (struct located){str_trim(text), user->token_file.pos};
	else if (!token.text.len)
		return false;
	return authorize(setup, "Bearer", token);
}

static bool use_password(const struct setup *setup, const struct kube_user *user)
{
	struct str pair = str_format(setup->arena, "%.*s:%.*s", STR_ARG(user->username.text),
				     STR_ARG(user->password.text));

	return authorize(setup, "Basic", (struct located){base64_encode(setup->arena, pair)});
}

static bool use_provider(const struct setup *setup, const struct kube_provider *provider)
{
	struct located token = node_located(node_get(provider->config, STR("id-token")));

	if (str_is(provider->name.text, "oidc") && token.text.len)
		return authorize(setup, "Bearer", token);
	error_at(setup->diag, provider->name.pos, "the auth-provider `%.*s` is not supported",
		 STR_ARG(provider->name.text));
	return error_hint(setup->diag, "use an exec credential plugin, or oidc with an id-token");
}

static bool use_plugin(const struct setup *setup)
{
	struct http_tls *tls = &setup->cluster->request.tls;
	struct credentials given;

	if (!credential_plugin_run(setup->arena, setup->diag, setup->choice, tls->authority,
				   &given))
		return false;
	tls->certificate = given.certificate;
	tls->key = given.key;
	return authorize(setup, "Bearer",
			 (struct located){given.token, setup->choice->user.exec->pos});
}

/* A credential plugin runs only if the user has no other credentials, as in client-go. */
static bool set_credentials(const struct setup *setup)
{
	const struct kube_user *user = &setup->choice->user;
	struct http_tls *tls = &setup->cluster->request.tls;

	if (!read_pem(setup, "client-certificate", &user->certificate, &tls->certificate) ||
	    (tls->certificate.len && !read_pem(setup, "client-key", &user->key, &tls->key)))
		return false;
	if (user->token.text.len || user->token_file.text.len)
		return use_token(setup, user);
	if (user->username.text.len)
		return use_password(setup, user);
	if (user->provider.name.text.len)
		return use_provider(setup, &user->provider);
	return !user->exec || tls->certificate.len || use_plugin(setup);
}

static bool set_impersonation(const struct setup *setup)
{
	const struct kube_user *user = &setup->choice->user;

	ARRAY_EACH(group, &user->as_groups)
		if (!add_header(setup, "Impersonate-Group: ", *group))
			return false;
	return add_header(setup, "Impersonate-User: ", user->as_user) &&
	       add_header(setup, "Impersonate-Uid: ", user->as_uid);
}

static struct str server_url(struct arena *arena, struct str server)
{
	struct str query;

	str_cut(server, '?', &server, &query);
	str_strip_suffix(&server, STR("/"));
	return url_split(server).scheme.len ? server : str_concat(arena, STR("http://"), server);
}

/* Puts an IPv6 address in brackets. */
static struct str as_url_host(struct arena *arena, struct str host)
{
	if (!str_has_char(host, ':') || host.ptr[0] == '[')
		return host;
	return str_format(arena, "[%.*s]", STR_ARG(host));
}

static bool set_up(const struct setup *setup)
{
	const struct kube_cluster *entry = &setup->choice->cluster;
	struct http_request *request = &setup->cluster->request;

	request->url = server_url(setup->arena, entry->server.text);
	request->proxy = entry->proxy_url.text;
	request->tls.server_name = as_url_host(setup->arena, entry->server_name.text);
	request->tls.insecure = entry->insecure;
	if (!set_impersonation(setup))
		return false;

	/* Like kubectl, send no credentials in the clear. */
	if (!url_is_https(request->url))
		return true;
	return read_pem(setup, "certificate-authority", &entry->authority,
			&request->tls.authority) &&
	       set_credentials(setup);
}

/* Chooses the pod's own cluster and service account. Returns false outside a pod. */
static bool choose_service_account(struct arena *arena, struct str folder,
				   struct kube_choice *choice)
{
	struct str host = as_url_host(arena, str_from(getenv("KUBERNETES_SERVICE_HOST")));
	struct str port = str_from(getenv("KUBERNETES_SERVICE_PORT"));
	struct str token_file = path_join(arena, folder, STR("token"));
	struct str authority = path_join(arena, folder, STR("ca.crt"));

	if (!host.len || !port.len || access(token_file.ptr, F_OK) != 0)
		return false;
	*choice = (struct kube_choice){0};
	choice->cluster.server.text = str_format(arena, "https://%s:%s", host.ptr, port.ptr);
	if (access(authority.ptr, F_OK) == 0)
		choice->cluster.authority.file.text = authority;
	choice->user.token_file.text = token_file;
	return true;
}

static bool choose(struct arena *arena, struct diag *diag, const struct cluster_options *options,
		   struct kube_choice *choice)
{
	struct kubeconfig config = {arena, diag};

	if (!kubeconfig_load(&config, options->kubeconfig))
		return false;
	if (options->context.len)
		return kubeconfig_choose(&config, (struct located){options->context}, choice);
	if (config.current_context.text.len)
		return kubeconfig_choose(&config, config.current_context, choice);
	if (choose_service_account(arena, options->service_account, choice))
		return true;
	if (config.context_names.count) {
		error_at(diag, NO_POS, "the kubeconfig has no current-context");
		return error_hint(diag, "pass --context with one of: %s",
				  str_join(arena, &config.context_names, STR(", ")).ptr);
	}
	error_at(diag, NO_POS, "no kubeconfig names a cluster, and this is not a pod");
	return error_hint(diag, "pass --kubeconfig, set KUBECONFIG, or create ~/.kube/config");
}

bool cluster_open(struct arena *arena, struct diag *diag, const struct cluster_options *options,
		  struct cluster *cluster)
{
	struct kube_choice choice;

	*cluster =
		(struct cluster){.request = {.timeout_ms = options->timeout_ms, .private = true}};
	return choose(arena, diag, options, &choice) &&
	       set_up(&(struct setup){arena, diag, &choice, cluster});
}
