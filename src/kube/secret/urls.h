/* Credentials in URLs: the user info, and values in the query. */
#ifndef KUSTC_KUBE_SECRET_URLS_H
#define KUSTC_KUBE_SECRET_URLS_H

#include "kube/secret/ranges.h"

/*
 * Adds the credentials of the URLs anywhere in `text`. In a query these are the values that look
 * like one by name or content; `when_in_doubt`, all but those known to be harmless, such as `ref`.
 */
void urls_find_credentials(struct text_ranges *ranges, struct str text, bool when_in_doubt);

/*
 * Returns a copy of `url` for messages, with `***` for its credentials. The whole text is taken for
 * one URL, which may hold spaces and may lack a scheme.
 */
struct str url_without_credentials(struct arena *arena, struct str url);

#endif
