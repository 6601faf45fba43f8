/* The forms that Kubernetes requires of names and labels. Each includes its limit on length. */
#ifndef KUSTC_BASE_TEXT_DNS_NAME_H
#define KUSTC_BASE_TEXT_DNS_NAME_H

#include "base/core/str.h"

enum { LONGEST_DNS_LABEL = 63, LONGEST_DNS_SUBDOMAIN = 253 };

/* Lower-case letters, digits and `-`, with no `-` at either end (RFC 1123). */
bool is_dns_label(struct str text);

/* A DNS label that starts with a letter. */
bool is_dns1035_label(struct str text);

/* DNS labels of any length, joined by dots. */
bool is_dns_subdomain(struct str text);

/* Empty, or letters, digits, `-`, `_` and `.`, with a letter or a digit at each end. */
bool is_label_value(struct str text);

/* The key of a label: a label value that is not empty, after an optional subdomain and `/`. */
bool is_qualified_name(struct str text);

#endif
