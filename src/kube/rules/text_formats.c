#include "kube/rules/text_formats.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/text/dns_name.h"
#include "base/text/ip.h"

bool find_text_fault(struct arena *arena, const struct text_format *format, struct str text,
		     struct text_fault *fault)
{
	if (format->max_length && text.len > format->max_length) {
		fault->message =
			str_format(arena, "is longer than %zu characters", format->max_length).ptr;
		fault->hint = "shorten it";
		return true;
	}
	if (!format->matches || format->matches(text))
		return false;
	fault->message = str_format(arena, "is not %s", format->name).ptr;
	fault->hint = format->advice;
	return true;
}

bool is_alphanumeric_or(struct str text, const char *others)
{
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_alphanumeric(text.ptr[i]) &&
		    !str_has_char(str_from(others), text.ptr[i]))
			return false;
	return true;
}

bool is_lower_case(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (text.ptr[i] != ascii_lower(text.ptr[i]))
			return false;
	return true;
}

bool has_path_element(struct str path, const char *element)
{
	for (struct str part; path.len;) {
		str_cut(path, '/', &part, &path);
		if (str_is(part, element))
			return true;
	}
	return false;
}

const struct text_format dns_label = {
	"a DNS label",
	"use lower-case letters, digits and `-`, with a letter or digit at each end",
	is_dns_label,
	LONGEST_DNS_LABEL,
};

const struct text_format dns_1035_label = {
	"a DNS label that starts with a letter",
	"use lower-case letters, digits and `-`; start with a letter and do not end with `-`",
	is_dns1035_label,
	LONGEST_DNS_LABEL,
};

const struct text_format dns_subdomain = {
	"a DNS name",
	"use lower-case letters, digits, `-` and `.`, with a letter or digit at each end",
	is_dns_subdomain,
	LONGEST_DNS_SUBDOMAIN,
};

static bool is_path_segment(struct str text)
{
	return !str_is(text, ".") && !str_is(text, "..") && !str_has_char(text, '/') &&
	       !str_has_char(text, '%');
}

const struct text_format path_segment = {
	"a name that can stand in a URL",
	"leave out `/` and `%`, and do not use `.` or `..` as the name",
	is_path_segment,
};

#define QUALIFIED_NAME_ADVICE                                                                    \
	"use up to 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end; a " \
	"DNS name and one `/` may come first, as in `example.com/name`"

const struct text_format qualified_name = {
	"a qualified name",
	QUALIFIED_NAME_ADVICE,
	is_qualified_name,
};

static bool matches_in_lower_case(struct str text, bool (*matches)(struct str text))
{
	char lower[LONGEST_DNS_SUBDOMAIN + 1 + LONGEST_DNS_LABEL];

	if (text.len > sizeof(lower))
		return false;
	for (size_t i = 0; i < text.len; i++)
		lower[i] = ascii_lower(text.ptr[i]);
	return matches((struct str){lower, text.len});
}

static bool is_any_case_qualified_name(struct str text)
{
	return is_qualified_name(text) || matches_in_lower_case(text, is_qualified_name);
}

const struct text_format any_case_qualified_name = {
	"a qualified name",
	QUALIFIED_NAME_ADVICE,
	is_any_case_qualified_name,
};

const struct text_format label_value = {
	"a valid label value",
	"use letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
	is_label_value,
	LONGEST_DNS_LABEL,
};

static bool is_domain_prefixed_path(struct str text)
{
	struct str domain, path;

	return str_cut(text, '/', &domain, &path) && is_dns_subdomain(domain) && path.len &&
	       is_alphanumeric_or(path, "/-._~%!$&'()*+,;=:");
}

const struct text_format domain_prefixed_path = {
	"a domain followed by a path",
	"write it as `example.com/name`",
	is_domain_prefixed_path,
};

static bool is_config_key(struct str text)
{
	return text.len && is_alphanumeric_or(text, "-_.") && !str_is(text, ".") &&
	       !str_starts_with(text, STR(".."));
}

