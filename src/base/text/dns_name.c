#include "base/text/dns_name.h"

#include "base/core/ascii.h"

/* Letters and digits, with the characters of `joiners` allowed anywhere but at the ends. */
static bool is_joined_word(struct str text, struct str joiners, bool allows_capitals)
{
	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];
		bool is_inside = i > 0 && i + 1 < text.len;

		if (ascii_is_alphanumeric(c) ? !allows_capitals && ascii_lower(c) != c
					     : !is_inside || !str_has_char(joiners, c))
			return false;
	}
	return text.len > 0;
}

bool is_dns_label(struct str text)
{
	return text.len <= LONGEST_DNS_LABEL && is_joined_word(text, STR("-"), false);
}

bool is_dns1035_label(struct str text)
{
	return is_dns_label(text) && ascii_is_letter(text.ptr[0]);
}

bool is_dns_subdomain(struct str text)
{
	struct str label;

	if (text.len > LONGEST_DNS_SUBDOMAIN)
		return false;
	while (str_cut(text, '.', &label, &text))
		if (!is_joined_word(label, STR("-"), false))
			return false;
	return is_joined_word(label, STR("-"), false);
}

bool is_label_value(struct str text)
{
	return !text.len ||
	       (text.len <= LONGEST_DNS_LABEL && is_joined_word(text, STR("-_."), true));
}

bool is_qualified_name(struct str text)
{
	struct str prefix, name;

	if (!str_cut(text, '/', &prefix, &name))
		return text.len && is_label_value(text);
	return is_dns_subdomain(prefix) && name.len && is_label_value(name);
}
