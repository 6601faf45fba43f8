/* The reader for strict JSON, which read.h and document.h declare. */
#include "base/core/ascii.h"
#include "base/core/buf.h"
#include "base/core/limits.h"
#include "base/core/lines.h"
#include "base/core/utf8.h"
#include "yaml/read/document.h"
#include "yaml/read/encoding.h"
#include "yaml/read/read.h"
#include "yaml/read/syntax_error.h"
#include "yaml/tree/scalar.h"

enum { UNICODE_ESCAPE_WIDTH = 6 };

struct json_reader {
	struct arena *arena;
	struct diag *diag; /* NULL if errors are not to be reported */
	const struct source *source;
	const char *at, *end;
	size_t start;
	struct buf pending; /* the fields and items of the collections that are open */
	struct buf string;
	unsigned depth;
	bool warned_of_encoding;
};

static struct pos here(const struct json_reader *reader)
{
	return (struct pos){reader->source, (uint32_t)(reader->at - reader->source->text.ptr)};
}

static struct str unread(const struct json_reader *reader)
{
	return (struct str){reader->at, (size_t)(reader->end - reader->at)};
}

static bool refuse(struct json_reader *reader, const char *problem)
{
	struct syntax_problem found = {
		.problem = problem,
		.pos = here(reader),
		.document_start = reader->start,
		.in_flow = true,
	};

	if (!reader->diag)
		return false;
	if (reader->at < reader->end && !*reader->at)
		return encoding_error(reader->diag, found.pos);
	return syntax_error(reader->diag, &found);
}

/* Skips white space and returns the next byte, or NUL at the end. */
static inline char peek(struct json_reader *reader)
{
	for (const char *at = reader->at; at < reader->end; at++) {
		if (*at > ' ' || (*at != ' ' && *at != '\n' && *at != '\t' && *at != '\r')) {
			reader->at = at;
			return *at;
		}
	}
	reader->at = reader->end;
	return '\0';
}

static inline bool take(struct json_reader *reader, char wanted)
{
	if (peek(reader) != wanted)
		return false;
	reader->at++;
	return true;
}

/* Skips the bytes that stand for themselves in a string: printable ASCII but " and \. */
static inline const char *skip_ordinary(const char *at, const char *end)
{
	const uint64_t ones = UINT64_C(0x0101010101010101);
	uint64_t word;

	for (; (size_t)(end - at) >= sizeof(word); at += sizeof(word)) {
		memcpy(&word, at, sizeof(word));
		/* Each subtraction sets the top bit of a byte that is below its operand. */
		if ((word | (word - ones * ' ') | ((word ^ ones * '"') - ones) |
		     ((word ^ ones * '\\') - ones)) &
		    ones * 0x80)
			break;
	}
	while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
		at++;
	return at;
}

static bool unicode_escape(struct str text, uint32_t *unit)
{
	if (text.len < UNICODE_ESCAPE_WIDTH || !str_starts_with(text, STR("\\u")))
		return false;
	*unit = 0;
	for (size_t i = 2; i < UNICODE_ESCAPE_WIDTH; i++) {
		int digit = ascii_hex_value(text.ptr[i]);

		if (digit < 0)
			return false;
		*unit = *unit << 4 | (uint32_t)digit;
	}
	return true;
}

static bool read_escape(struct json_reader *reader, uint32_t *code)
{
	static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
	size_t letter = unread(reader).len > 1 ? str_find_char(str_from(letters), reader->at[1])
					       : STR_NOT_FOUND;
	uint32_t low;

	if (letter != STR_NOT_FOUND) {
		*code = (uint32_t)meanings[letter];
		reader->at += 2;
		return true;
	}
	if (!unicode_escape(unread(reader), code))
		return refuse(reader, "found unknown escape character");
	reader->at += UNICODE_ESCAPE_WIDTH;
	if (!utf16_is_surrogate(*code))
		return true;
	if (unicode_escape(unread(reader), &low) && utf16_combine(*code, low, code))
		reader->at += UNICODE_ESCAPE_WIDTH;
	else
		*code = UNICODE_REPLACEMENT;
	return true;
}

