/* A selector says which resources a patch or a replacement applies to. */
#ifndef KUSTC_KUBE_RESOURCE_SELECTOR_H
#define KUSTC_KUBE_RESOURCE_SELECTOR_H

#include "base/diag/source.h"

/* An empty part matches anything. The first five are patterns for the whole value. */
struct selector {
	struct pos pos;
	struct located group, version, kind, name, namespace;
	struct located label_selector, annotation_selector;
};

#endif
