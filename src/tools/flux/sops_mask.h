/* How the Flux CLI, which never decrypts, hides what SOPS has encrypted in a Secret. */
#ifndef KUSTC_TOOLS_FLUX_SOPS_MASK_H
#define KUSTC_TOOLS_FLUX_SOPS_MASK_H

#include "kube/resource/set.h"

/* A root step with no context. It rewrites the data of every Secret, encrypted or not. */
bool flux_mask_secrets(const void *context, struct step *step, struct resource_set *set);

#endif
