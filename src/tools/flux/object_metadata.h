/* The root steps that add Flux's labels and annotations. They touch only the top `metadata`. */
#ifndef KUSTC_TOOLS_FLUX_OBJECT_METADATA_H
#define KUSTC_TOOLS_FLUX_OBJECT_METADATA_H

#include "kube/resource/set.h"

/*
 * Each adds the name and namespace of a `struct flux_kustomization` as labels. If a resource has a
 * label that is no string, the CLI makes it one, and the controller drops all its labels.
 */
bool flux_label_as_cli(const void *object, struct step *step, struct resource_set *set);
bool flux_label_as_controller(const void *object, struct step *step, struct resource_set *set);

/* Takes a `struct flux_common_metadata`. */
bool flux_add_common_metadata(const void *common, struct step *step, struct resource_set *set);

#endif
