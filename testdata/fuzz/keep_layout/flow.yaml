{"resources": [a, b,], images: [name: web, {name: a, newTag}
  # comment
  , ], commonLabels: {
	"a": "b", # one
	? c
}, patches: [], helmCharts: [{valuesInline: {a: [? b, [c]]}}], namespace: }