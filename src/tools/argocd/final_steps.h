/*
 * What Argo CD does to the output of an Application's sources before it applies it. Each function
 * is a root's step, whose context is the `struct argocd_application`. They run in this order.
 */
#ifndef KUSTC_TOOLS_ARGOCD_FINAL_STEPS_H
#define KUSTC_TOOLS_ARGOCD_FINAL_STEPS_H

#include "tools/argocd/application.h"

/* Replaces each object that has a list of `items` with those items. */
bool argocd_unpack_lists(const void *context, struct step *step, struct resource_set *set);

/* Fills in the destination's namespace, and removes that of a cluster-scoped resource. */
bool argocd_set_namespaces(const void *context, struct step *step, struct resource_set *set);

/* Keeps the last of the resources that share a group, kind, namespace and name. */
bool argocd_drop_repeats(const void *context, struct step *step, struct resource_set *set);

/* Adds the annotation or label by which Argo CD knows its resources. */
bool argocd_mark_resources(const void *context, struct step *step, struct resource_set *set);

#endif
