#include "kube/schema/string_format.h"

#include "base/core/ascii.h"
#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/text/dns_name.h"
#include "base/text/duration.h"
#include "base/text/ip.h"
#include "base/text/uri.h"
#include "yaml/tree/timestamp.h"

static bool fits_shape_char(char c, char shape)
{
	switch (shape) {
	case 'x':
		return ascii_hex_value(c) >= 0;
	case '9':
		return ascii_is_digit(c);
	case 'v':
		return str_has_char(STR("89ab"), ascii_lower(c));
	case '_':
		return c == '-' || c == ' ';
	default:
		return ascii_lower(c) == shape;
	}
}

/*
 * Takes text of a fixed shape off `*text`. In `shape`, `9` is a digit, `x` a hexadecimal digit, `v`
 * the variant of a UUID and `_` a dash or a space. A `?` makes the character before it optional.
 */
static bool take_shape(struct str *text, const char *shape)
{
	struct str rest = *text;

	for (; *shape; shape++) {
		bool fits = rest.len && fits_shape_char(rest.ptr[0], *shape);

		if (shape[1] == '?')
			shape++;
		else if (!fits)
			return false;
		rest = str_skip(rest, fits);
	}
	*text = rest;
	return true;
}

static bool has_shape(struct str text, const char *shape)
{
	return take_shape(&text, shape) && !text.len;
}

#define UUID_SHAPE(version, variant) "xxxxxxxx-?xxxx-?" version "xxx-?" variant "xxx-?xxxxxxxxxxxx"

static bool is_uuid(struct str text)
{
	return has_shape(text, UUID_SHAPE("x", "x"));
}

static bool is_uuid3(struct str text)
{
	return has_shape(text, UUID_SHAPE("3", "x"));
}

static bool is_uuid4(struct str text)
{
	return has_shape(text, UUID_SHAPE("4", "v"));
}

static bool is_uuid5(struct str text)
{
	return has_shape(text, UUID_SHAPE("5", "v"));
}

static bool is_object_id(struct str text)
{
	return has_shape(text, "xxxxxxxxxxxxxxxxxxxxxxxx");
}

static bool is_hex_color(struct str text)
{
	return has_shape(text, "#?xxx") || has_shape(text, "#?xxxxxx");
}

static bool is_ssn(struct str text)
{
	return has_shape(text, "999_99_9999");
}

static bool is_mac(struct str text)
{
	static const struct {
		const char *first, *next;
		size_t bytes;
	} spellings[] = {{"xx", ":xx", 1}, {"xx", "-xx", 1}, {"xxxx", ".xxxx", 2}};

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		struct str rest = text;
		size_t bytes = 0;

		while (take_shape(&rest, bytes ? spellings[i].next : spellings[i].first))
			bytes += spellings[i].bytes;
		if (!rest.len && (bytes == 6 || bytes == 8 || bytes == 20))
			return true;
	}
	return false;
}

static bool is_date(struct str text)
{
	struct timestamp time;

	return has_shape(text, "9999-99-99") && timestamp_parse(text, &time);
}

/* A server takes any character for the decimal point, and ignores what follows a second `T`. */
static bool is_date_time(struct str text)
{
	struct str rest = text;
	struct timestamp time;
	char whole_seconds[] = "2006-01-02T15:04:05Z";

	if (!take_shape(&rest, "9999-99-99t99:99:99"))
		return false;
	memcpy(whole_seconds, text.ptr, text.len - rest.len);
	if (!timestamp_parse(str_from(whole_seconds), &time))
		return false;
	if (take_shape(&rest, "+99:99") || take_shape(&rest, "-99:99"))
		return !rest.len || take_shape(&rest, "t");
	if (rest.len > 1 && ascii_is_digit(rest.ptr[1]))
		for (rest = str_skip(rest, 1); take_shape(&rest, "9");)
			continue;
	return (take_shape(&rest, "z") || take_shape(&rest, "+99:99") ||
		take_shape(&rest, "-99:99")) &&
	       (!rest.len || take_shape(&rest, "t"));
}

static bool is_duration(struct str text)
{
	int64_t nanos;

	return duration_parse_loosely(text, &nanos);
}

static bool is_ipv4(struct str text)
{
	struct ip ip;

	return ip_parse(text, IP_LENIENT, &ip) && str_has_char(text, '.');
}

static bool is_ipv6(struct str text)
{
	struct ip ip;

	return ip_parse(text, IP_LENIENT, &ip) && ip.size == IPV6_BYTES;
}

static bool is_cidr(struct str text)
{
	struct cidr cidr;

	return cidr_parse(text, IP_LENIENT, &cidr);
}

