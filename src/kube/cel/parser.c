/* Each function returns NULL if the text is malformed or nested past the limit. */
#include "base/core/memory.h"
#include "kube/cel/lexer.h"
#include "kube/cel/syntax.h"

struct parser {
	struct arena *arena;
	struct cel_token token; /* the next one */
	struct str rest; /* what follows it */
	unsigned depth;
	bool uses_old_self;
};

static const struct binary_operator {
	struct str symbol;
	unsigned precedence;
	enum cel_expr_kind kind;
} binary_operators[] = {
	{STR_INIT("||"), 1, EXPR_OR},	{STR_INIT("&&"), 2, EXPR_AND},
	{STR_INIT("=="), 3, EXPR_CALL}, {STR_INIT("!="), 3, EXPR_CALL},
	{STR_INIT("<"), 3, EXPR_CALL},	{STR_INIT("<="), 3, EXPR_CALL},
	{STR_INIT(">"), 3, EXPR_CALL},	{STR_INIT(">="), 3, EXPR_CALL},
	{STR_INIT("in"), 3, EXPR_CALL}, {STR_INIT("+"), 4, EXPR_CALL},
	{STR_INIT("-"), 4, EXPR_CALL},	{STR_INIT("*"), 5, EXPR_CALL},
	{STR_INIT("/"), 5, EXPR_CALL},	{STR_INIT("%"), 5, EXPR_CALL},
};

static void advance(struct parser *parser)
{
	parser->token = cel_next_token(parser->arena, &parser->rest);
}

static bool is_at(const struct parser *parser, const char *symbol)
{
	return parser->token.kind == TOKEN_SYMBOL && str_is(parser->token.text, symbol);
}

static bool take(struct parser *parser, const char *symbol)
{
	bool found = is_at(parser, symbol);

	if (found)
		advance(parser);
	return found;
}

static struct cel_expr *expr_new(struct parser *parser, enum cel_expr_kind kind, struct str name)
{
	struct cel_expr *expr = ARENA_NEW(parser->arena, struct cel_expr);

	expr->kind = kind;
	expr->name = name;
	return expr;
}

/* Returns `expr`. Either argument may be NULL, which passes a failure on. */
static struct cel_expr *with_operand(struct parser *parser, struct cel_expr *expr,
				     struct cel_expr *operand)
{
	if (!expr || !operand || operand->height >= LIMIT_CEL_DEPTH)
		return NULL;
	if (expr->height <= operand->height)
		expr->height = operand->height + 1;
	ARRAY_PUSH(parser->arena, &expr->operands, operand);
	return expr;
}

/* Finds the functions that a call may mean, and compiles its pattern if that is a literal. */
static struct cel_expr *resolve_call(struct parser *parser, struct cel_expr *call, bool is_method)
{
	if (!call || (is_method && cel_recognize_macro(call)))
		return call;
	call->call.overloads =
		cel_find_overloads(parser->arena, call->name, is_method, call->operands.count);
	if (call->operands.count > 1 && call->operands.items[1]->kind == EXPR_LITERAL)
		call->call.literal_pattern = cel_compile_pattern(parser->arena, call->name,
								 call->operands.items[1]->value);
	return call;
}

static struct cel_expr *parse_expression(struct parser *parser);

/* The opening parenthesis has been taken. */
static struct cel_expr *parse_arguments(struct parser *parser, struct cel_expr *call)
{
	if (take(parser, ")"))
		return call;
	do
		call = with_operand(parser, call, parse_expression(parser));
	while (call && take(parser, ","));
	return take(parser, ")") ? call : NULL;
}

static struct cel_expr *parse_collection(struct parser *parser, enum cel_expr_kind kind)
{
	struct cel_expr *collection = expr_new(parser, kind, STR(""));
	const char *closer = kind == EXPR_MAP ? "}" : "]";

	while (!take(parser, closer)) {
		bool is_optional = take(parser, "?");

		if (kind == EXPR_MAP &&
		    !(with_operand(parser, collection, parse_expression(parser)) &&
		      take(parser, ":")))
			return NULL;

		struct cel_expr *value = parse_expression(parser);

		if (!with_operand(parser, collection, value) ||
		    !(take(parser, ",") || is_at(parser, closer)))
			return NULL;
		value->is_optional_entry = is_optional;
	}
	return collection;
}

static struct cel_expr *parse_name(struct parser *parser)
{
	struct cel_expr *expr = expr_new(parser, EXPR_VARIABLE, parser->token.text);

	advance(parser);
	parser->uses_old_self |= str_is(expr->name, "oldSelf");
	if (!take(parser, "("))
		return expr;
	expr->kind = EXPR_CALL;
	if (!parse_arguments(parser, expr))
		return NULL;
	if (!str_is(expr->name, "has"))
		return resolve_call(parser, expr, false);
	if (expr->operands.count != 1 || expr->operands.items[0]->kind != EXPR_SELECT)
		return NULL;
	expr->operands.items[0]->kind = EXPR_HAS;
	return expr->operands.items[0];
}

static bool is_at_lowest_int(const struct parser *parser)
{
	return parser->token.kind == TOKEN_LITERAL && parser->token.value.kind == CEL_INT &&
	       parser->token.value.integer == INT64_MIN;
}

static struct cel_expr *parse_literal(struct parser *parser)
{
	struct cel_expr *literal = expr_new(parser, EXPR_LITERAL, STR(""));

	literal->value = parser->token.value;
	advance(parser);
	return literal;
}

