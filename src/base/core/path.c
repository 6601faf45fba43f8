#include "base/core/path.h"

#include "base/core/vector.h"

/* A path that is cleaned as its components arrive. */
struct cleaner {
	char *text;
	size_t len;
	size_t floor; /* what ".." cannot remove: the root, or leading ".." components */
	bool absolute;
};

bool path_next(struct str *rest, struct str *component)
{
	size_t start = 0;

	while (start < rest->len && rest->ptr[start] == '/')
		start++;

	size_t end = start;

	while (end < rest->len && rest->ptr[end] != '/')
		end++;
	*component = str_slice(*rest, start, end);
	*rest = str_skip(*rest, end);
	return end > start;
}

static void append_component(struct cleaner *cleaner, struct str component)
{
	if (cleaner->len && cleaner->text[cleaner->len - 1] != '/')
		cleaner->text[cleaner->len++] = '/';
	memcpy(cleaner->text + cleaner->len, component.ptr, component.len);
	cleaner->len += component.len;
}

static void climb(struct cleaner *cleaner)
{
	if (cleaner->len > cleaner->floor) {
		do
			cleaner->len--;
		while (cleaner->len > cleaner->floor && cleaner->text[cleaner->len] != '/');
	} else if (!cleaner->absolute) {
		append_component(cleaner, STR(".."));
		cleaner->floor = cleaner->len;
	}
}

/* Whether `path` is names with one slash between each two. It says no to a hidden name too. */
static bool has_only_names(struct str path)
{
	if (!path.len || path.ptr[0] == '/' || path.ptr[0] == '.' || path.ptr[path.len - 1] == '/')
		return false;
	if (path.len <= VECTOR_SIZE)
		return !str_has_char(path, '/');

	size_t last = path.len - VECTOR_SIZE - 1;

	for (size_t at = 0;; at = at + VECTOR_SIZE < last ? at + VECTOR_SIZE : last) {
		byte_vector next = vector_load(path.ptr + at + 1);

		if (vector_mask((vector_load(path.ptr + at) == '/') &
				((next == '/') | (next == '.'))))
			return false;
		if (at == last)
			return true;
	}
}

static void append_path(struct cleaner *cleaner, struct str path)
{
	struct str component;

	str_strip_prefix(&path, STR("/"));
	if (has_only_names(path)) {
		append_component(cleaner, path);
		return;
	}
	while (path_next(&path, &component)) {
		if (str_eq(component, STR("..")))
			climb(cleaner);
		else if (!str_eq(component, STR(".")))
			append_component(cleaner, component);
	}
}

static struct str clean_both(struct arena *arena, struct str first, struct str second)
{
	struct cleaner cleaner = {
		.text = arena_alloc(arena, first.len + second.len + sizeof("/")),
		.absolute = path_is_absolute(str_or(first, second)),
	};

	if (cleaner.absolute) {
		cleaner.text[0] = '/';
		cleaner.len = cleaner.floor = 1;
	}
	append_path(&cleaner, first);
	append_path(&cleaner, second);
	if (!cleaner.len)
		cleaner.text[cleaner.len++] = '.';
	cleaner.text[cleaner.len] = '\0';
	return (struct str){cleaner.text, cleaner.len};
}

struct str path_clean(struct arena *arena, struct str path)
{
	return clean_both(arena, path, STR(""));
}

struct str path_join(struct arena *arena, struct str first, struct str second)
{
	return first.len || second.len ? clean_both(arena, first, second) : STR("");
}

struct str path_from(struct arena *arena, struct str folder, struct str path)
{
	return clean_both(arena, path_is_absolute(path) ? STR("") : folder, path);
}

struct str path_parent(struct str path)
{
	size_t slash = str_find_last_char(path, '/');

	return str_slice(path, 0, slash ? slash : 1);
}

struct str path_folder_prefix(struct str path)
{
	size_t slash = str_find_last_char(path, '/');

	return str_slice(path, 0, slash == STR_NOT_FOUND ? 0 : slash + 1);
}

struct str path_dir(struct arena *arena, struct str path)
{
	return path_clean(arena, path_folder_prefix(path));
}

struct str path_base(struct str path)
{
	if (!path.len)
		return STR(".");
	while (path.len && path.ptr[path.len - 1] == '/')
		path.len--;
	return path.len ? str_skip(path, path_folder_prefix(path).len) : STR("/");
}

struct str path_extension(struct str path)
{
	struct str name = str_skip(path, path_folder_prefix(path).len);
	size_t dot = str_find_last_char(name, '.');

	return dot == STR_NOT_FOUND ? STR("") : str_skip(name, dot);
}

static bool ends_component(struct str path, size_t offset)
{
	return offset == path.len || path.ptr[offset] == '/';
}

size_t path_common_length(struct str a, struct str b)
{
	size_t length = str_common_length(a, b);

	while (length && (!ends_component(a, length) || !ends_component(b, length) ||
			  a.ptr[length - 1] == '/'))
		length--;
	return length;
}

bool path_relative(struct arena *arena, struct str base, struct str target, struct str *relative)
{
	if (path_is_absolute(base) != path_is_absolute(target))
		return false;
	base = path_clean(arena, base);
	target = path_clean(arena, target);

	size_t common = path_common_length(base, target);
	struct str rest = str_skip(base, common), component;
	struct str_list steps = {0};

	while (path_next(&rest, &component)) {
		if (str_eq(component, STR("..")))
			return false;
		if (!str_eq(component, STR(".")))
			ARRAY_PUSH(arena, &steps, STR(".."));
	}
	ARRAY_PUSH(arena, &steps, STR("."));
	*relative = path_join(arena, str_join(arena, &steps, STR("/")), str_skip(target, common));
	return true;
}

bool path_is_within(struct str path, struct str folder)
{
	if (folder.len <= 1)
		return folder.len == 1;

	/* Siblings differ at the end, so that is compared first. */
	return path.len >= folder.len && path.ptr[folder.len - 1] == folder.ptr[folder.len - 1] &&
	       ends_component(path, folder.len) && str_starts_with(path, folder);
}

bool path_climbs(struct str path)
{
	return str_starts_with(path, STR("..")) && ends_component(path, strlen(".."));
}
