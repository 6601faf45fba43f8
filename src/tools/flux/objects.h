/*
 * The root steps in which Flux reads the built resources back as Kubernetes objects. One with a
 * list of `items` gives way to those, and what is no object is dropped. They take no context.
 * Upstream: ReadObjects in ssa/utils/object.go of fluxcd/pkg.
 */
#ifndef KUSTC_TOOLS_FLUX_OBJECTS_H
#define KUSTC_TOOLS_FLUX_OBJECTS_H

#include "kube/resource/set.h"

bool flux_keep_objects_as_cli(const void *context, struct step *step, struct resource_set *set);

/* The controller refuses a resource without an apiVersion, and reports what it drops. */
bool flux_keep_objects_as_controller(const void *context, struct step *step,
				     struct resource_set *set);

/* The type that a node is printed with; TAG_NONE for a collection. An absent node is null. */
enum node_tag printed_tag(struct arena *arena, const struct node *node);

#endif
