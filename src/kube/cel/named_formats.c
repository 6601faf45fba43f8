/* The `format` library, as in `format.dns1123Label().validate(self)`. */
#include "base/core/memory.h"
#include "base/text/dns_name.h"
#include "kube/cel/functions.h"
#include "kube/schema/string_format.h"

static const struct named_format {
	const char *name;
	bool (*accepts)(struct str text); /* NULL for the schema format of the same name */
	bool is_prefix; /* it may end in a dash, as a `generateName` does */
} formats[] = {
	{"dns1123Label", is_dns_label},
	{"dns1123Subdomain", is_dns_subdomain},
	{"dns1035Label", is_dns1035_label},
	{"dns1123LabelPrefix", is_dns_label, true},
	{"dns1123SubdomainPrefix", is_dns_subdomain, true},
	{"dns1035LabelPrefix", is_dns1035_label, true},
	{"qualifiedName", is_qualified_name},
	{"labelValue", is_label_value},
	{"uri"},
	{"uuid"},
	{"byte"},
	{"date"},
	{"datetime"},
};

static const struct named_format *find_format(struct str name)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (str_is(name, formats[i].name))
			return &formats[i];
	return NULL;
}

static struct cel_value named(const struct cel_call *call)
{
	struct cel_value format = {CEL_FORMAT, .text = call->args[0].text};

	return find_format(format.text) ? cel_some(call->run, format) : cel_none();
}

static struct cel_value constant(const struct cel_call *call)
{
	return (struct cel_value){CEL_FORMAT, .text = str_skip(call->name, STR("format.").len)};
}

/* Gives an empty optional for a valid text. A server's list of complaints is left unknown. */
static struct cel_value validate(const struct cel_call *call)
{
	static const struct cel_value complaints = {CEL_UNKNOWN};
	const struct named_format *format = find_format(call->args[0].text);
	struct str text = call->args[1].text;

	/* A server puts one letter in place of the dash and the character before it. */
	if (format->is_prefix && text.len > 1 && str_ends_with(text, STR("-")))
		text = str_concat(call->run->arena, str_slice(text, 0, text.len - 2), STR("a"));
	if (format->accepts ? format->accepts(text)
			    : string_format_find(call->args[0].text)->accepts(text))
		return cel_none();
	return (struct cel_value){CEL_OPTIONAL, .present = &complaints};
}

const struct cel_function cel_format_functions[] = {
	{STR_INIT("format.named"), "s", named},
	{STR_INIT("format.dns1123Label"), "", constant},
	{STR_INIT("format.dns1123Subdomain"), "", constant},
	{STR_INIT("format.dns1035Label"), "", constant},
	{STR_INIT("format.dns1123LabelPrefix"), "", constant},
	{STR_INIT("format.dns1123SubdomainPrefix"), "", constant},
	{STR_INIT("format.dns1035LabelPrefix"), "", constant},
	{STR_INIT("format.qualifiedName"), "", constant},
	{STR_INIT("format.labelValue"), "", constant},
	{STR_INIT("format.uri"), "", constant},
	{STR_INIT("format.uuid"), "", constant},
	{STR_INIT("format.byte"), "", constant},
	{STR_INIT("format.date"), "", constant},
	{STR_INIT("format.datetime"), "", constant},
	{STR_INIT("validate"), ".Fs", validate},
	{.call = NULL},
};
