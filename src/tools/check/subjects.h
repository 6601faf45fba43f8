/* Saying which root, resource and field a finding is about, so that revisions can be compared. */
#ifndef KUSTC_TOOLS_CHECK_SUBJECTS_H
#define KUSTC_TOOLS_CHECK_SUBJECTS_H

#include "kube/resource/resource.h"

/*
 * Gives a `subject` to each diagnostic after `earlier` (all, if it is NULL) that has none. The
 * resources that they are about must still live. `root` is borrowed. A finding about a resource
 * from a remote or a program also gets the entry that brings it in, as its `chain`.
 */
void subjects_name(struct diag *diag, const struct diagnostic *earlier, struct str root);

/* The `origin` of a subject. */
struct str subject_origin(struct arena *arena, const struct resource *resource);

#endif
