/* The objects in one file of a directory source, read as Argo CD reads them. */
#ifndef KUSTC_TOOLS_ARGOCD_MANIFEST_FILE_H
#define KUSTC_TOOLS_ARGOCD_MANIFEST_FILE_H

#include "kube/resource/set.h"

/*
 * A root's step, whose context is the file's `struct source`, in UTF-8. It appends the objects with
 * Lists left whole, and passes over a YAML file that is evidently no manifest.
 */
bool manifest_file_read(const void *context, struct step *step, struct resource_set *set);

/* Appends an object, whose id may be in the set already. Fails if it has no kind. */
bool manifest_append(struct step *step, struct resource_set *set, struct node *root);

#endif
