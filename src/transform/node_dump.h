/*
 * What kustomize hashes for a kind other than ConfigMap and Secret: the JSON of go-yaml's nodes,
 * with their lines, columns, styles and tags. Upstream: Hash in api/hasher/hasher.go.
 */
#ifndef KUSTC_TRANSFORM_NODE_DUMP_H
#define KUSTC_TRANSFORM_NODE_DUMP_H

#include "resource/resource.h"
#include "util/buf.h"

/*
 * Appends that JSON. Our tree does not record how each step reshapes upstream's nodes, so this
 * gives false, and no error, unless the resource is as a generator plugin printed it, apart from
 * its name, namespace and labels.
 */
bool node_dump(struct step *step, const struct resource *resource, struct buf *json);

#endif