/* Like Go's encoding/json, this reads a byte that is not UTF-8 as U+FFFD. */
static bool read_wide_character(struct json_reader *reader, uint32_t *code)
{
	size_t width = utf8_decode(unread(reader), code);

	if (width) {
		reader->at += width;
		return true;
	}
	if (!reader->diag)
		return false;
	if (!reader->warned_of_encoding) {
		warning_at(reader->diag, "invalid-utf8", here(reader),
			   "a byte that is not UTF-8, perhaps Latin-1, is read as U+FFFD");
		diag_hint(reader->diag, "save the file as UTF-8");
		reader->warned_of_encoding = true;
	}
	reader->at++;
	*code = UNICODE_REPLACEMENT;
	return true;
}

static bool decode_string(struct json_reader *reader, struct str *text)
{
	const char *quote = reader->at - 1;
	struct buf *out = &reader->string;

	for (out->len = 0;;) {
		const char *stop = skip_ordinary(reader->at, reader->end);
		uint32_t code = 0;

		buf_add(out, (struct str){reader->at, (size_t)(stop - reader->at)});
		reader->at = stop;
		if (stop == reader->end || is_line_break(*stop)) {
			reader->at = quote;
			return refuse(reader, "this string is not closed on its line");
		}
		if (*stop == '"')
			break;
		if ((unsigned char)*stop < ' ')
			return refuse(reader,
				      "a control character in a JSON string must be escaped");
		if (!(*stop == '\\' ? read_escape(reader, &code)
				    : read_wide_character(reader, &code)))
			return false;

		char *room = buf_reserve(out, UTF8_MAX_WIDTH);

		out->len += utf8_encode(code, room);
	}
	*text = str_copy(reader->arena, buf_str(out));
	return true;
}

static inline bool read_string(struct json_reader *reader, struct node *node)
{
	struct pos pos = here(reader);
	const char *start = ++reader->at, *stop = skip_ordinary(start, reader->end);
	struct str text = {start, (size_t)(stop - start)};

	if (stop < reader->end && *stop == '"')
		reader->at = stop;
	else if (!decode_string(reader, &text))
		return false;
	reader->at++;
	*node = node_scalar(text, TAG_STR, pos);
	node->style = STYLE_DOUBLE;
	return true;
}

static bool take_one_of(struct json_reader *reader, char first, char second)
{
	if (reader->at == reader->end || (*reader->at != first && *reader->at != second))
		return false;
	reader->at++;
	return true;
}

static bool take_digits(struct json_reader *reader)
{
	const char *start = reader->at;

	while (reader->at < reader->end && ascii_is_digit(*reader->at))
		reader->at++;
	return reader->at > start;
}

static bool read_number(struct json_reader *reader, struct node *node)
{
	struct pos pos = here(reader);
	const char *start = reader->at;

	take_one_of(reader, '-', '-');

	bool valid = take_one_of(reader, '0', '0') || take_digits(reader);

	if (valid && take_one_of(reader, '.', '.'))
		valid = take_digits(reader);
	if (valid && take_one_of(reader, 'e', 'E')) {
		take_one_of(reader, '+', '-');
		valid = take_digits(reader);
	}
	if (!valid)
		return refuse(reader, "expected a digit");

	struct str text = {start, (size_t)(reader->at - start)};

	*node = node_scalar(text, scalar_resolve(text) == TAG_INT ? TAG_INT : TAG_FLOAT, pos);
	return true;
}

static bool take_word(struct json_reader *reader, struct str word, enum node_tag tag,
		      struct node *node)
{
	if (!str_starts_with(unread(reader), word))
		return false;
	*node = node_scalar(word, tag, here(reader));
	reader->at += word.len;
	return true;
}

