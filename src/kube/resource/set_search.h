/*
 * Finds the few resources of a long set that a selector can match, by patterns and labels. Its
 * indexes are built only once scans have cost as much as they will, so a set with a handful of
 * patches pays nothing, and one with thousands is not scanned for each.
 */
#ifndef KUSTC_KUBE_RESOURCE_SET_SEARCH_H
#define KUSTC_KUBE_RESOURCE_SET_SEARCH_H

#include "kube/resource/match.h"

/* Returns, in order, all the resources that `matcher` can accept, and perhaps others. */
struct resource_list matcher_candidates(const struct matcher *matcher, struct resource_set *set);

#endif
