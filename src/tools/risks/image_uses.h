/* The images and the versions of charts that a resource names. */
#ifndef KUSTC_TOOLS_RISKS_IMAGE_USES_H
#define KUSTC_TOOLS_RISKS_IMAGE_USES_H

#include "kube/resource/resource.h"

struct image_use {
	struct str image; /* as one reference, even if it is written in parts */
	struct str container; /* or the key that it stands under; may be "" */
	struct str place; /* its path, with the items of lists by their names */
	bool is_secret;
};

struct image_uses {
	ARRAY_MEMBERS(struct image_use);
};

/* `resource` may be NULL. The result lives in `arena`, and borrows from the resource. */
struct image_uses find_image_uses(struct arena *arena, const struct resource *resource);

#endif