static struct cel_expr *parse_primary(struct parser *parser)
{
	if (parser->token.kind == TOKEN_LITERAL)
		return is_at_lowest_int(parser) ? NULL : parse_literal(parser);
	if (parser->token.kind == TOKEN_NAME)
		return parse_name(parser);
	if (take(parser, "["))
		return parse_collection(parser, EXPR_LIST);
	if (take(parser, "{"))
		return parse_collection(parser, EXPR_MAP);

	struct cel_expr *inner = take(parser, "(") ? parse_expression(parser) : NULL;

	return take(parser, ")") ? inner : NULL;
}

/* `sets.contains(a, b)` looks like a method of a variable, but is a function with a long name. */
static struct cel_expr *parse_method(struct parser *parser, struct cel_expr *receiver,
				     struct str name)
{
	struct cel_expr *call = expr_new(parser, EXPR_CALL, name);
	bool is_method = true;

	if (receiver->kind == EXPR_VARIABLE) {
		struct str qualified = str_concat(
			parser->arena, str_concat(parser->arena, receiver->name, STR(".")), name);

		is_method = !cel_has_function(qualified);
		call->name = is_method ? name : qualified;
	}
	if (is_method && !with_operand(parser, call, receiver))
		return NULL;
	return resolve_call(parser, parse_arguments(parser, call), is_method);
}

/* The dot has been taken. */
static struct cel_expr *parse_selection(struct parser *parser, struct cel_expr *operand)
{
	bool is_optional = take(parser, "?");
	struct str name = parser->token.text;

	if (parser->token.kind != TOKEN_NAME)
		return NULL;
	advance(parser);
	if (!is_optional && take(parser, "("))
		return parse_method(parser, operand, name);

	struct cel_expr *select = expr_new(parser, EXPR_SELECT, name);

	select->is_optional = is_optional;
	return with_operand(parser, select, operand);
}

/* The bracket has been taken. */
static struct cel_expr *parse_index(struct parser *parser, struct cel_expr *operand)
{
	struct cel_expr *index = expr_new(parser, EXPR_INDEX, STR(""));

	index->is_optional = take(parser, "?");
	index = with_operand(parser, index, operand);
	index = with_operand(parser, index, parse_expression(parser));
	return take(parser, "]") ? index : NULL;
}

static struct cel_expr *parse_member(struct parser *parser)
{
	struct cel_expr *expr = parse_primary(parser);

	while (expr) {
		if (take(parser, "."))
			expr = parse_selection(parser, expr);
		else if (take(parser, "["))
			expr = parse_index(parser, expr);
		else
			break;
	}
	return expr;
}

static struct cel_expr *parse_unary(struct parser *parser)
{
	struct str symbol = parser->token.text;

	if (!take(parser, "!") && !take(parser, "-"))
		return parse_member(parser);
	if (str_is(symbol, "-") && is_at_lowest_int(parser))
		return parse_literal(parser);

	struct cel_expr *operand = ++parser->depth <= LIMIT_CEL_DEPTH ? parse_unary(parser) : NULL;

	parser->depth--;
	return resolve_call(
		parser, with_operand(parser, expr_new(parser, EXPR_CALL, symbol), operand), false);
}

static const struct binary_operator *next_operator(const struct parser *parser)
{
	for (size_t i = 0; parser->token.kind == TOKEN_SYMBOL && i < COUNT_OF(binary_operators);
	     i++)
		if (str_eq(parser->token.text, binary_operators[i].symbol))
			return &binary_operators[i];
	return NULL;
}

/* Takes the operators that bind more tightly than `precedence`. */
static struct cel_expr *parse_binary(struct parser *parser, unsigned precedence)
{
	struct cel_expr *left = parse_unary(parser);

	for (const struct binary_operator *next;
	     left && (next = next_operator(parser)) && next->precedence > precedence;) {
		/* A run of `&&` or of `||` is one expression, so that its length is no depth. */
		if (next->kind == EXPR_CALL || left->kind != next->kind)
			left = with_operand(parser, expr_new(parser, next->kind, next->symbol),
					    left);
		advance(parser);
		left = with_operand(parser, left, parse_binary(parser, next->precedence));
		if (next->kind == EXPR_CALL)
			left = resolve_call(parser, left, false);
	}
	return left;
}

static struct cel_expr *parse_condition(struct parser *parser)
{
	struct cel_expr *test = parse_binary(parser, 0);

	if (!test || !take(parser, "?"))
		return test;

	struct cel_expr *condition =
		with_operand(parser, expr_new(parser, EXPR_CONDITION, STR("")), test);

	if (!with_operand(parser, condition, parse_binary(parser, 0)) || !take(parser, ":"))
		return NULL;
	return with_operand(parser, condition, parse_expression(parser));
}

static struct cel_expr *parse_expression(struct parser *parser)
{
	struct cel_expr *expr = ++parser->depth <= LIMIT_CEL_DEPTH ? parse_condition(parser) : NULL;

	parser->depth--;
	return expr;
}

const struct cel_program *cel_compile(struct arena *arena, struct str text)
{
	struct parser parser = {arena, .rest = text};

	if (text.len > LIMIT_CEL_BYTES)
		return NULL;
	advance(&parser);

	struct cel_program program = {parse_expression(&parser)};

	if (!program.root || parser.token.kind != TOKEN_END)
		return NULL;
	program.uses_old_self = parser.uses_old_self;
	return arena_copy(arena, &program, sizeof(program));
}
