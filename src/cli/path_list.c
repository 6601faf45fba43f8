#include "cli/path_list.h"

#include "base/core/escape.h"
#include "cli/console.h"
#include "yaml/write/print.h"

static void add_json(struct buf *out, const struct str_list *paths)
{
	buf_add_char(out, '[');
	ARRAY_EACH(path, paths) {
		if (path != paths->items)
			buf_add_char(out, ',');
		json_print_string(out, *path);
	}
	buf_add(out, STR("]\n"));
}

int print_path_list(const struct str_list *paths, bool as_json)
{
	struct buf out = {0};

	if (as_json) {
		add_json(&out, paths);
	} else {
		ARRAY_EACH(path, paths) {
			buf_add_escaped(&out, *path);
			buf_add_char(&out, '\n');
		}
	}
	return console_finish(&out);
}
