#include "plugin/plugin.h"

static bool refuse(struct plugin_call *call, const char *what, const char *flag)
{
	return error_at(call->step->diag, call->step->pos, "%s cannot be run yet, even with %s",
			what, flag);
}

bool helm_generate(struct plugin_call *call, const struct helm_globals *globals,
		   const struct helm_chart *chart, struct resource_list *generated)
{
	(void)globals, (void)chart, (void)generated;
	return refuse(call, "Helm charts", "--enable-helm");
}

bool plugin_generate(struct plugin_call *call, const struct resource *config,
		     struct resource_list *generated)
{
	(void)config, (void)generated;
	return refuse(call, "plugins", "--enable-alpha-plugins");
}

bool plugin_transform(struct plugin_call *call, const struct resource *config,
		      struct resource_set *set)
{
	(void)config, (void)set;
	return refuse(call, "plugins", "--enable-alpha-plugins");
}