const struct text_format config_key = {
	"a valid key of a ConfigMap or Secret",
	"use letters, digits, `-`, `_` and `.`, and do not start with `..`",
	is_config_key,
	LONGEST_DNS_SUBDOMAIN,
};

static bool is_port_name(struct str text)
{
	bool has_letter = false;

	for (size_t i = 0; i < text.len; i++)
		has_letter |= ascii_is_letter(text.ptr[i]);
	return has_letter && is_dns_label(text) && !str_contains(text, STR("--"));
}

const struct text_format port_name = {
	"the name of a port",
	"use lower-case letters, digits and single `-` between them, with at least one letter; "
	"write a port's number without quotes",
	is_port_name,
	15,
};

static bool is_api_version(struct str text)
{
	return str_find_char(text, '/') == str_find_last_char(text, '/') &&
	       !str_ends_with(text, STR("/"));
}

const struct text_format group_version = {
	"an API version",
	"write it as `v1` or `GROUP/VERSION`",
	is_api_version,
};

static bool is_kind_name(struct str text)
{
	return matches_in_lower_case(text, is_dns1035_label);
}

const struct text_format kind_name = {
	"the name of a kind",
	"use letters and digits, and start with a letter",
	is_kind_name,
	LONGEST_DNS_LABEL,
};

static bool is_csi_driver_name(struct str text)
{
	return matches_in_lower_case(text, is_dns_subdomain);
}

const struct text_format csi_driver_name = {
	"the name of a driver",
	"use letters, digits, `-` and `.`, with a letter or digit at each end",
	is_csi_driver_name,
	LONGEST_DNS_LABEL,
};

static bool is_ip_address(struct str text)
{
	struct ip ip;

	return ip_parse(text, IP_LENIENT, &ip);
}

const struct text_format ip_address = {
	"an IP address",
	"write it as `192.0.2.1` or `2001:db8::1`",
	is_ip_address,
};

static bool is_routable_ip_address(struct str text)
{
	static const struct str local_ranges[] = {
		STR_INIT("0.0.0.0/32"),	  STR_INIT("127.0.0.0/8"), STR_INIT("169.254.0.0/16"),
		STR_INIT("224.0.0.0/24"), STR_INIT("::/127"),	   STR_INIT("fe80::/10"),
		STR_INIT("ff02::/16"),
	};
	struct cidr range;
	struct ip ip;

	if (!ip_parse(text, IP_LENIENT, &ip))
		return false;
	for (size_t i = 0; i < COUNT_OF(local_ranges); i++)
		if (cidr_parse(local_ranges[i], IP_STRICT, &range) && cidr_contains(&range, &ip))
			return false;
	return true;
}

const struct text_format routable_ip_address = {
	"an IP address that other hosts can reach",
	"use an address such as `192.0.2.1` that is not unspecified, loopback or link-local",
	is_routable_ip_address,
};

static bool is_cidr_range(struct str text)
{
	struct cidr range;

	return cidr_parse(text, IP_LENIENT, &range);
}

const struct text_format cidr_range = {
	"a range of IP addresses",
	"write it as `192.0.2.0/24`, or as `192.0.2.1/32` for one address",
	is_cidr_range,
};

static bool is_absolute_path(struct str text)
{
	return str_starts_with(text, STR("/"));
}

const struct text_format absolute_path = {
	"an absolute path",
	"start it with `/`",
	is_absolute_path,
};

static bool lacks_parent(struct str path)
{
	return !has_path_element(path, "..");
}

const struct text_format path_without_parent = {
	"a path without `..`",
	"write the path that it leads to",
	lacks_parent,
};

static bool is_descending_path(struct str path)
{
	return !str_starts_with(path, STR("/")) && lacks_parent(path);
}

const struct text_format descending_path = {
	"a path inside the volume",
	"use a relative path without `..`",
	is_descending_path,
};

/* The kubelet keeps its own files in such a volume, under names that start with two dots. */
static bool is_volume_file_path(struct str path)
{
	return is_descending_path(path) && !str_starts_with(path, STR(".."));
}

const struct text_format volume_file_path = {
	"a path inside the volume",
	"use a relative path that has no `..` as a part or at its start",
	is_volume_file_path,
};
