/* The images and the versions of charts that a resource names. */
#ifndef KUSTC_TOOLS_RISKS_IMAGE_USES_H
#define KUSTC_TOOLS_RISKS_IMAGE_USES_H

#include "kube/resource/resource.h"

/* The scalars that make up a reference. Any may be NULL. */
struct image_parts {
	const struct node *registry, *name, *tag, *digest;
};

struct image_use {
	struct str image; /* as one reference, even if it is written in parts */
	struct image_parts parts;
	const struct node *container; /* its name, or the key that it stands under; may be NULL */
	struct str place; /* its path, with the items of lists by their names */
};

struct image_uses {
	ARRAY_MEMBERS(struct image_use);
};

/* `resource` may be NULL. The result lives in `arena`, and borrows from the resource. */
struct image_uses find_image_uses(struct arena *arena, const struct resource *resource);

bool image_use_is_secret(const struct image_use *use);

#endif
