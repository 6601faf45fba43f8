/* Splits a line into a program's arguments. Upstream: api/internal/plugins/execplugin/shlex.go. */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_WORDS_H
#define KUSTC_KUSTOMIZE_PLUGIN_WORDS_H

#include "base/core/str.h"

/*
 * Appends the words of `line`. Quotes and backslashes work much as in a shell, but nothing is
 * expanded, an empty word is dropped, and an unquoted `#` ends the line even within a word.
 * False if a quote is left open.
 */
bool words_split(struct arena *arena, struct str line, struct str_list *words);

#endif
