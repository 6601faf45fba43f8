/* kubeconfig files, found and merged as kubectl does it. Messages never quote their lines. */
#ifndef KUSTC_IO_CLUSTER_KUBECONFIG_H
#define KUSTC_IO_CLUSTER_KUBECONFIG_H

#include "base/core/map.h"
#include "base/diag/diag.h"
#include "yaml/tree/node.h"

/* PEM text, given by a path or inline in base64. */
struct kube_pem {
	struct located file, data;
};

struct kube_extension {
	struct located name;
	const struct node *value;
};

struct kube_cluster {
	struct located server, server_name, proxy_url;
	struct kube_pem authority;
	bool insecure;
	ARRAY_OF(struct kube_extension) extensions;
};

struct kube_variable {
	struct located name, value;
};

/* A program that prints credentials. */
struct kube_exec {
	struct pos pos;
	struct located api_version, command, install_hint, interactive_mode;
	struct located_list args;
	ARRAY_OF(struct kube_variable) env;
	bool wants_cluster_info;
};

struct kube_provider {
	struct located name;
	const struct node *config;
};

struct kube_user {
	struct located token, token_file, username, password;
	struct kube_pem certificate, key;
	const struct kube_exec *exec; /* or NULL */
	struct kube_provider provider;
	struct located as_user, as_uid;
	struct located_list as_groups;
};

/* Set `arena`, which owns everything, and `diag`; zero the rest. */
struct kubeconfig {
	struct arena *arena;
	struct diag *diag;
	struct located current_context;
	struct map clusters, users, contexts;
	struct str_list context_names;
};

/* Merges one file. The first file that defines a name, or sets the current context, wins. */
bool kubeconfig_add(struct kubeconfig *config, struct str path, struct str text);

/* Adds the file at `path`, or else those of $KUBECONFIG that exist, or else ~/.kube/config. */
bool kubeconfig_load(struct kubeconfig *config, struct str path);

struct kube_choice {
	struct kube_cluster cluster;
	struct kube_user user; /* zeroed if the context has none */
};

/* Finds the cluster and the user that a context names, and refuses settings that conflict. */
bool kubeconfig_choose(const struct kubeconfig *config, struct located context,
		       struct kube_choice *choice);

/* Resolves a path from a kubeconfig, which is relative to the file that holds it. */
struct str kubeconfig_path(struct arena *arena, struct located path);

#endif
