/* The parts of a container image reference. Upstream: Split in api/internal/image/image.go. */
#ifndef KUSTC_KUBE_RESOURCE_IMAGE_H
#define KUSTC_KUBE_RESOURCE_IMAGE_H

#include "base/core/str.h"

/* The parts borrow from the text. */
struct image {
	struct str name, tag, digest;
};

static inline struct image image_split(struct str text)
{
	/* A colon before the first slash belongs to the registry's port. */
	size_t slash = str_find_char(text, '/');
	size_t start = slash == STR_NOT_FOUND ? 0 : slash;
	struct image image;

	str_cut(str_skip(text, start), '@', &image.name, &image.digest);
	str_cut(image.name, ':', &image.name, &image.tag);
	image.name = str_slice(text, 0, start + image.name.len);
	return image;
}

#endif
