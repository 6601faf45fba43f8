/* The forms of text that several API groups ask for. A form of one group is in that group's file.
 */
#ifndef KUSTC_KUBE_RULES_TEXT_FORMATS_H
#define KUSTC_KUBE_RULES_TEXT_FORMATS_H

#include "base/core/str.h"

struct text_format {
	const char *name; /* completes "is not ..." */
	const char *advice;
	bool (*matches)(struct str text); /* NULL if only the length counts */
	size_t max_length; /* in bytes; 0 if there is no limit */
};

struct text_fault {
	const char *message; /* follows the name of the field */
	const char *hint;
};

/* Returns false if `text` has the format. */
bool find_text_fault(struct arena *arena, const struct text_format *format, struct str text,
		     struct text_fault *fault);

/* Names. */
extern const struct text_format dns_label, dns_1035_label, dns_subdomain;
extern const struct text_format qualified_name, any_case_qualified_name, label_value;
extern const struct text_format path_segment, domain_prefixed_path, config_key;
extern const struct text_format port_name, group_version, kind_name, csi_driver_name;

/* Addresses. */
extern const struct text_format ip_address, routable_ip_address, cidr_range;

/* Paths. */
extern const struct text_format absolute_path, descending_path, path_without_parent,
	volume_file_path;

/* Whether each byte is an ASCII letter, a digit or one of `others`. */
bool is_alphanumeric_or(struct str text, const char *others);

bool is_lower_case(struct str text);

/* Whether `element` is one of the parts between the slashes of `path`. */
bool has_path_element(struct str path, const char *element);

#endif
