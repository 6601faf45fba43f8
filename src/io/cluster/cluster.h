/* Requests to a Kubernetes API server, with the settings and credentials that kubectl would use. */
#ifndef KUSTC_IO_CLUSTER_CLUSTER_H
#define KUSTC_IO_CLUSTER_CLUSTER_H

#include "io/net/http.h"

/* Where Kubernetes mounts a pod's token and certificate authority. */
#define SERVICE_ACCOUNT_FOLDER "/var/run/secrets/kubernetes.io/serviceaccount"

struct cluster_options {
	struct str kubeconfig; /* "" for $KUBECONFIG or the default */
	struct str context; /* "" for the current one */
	struct str service_account; /* the folder to use in a pod, if no context is chosen */
	int64_t timeout_ms; /* 0 for none */
};

struct cluster {
	struct http_request request; /* its `url` is the server's, without a final slash */
	struct str secret; /* the credential in the request's headers, if any */
};

/* Reads the configuration and runs its credential plugin. The result lives in `arena`. */
bool cluster_open(struct arena *arena, struct diag *diag, const struct cluster_options *options,
		  struct cluster *cluster);

/*
 * Gets `path`, and tries again if a busy server says when. A status other than 2xx is reported as
 * an error. `body` is followed by a NUL.
 */
bool cluster_get(struct arena *arena, struct diag *diag, const struct cluster *cluster,
		 const char *path, const char *media_type, struct str *body);

/* The two halves of cluster_get. A reply of any status is a success of the first. */
bool cluster_request(struct arena *arena, struct diag *diag, const struct cluster *cluster,
		     const char *path, const char *media_type, struct http_response *response);

/* Reports a status other than 2xx, and returns false. `permission` is what a 403 asks for. */
bool cluster_report_status(struct diag *diag, const struct cluster *cluster, const char *path,
			   const char *permission, const struct http_response *response);

#endif
