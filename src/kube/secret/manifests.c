#include "kube/secret/manifests.h"

#include "base/core/ascii.h"
#include "base/core/lines.h"
#include "kube/secret/names.h"

/* What a text has that suggests a Secret. */
enum sign {
	SIGN_KIND = 1 << 0, /* `kind: Secret`, or `type: Opaque` */
	SIGN_DATA = 1 << 1, /* the key `data` */
	SIGN_POINTER = 1 << 2, /* `path: /data` */
	SIGN_STRING_DATA = 1 << 3, /* that key, or a pointer into it; only Secrets have it */
	SIGN_GENERATOR = 1 << 4,
	SIGN_LITERALS = 1 << 5,
	SIGN_CREDENTIAL = 1 << 6, /* `password: value` or `API_KEY=value` */
	SIGN_MENTION = 1 << 7, /* `stringData` without a colon, or a kind such as SecretStore */
};

/* A run of lines that is hidden as a whole, or not at all. */
struct region {
	bool open;
	unsigned signs;
	size_t start, indent;
};

struct finder {
	struct text_ranges *ranges;
	bool when_in_doubt;
	struct region document, item, generator, comment;
	size_t content_end; /* of the last line that was not blank */
	bool follows_secret; /* the last line with content was hidden */
	bool starts_document;
};

static bool is_word_character(char c)
{
	return ascii_is_alphanumeric(c) || c == '_' || c == '-';
}

static struct str first_word(struct str text)
{
	size_t end = 0;

	while (end < text.len && is_word_character(text.ptr[end]))
		end++;
	return str_slice(text, 0, end);
}

/* The backslashes are those of JSON in a string. Pasted text may have typographic quotes. */
static struct str skip_quoting(struct str text)
{
	while (text.len && (str_has_char(STR(" \t\"'\\"), text.ptr[0]) || text.ptr[0] & 0x80))
		text = str_skip(text, 1);
	return text;
}

static unsigned signs_of_kind(struct str kind)
{
	if (name_is_secret_kind(kind))
		return SIGN_KIND;
	if (name_is_secret_generator(kind))
		return SIGN_KIND | SIGN_GENERATOR;
	return str_strip_prefix_ignoring_case(&kind, STR("Secret")) ? SIGN_MENTION : 0;
}

static unsigned signs_of_pointer(struct str pointer)
{
	bool has_slash = str_strip_prefix(&pointer, STR("/"));
	struct str first = first_word(pointer);

	if (!has_slash && !str_starts_with(str_skip(pointer, first.len), STR("/")))
		return 0;
	if (name_is_string_data(first))
		return SIGN_STRING_DATA;
	return name_is_data(first) ? SIGN_POINTER : 0;
}

static bool may_be_password(struct str value)
{
	static const char *const switches[] = {"true", "false", "yes", "no", NULL};

	return value.len && value.ptr[0] != '{' && !word_is_among(first_word(value), switches);
}

/* `rest` is the remainder of the line. A forgotten colon must not hide that this is a Secret. */
static unsigned signs_of_word(struct str word, struct str rest)
{
	rest = skip_quoting(rest);

	bool is_key = str_strip_prefix(&rest, STR(":"));
	bool is_variable = !is_key && str_strip_prefix(&rest, STR("="));

	rest = skip_quoting(rest);
	if (str_eq_ignoring_case(word, STR("kind")))
		return signs_of_kind(first_word(rest));
	if (str_eq_ignoring_case(word, STR("path")))
		return signs_of_pointer(rest);
	if (name_is_string_data(word))
		return is_key ? SIGN_STRING_DATA : SIGN_MENTION;
	if (name_is_secret_generator(word))
		return SIGN_GENERATOR;
	if (is_variable)
		return name_may_be_credential(word) && may_be_password(rest) ? SIGN_CREDENTIAL : 0;
	if (!is_key)
		return 0;
	if (str_is(word, "type") && str_is(first_word(rest), "Opaque"))
		return SIGN_KIND;
	if (str_is(word, "literals"))
		return SIGN_LITERALS;
	if (name_is_data(word))
		return SIGN_DATA;
	return name_is_credential(word) && may_be_password(rest) ? SIGN_CREDENTIAL : 0;
}

static unsigned signs_of(struct str text)
{
	unsigned signs = 0;

	while (text.len) {
		struct str word = first_word(text);

		if (word.len) {
			text = str_skip(text, word.len);
			signs |= signs_of_word(word, text);
		} else if (!str_strip_prefix(&text, STR("\\n")) &&
			   !str_strip_prefix(&text, STR("\\t"))) {
			text = str_skip(text, 1);
		}
	}
	return signs;
}

bool manifest_has_data(struct str text)
{
	return signs_of(text) & (SIGN_DATA | SIGN_POINTER | SIGN_STRING_DATA);
}

