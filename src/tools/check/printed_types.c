#include "tools/check/printed_types.h"

#include "yaml/edit/convert.h"
#include "yaml/write/print.h"
#include "yaml/write/style.h"

/* No shorter key can pass the printer's limit, even if each of its bytes needs an escape. */
enum { LONG_KEY = 128 };

static bool has_control_character(struct str text)
{
	char word[SHORT_TEXT];

	return !text_copy_if_word(word, text) && (text_scan(text).traits & TEXT_UNREADABLE);
}

/* The printer objects to two things that the conversion lets pass. Both are rare. */
static bool printer_may_object(const struct node *node)
{
	FIELD_EACH(field, node)
		if (field->key.len >= LONG_KEY || has_control_character(field_name(field)) ||
		    printer_may_object(field->value))
			return true;
	ITEM_EACH(item, node)
		if (printer_may_object(*item))
			return true;
	return node_is_scalar(node) && has_control_character(node_text(node));
}

bool retype_as_printed(struct diag *diag, struct node *root)
{
	if (!yaml_convert_to_json(&(struct step){.arena = diag->arena, .diag = diag}, root))
		return false;

	struct buf text = {0};
	bool printable = !printer_may_object(root) || yaml_print(&text, diag, root);

	buf_release(&text);
	return printable;
}
