/* The `exec` credential plugins of a kubeconfig (client.authentication.k8s.io). */
#ifndef KUSTC_IO_CLUSTER_CREDENTIAL_PLUGIN_H
#define KUSTC_IO_CLUSTER_CREDENTIAL_PLUGIN_H

#include "io/cluster/kubeconfig.h"

/* A token, a certificate with its key (both PEM), or all three. */
struct credentials {
	struct str token, certificate, key;
};

/*
 * Runs the plugin of `choice`, if the kuberc allows it. It shares kustc's stderr. `authority` is
 * the cluster's certificate authority, as PEM. No message shows what the plugin printed on stdout.
 */
bool credential_plugin_run(struct arena *arena, struct diag *diag, const struct kube_choice *choice,
			   struct str authority, struct credentials *credentials);

#endif