static struct node *read_value(struct json_reader *reader);

static bool read_field(struct json_reader *reader)
{
	struct field field;

	if (peek(reader) != '"')
		return refuse(reader, "expected a key in double quotes");
	if (!read_string(reader, &field.key))
		return false;
	if (!take(reader, ':'))
		return refuse(reader, "expected ':' after the key");
	field.value = read_value(reader);
	buf_add(&reader->pending, (struct str){(const char *)&field, sizeof(field)});
	return field.value;
}

static bool read_item(struct json_reader *reader)
{
	struct node *item = read_value(reader);

	buf_add(&reader->pending, (struct str){(const char *)&item, sizeof(struct node *)});
	return item;
}

static bool read_collection(struct json_reader *reader, struct node *node, enum node_kind kind)
{
	bool is_map = kind == NODE_MAP;
	char closer = is_map ? '}' : ']';
	size_t base = reader->pending.len, count = 0;

	*node = node_scalar((struct str){0}, TAG_NONE, here(reader));
	node->kind = kind;
	node->style = STYLE_FLOW;
	if (reader->depth == LIMIT_NESTING)
		return reader->diag && nesting_error(reader->diag, here(reader));
	reader->at++;
	if (take(reader, closer))
		return true;
	reader->depth++;
	do {
		if (peek(reader) == closer)
			return refuse(reader, "JSON allows no ',' before a closing bracket");
		if (!(is_map ? read_field(reader) : read_item(reader)))
			return false;
		count++;
	} while (take(reader, ','));
	if (!take(reader, closer))
		return refuse(reader, is_map ? "expected ',' or '}'" : "expected ',' or ']'");
	reader->depth--;
	reader->pending.len = base;
	if (is_map)
		node_fill_map(reader->arena, node, (void *)(reader->pending.ptr + base), count);
	else
		node_fill_list(reader->arena, node, (void *)(reader->pending.ptr + base), count);
	return true;
}

static struct node *read_value(struct json_reader *reader)
{
	struct node *node = arena_alloc(reader->arena, sizeof(*node));
	char first = peek(reader);
	bool valid;

	if (first == '"')
		valid = read_string(reader, node);
	else if (first == '{' || first == '[')
		valid = read_collection(reader, node, first == '{' ? NODE_MAP : NODE_LIST);
	else if (first == '-' || ascii_is_digit(first))
		valid = read_number(reader, node);
	else
		valid = take_word(reader, STR("true"), TAG_BOOL, node) ||
			take_word(reader, STR("false"), TAG_BOOL, node) ||
			take_word(reader, STR("null"), TAG_NULL, node) ||
			refuse(reader, "expected a JSON value");
	return valid ? node : NULL;
}

bool document_read_json(const struct read_request *request, struct document *document)
{
	const char *text = request->source->text.ptr;
	struct json_reader reader = {
		.arena = request->arena,
		.diag = request->diag,
		.source = request->source,
		.at = text + request->start,
		.end = text + request->end,
		.start = request->start,
	};

	*document = (struct document){.root = read_value(&reader)};
	peek(&reader);
	document->end = here(&reader).offset;
	buf_release(&reader.pending);
	buf_release(&reader.string);
	return document->root;
}

bool json_read(struct arena *arena, struct diag *diag, const struct source *source,
	       struct node **root)
{
	struct document document;

	source = source_decoded(arena, diag, source);
	if (!source)
		return false;
	if (!source->text.len)
		return error_at(diag, ((struct pos){source, 0}),
				"expected a JSON value, found nothing");

	struct read_request request = {arena, diag, .source = source, .end = source->text.len};

	if (!document_read_json(&request, &document))
		return false;
	*root = document.root;
	if (document.end == request.end)
		return true;
	return syntax_error(diag, &(struct syntax_problem){
					  .problem = "found more text after the JSON value",
					  .pos = {source, (uint32_t)document.end},
					  .in_flow = true,
				  });
}