/* Unlike Go's decoder, this refuses an empty text and line breaks. */
static bool is_base64(struct str text)
{
	size_t padded_len = text.len;

	if (!str_strip_suffix(&text, STR("==")))
		str_strip_suffix(&text, STR("="));
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_alphanumeric(text.ptr[i]) && text.ptr[i] != '+' && text.ptr[i] != '/')
			return false;
	return padded_len && padded_len % 4 == 0;
}

/* Any letter or symbol of Unicode is allowed, so all that is not ASCII is let through. */
static bool is_host_char(char c)
{
	return ascii_is_alphanumeric(c) || (signed char)c < 0 || str_has_char(STR("$+<=>^`|~"), c);
}

static bool is_host_label(struct str label)
{
	for (size_t i = 0; i < label.len; i++)
		if (!is_host_char(label.ptr[i]) &&
		    (label.ptr[i] != '-' || !i || i + 1 == label.len))
			return false;
	return label.len && label.len <= LONGEST_DNS_LABEL;
}

/* A name without dots may have a dash only as its second character. */
static bool is_lone_host_label(struct str label)
{
	uint32_t first;

	if (!label.len || label.len > LONGEST_DNS_LABEL || !is_host_char(label.ptr[0]))
		return false;
	label = str_skip(label, utf8_decode_leniently(label, &first));
	str_strip_prefix(&label, STR("-"));
	return !label.len || (is_host_label(label) && !str_has_char(label, '-'));
}

static bool is_hostname(struct str text)
{
	enum { LONGEST_HOSTNAME = 255 };
	struct str label;

	if (!str_has_char(text, '.') || text.len > LONGEST_HOSTNAME)
		return is_lone_host_label(text);
	while (str_cut(text, '.', &label, &text))
		if (!is_host_label(label))
			return false;
	for (size_t i = 0; i < label.len; i++)
		if (!ascii_is_letter(label.ptr[i]) && (signed char)label.ptr[i] >= 0)
			return false;
	return label.len >= 2 && label.len <= LONGEST_DNS_LABEL;
}

static bool is_dot_atom(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (str_has_char(STR(" @,;]\\"), text.ptr[i]))
			return false;
	return text.len && text.ptr[0] != '.' && !str_ends_with(text, STR(".")) &&
	       !str_contains(text, STR(".."));
}

/* An address with a display name, quotes, a comment or a group only has to hold an `@`. */
static bool is_email(struct str text)
{
	struct str local, domain;

	if (!str_cut(str_trim(text), '@', &local, &domain))
		return false;
	for (size_t i = 0; i < text.len; i++)
		if (str_has_char(STR("<\"(:["), text.ptr[i]))
			return true;
	return is_dot_atom(local) && is_dot_atom(str_trim_start(domain));
}

static const struct string_format formats[] = {
	{"bsonobjectid", is_object_id, "24 hexadecimal digits"},
	{"byte", is_base64, "in base64, on one line and not empty"},
	{"cidr", is_cidr, "a range of IP addresses, such as 10.0.0.0/8"},
	{"date", is_date, "a date, such as 2025-01-31"},
	{"datetime", is_date_time, "a date and time, such as 2025-01-31T12:00:00Z"},
	{"duration", is_duration, "a duration, such as 90s or 1h30m"},
	{"email", is_email, "an email address"},
	{"hexcolor", is_hex_color, "a color, such as #ff8800"},
	{"hostname", is_hostname, "a host name, such as www.example.com"},
	{"ipv4", is_ipv4, "an IPv4 address"},
	{"ipv6", is_ipv6, "an IPv6 address"},
	{"mac", is_mac, "a MAC address"},
	{"ssn", is_ssn, "a social security number"},
	{"uri", uri_is_valid, "a URL with a scheme, or a path that starts with /"},
	{"uuid", is_uuid, "a UUID"},
	{"uuid3", is_uuid3, "a UUID of version 3"},
	{"uuid4", is_uuid4, "a UUID of version 4"},
	{"uuid5", is_uuid5, "a UUID of version 5"},
};

static bool is_name_with_dashes(struct str name, const char *plain)
{
	for (size_t i = 0; i < name.len; i++)
		if (name.ptr[i] != '-' && (!*plain || name.ptr[i] != *plain++))
			return false;
	return !*plain;
}

const struct string_format *string_format_find(struct str name)
{
	for (size_t i = 0; name.len && i < COUNT_OF(formats); i++)
		if (is_name_with_dashes(name, formats[i].name))
			return &formats[i];
	return NULL;
}
