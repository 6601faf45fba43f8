/* A function's command line. Upstream: kyaml/runfn/runfn.go, kyaml/fn/runtime/container. */
#include <unistd.h>

#include "base/core/map.h"
#include "base/core/path.h"
#include "kustomize/plugin/function.h"
#include "kustomize/plugin/workspace.h"

struct container_env {
	struct str_list valued; /* names that are given a value */
	struct map values; /* from each of those to its last "NAME=value" */
	struct str_list exported; /* names whose values docker takes from its own environment */
};

static void add_variable(struct arena *arena, struct container_env *env, const struct str *entry)
{
	struct str name, value;

	if (!str_cut(*entry, '=', &name, &value)) {
		if (!str_list_has(&env->exported, name))
			ARRAY_PUSH(arena, &env->exported, name);
		return;
	}
	if (!map_get(&env->values, name))
		ARRAY_PUSH(arena, &env->valued, name);
	map_put(arena, &env->values, name, (void *)entry);
}

/* The two defaults win over the configuration, and --env wins over them. */
static void add_container_env(struct plugin_call *call, const struct container_spec *container,
			      struct subprocess *docker)
{
	static const struct str defaults[] = {STR_INIT("LOG_TO_STDERR=true"),
					      STR_INIT("STRUCTURED_RESULTS=true")};
	struct arena *arena = call->step->arena;
	struct container_env env = {0};

	ARRAY_EACH(entry, &container->env)
		add_variable(arena, &env, &entry->text);
	add_variable(arena, &env, &defaults[0]);
	add_variable(arena, &env, &defaults[1]);
	ARRAY_EACH(entry, &call->options->env)
		add_variable(arena, &env, entry);
	str_list_sort(&env.valued);
	ARRAY_EACH(name, &env.valued) {
		SUBPROCESS_ARGS(arena, docker, "-e");
		ARRAY_PUSH(arena, &docker->args, *(const struct str *)map_get(&env.values, *name));
	}
	ARRAY_EACH(name, &env.exported) {
		SUBPROCESS_ARGS(arena, docker, "-e");
		ARRAY_PUSH(arena, &docker->args, *name);
	}
}

/* Parses the value of --mount. Settings other than these four are dropped. */
static struct mount parse_mount(struct str rest)
{
	struct mount mount = {0};

	while (rest.len) {
		struct str setting, key, value;

		str_cut(rest, ',', &setting, &rest);
		if (!str_cut(setting, '=', &key, &value))
			continue;
		if (str_is(key, "type"))
			mount.type.text = value;
		else if (str_is(key, "src") || str_is(key, "source"))
			mount.source.text = value;
		else if (str_is(key, "dst") || str_is(key, "target"))
			mount.target.text = value;
		else if (str_is(key, "rw"))
			mount.writable = str_is(value, "true");
	}
	return mount;
}

static void add_mount(struct plugin_call *call, struct mount mount, struct subprocess *docker)
{
	struct arena *arena = call->step->arena;
	struct str source = mount.source.text;

	if (!path_is_absolute(source)) {
		source = path_join(arena, call->loader->root, source);
		child_input_find(call, source);
	}
	SUBPROCESS_ARGS(arena, docker, "--mount");
	ARRAY_PUSH(arena, &docker->args,
		   str_format(arena, "type=%.*s,source=%.*s,target=%.*s%s",
			      STR_ARG(mount.type.text), STR_ARG(source), STR_ARG(mount.target.text),
			      mount.writable ? "" : ",readonly"));
}

/* kustomize accepts --network-name and never uses it. */
static struct subprocess container_command(struct plugin_call *call,
					   const struct container_spec *container)
{
	struct arena *arena = call->step->arena;
	struct subprocess docker = child_new(call, STR("docker"));
	const char *user = "nobody";

	if (call->options->as_current_user)
		user = str_format(arena, "%u:%u", (unsigned)getuid(), (unsigned)getgid()).ptr;
	SUBPROCESS_ARGS(arena, &docker, "run", "--rm", "-i", "-a", "STDIN", "-a", "STDOUT", "-a",
			"STDERR", "--network", container->network ? "host" : "none", "--user", user,
			"--security-opt=no-new-privileges");
	ARRAY_EACH(mount, &container->mounts)
		add_mount(call, *mount, &docker);
	ARRAY_EACH(flag, &call->options->mounts)
		add_mount(call, parse_mount(*flag), &docker);
	add_container_env(call, container, &docker);
	ARRAY_PUSH(arena, &docker.args, container->image.text);
	docker.name = str_concat(arena, STR("container "), container->image.text);
	return docker;
}

/* kustomize passes on only the entries that have exactly one `=`. */
static void add_exec_variable(struct arena *arena, struct str entry, struct subprocess *child)
{
	struct str name, value;

	if (str_cut(entry, '=', &name, &value) && !str_has_char(value, '='))
		ARRAY_PUSH(arena, &child->env, entry);
}

static struct subprocess exec_command(struct plugin_call *call, const struct exec_spec *exec)
{
	struct arena *arena = call->step->arena;
	struct subprocess child = child_new(call, exec->path.text);

	if (str_has_char(exec->path.text, '/'))
		child_input_find(call, path_from(arena, call->loader->root, exec->path.text));
	ARRAY_EACH(arg, &exec->args)
		ARRAY_PUSH(arena, &child.args, arg->text);
	ARRAY_EACH(entry, &exec->env)
		add_exec_variable(arena, entry->text, &child);
	ARRAY_EACH(entry, &call->options->env)
		add_exec_variable(arena, *entry, &child);
	child.name = str_concat(arena, STR("function "), exec->path.text);
	return child;
}

struct subprocess function_command(struct plugin_call *call, const struct function_spec *spec)
{
	struct subprocess child = spec->container.image.text.len
					  ? container_command(call, &spec->container)
					  : exec_command(call, &spec->exec);

	child.dir = call->loader->root;
	child.pass_stderr = true;
	return child;
}