static bool is_secret(const struct finder *finder, const struct region *region)
{
	unsigned signs = region->signs;

	if (region == &finder->generator)
		return region->open && (finder->when_in_doubt || signs & SIGN_LITERALS);
	if (finder->when_in_doubt)
		return signs & (SIGN_KIND | SIGN_POINTER | SIGN_STRING_DATA | SIGN_MENTION);
	return signs & SIGN_STRING_DATA ||
	       (signs & SIGN_KIND &&
		signs & (SIGN_DATA | SIGN_POINTER | SIGN_LITERALS | SIGN_CREDENTIAL));
}

static void close_region(struct finder *finder, struct region *region)
{
	if (is_secret(finder, region))
		ranges_add(finder->ranges, region->start, finder->content_end);
	*region = (struct region){0};
}

static void close_document(struct finder *finder)
{
	close_region(finder, &finder->comment);
	close_region(finder, &finder->item);
	close_region(finder, &finder->generator);
	close_region(finder, &finder->document);
}

/* Tells a line such as `name:` from part of a value that has lost its indentation. */
static bool starts_with_key(struct str content)
{
	size_t at = content.ptr[0] == '"';

	while (at < content.len && ascii_is_letter(content.ptr[at]))
		at++;
	at += at < content.len && content.ptr[at] == '"';
	return at < content.len && content.ptr[at] == ':';
}

static bool is_separator(struct str line)
{
	return str_strip_prefix(&line, STR("---")) && skip_comments(line, 0) == line.len;
}

size_t manifests_next_document(struct str text, size_t from)
{
	for (size_t found;
	     (found = str_find(str_skip(text, from), STR("\n---"))) != STR_NOT_FOUND;) {
		size_t start = from + found + 1;

		from = text_line_end(text, start);
		if (!is_separator(str_slice(text, start, from)))
			continue;

		size_t content = skip_comments(text, from);

		if (content < text.len && is_line_break(text.ptr[content - 1]) &&
		    starts_with_key(str_skip(text, content)))
			return start;
	}
	return text.len;
}

static void scan_content(struct finder *finder, struct str content, size_t start, size_t indent)
{
	bool is_key = starts_with_key(content);
	bool is_item = str_is(content, "-") || str_starts_with(content, STR("- "));
	unsigned signs = signs_of(content);

	/*
	 * A `---` inside a secret value that was not indented looks like a new document. If what
	 * follows does not look like the start of one, it is taken for the rest of the value.
	 */
	if (finder->starts_document && finder->follows_secret &&
	    (indent || !(is_key || is_item || content.ptr[0] == '{')))
		finder->document.signs |= SIGN_STRING_DATA;
	if (is_key && indent <= finder->generator.indent && !(signs & SIGN_LITERALS))
		close_region(finder, &finder->generator);
	if ((is_key || is_item) && indent <= finder->item.indent)
		close_region(finder, &finder->item);
	if (is_item && !finder->item.open)
		finder->item = (struct region){.open = true, .start = start, .indent = indent};
	if (signs & SIGN_GENERATOR && !finder->generator.open)
		finder->generator = (struct region){.open = true, .start = start, .indent = indent};
	(finder->item.open ? &finder->item : &finder->document)->signs |= signs;
	finder->generator.signs |= finder->generator.open ? signs : 0;
	if (signs & SIGN_CREDENTIAL && finder->when_in_doubt)
		ranges_add(finder->ranges, start, start + indent + content.len);
	finder->starts_document = false;
	finder->follows_secret = is_secret(finder, &finder->document) ||
				 is_secret(finder, &finder->item) ||
				 is_secret(finder, &finder->generator);
}

/* A run of comments is a region of its own, since it may be a Secret that was commented out. */
static void scan_comment(struct finder *finder, struct str line, size_t start)
{
	unsigned signs = signs_of(line);

	if (!finder->comment.open)
		finder->comment = (struct region){.open = true, .start = start};
	finder->comment.signs |= signs;
	if (signs & SIGN_CREDENTIAL && finder->when_in_doubt)
		ranges_add(finder->ranges, start, start + line.len);
}

static void scan_line(struct finder *finder, struct str line, size_t start)
{
	size_t indent = skip_blanks(line, 0);

	if (indent == line.len)
		return;
	if (line.ptr[indent] != '#')
		close_region(finder, &finder->comment);
	if (start && is_separator(line)) {
		close_document(finder);
		finder->document = (struct region){.start = start};
		finder->starts_document = true;
	} else if (line.ptr[indent] == '#') {
		scan_comment(finder, line, start);
	} else {
		scan_content(finder, str_skip(line, indent), start, indent);
	}
	finder->content_end = start + line.len;
}

void manifests_find_secrets(struct text_ranges *ranges, struct str text, bool when_in_doubt)
{
	struct finder finder = {ranges, when_in_doubt};

	for (size_t start = 0, end; start < text.len; start = end + 1) {
		end = text_line_end(text, start);
		scan_line(&finder, str_slice(text, start, end), start);
	}
	close_document(&finder);
}
