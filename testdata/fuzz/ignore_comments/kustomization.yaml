# kustc: ignore a, b since é
# more
resources: [a, "b # kustc: ignore c"] # other # kustc: ignore d
patches:
- patch: |- # kustc: ignore e
    spec: # kustc: ignore f
      text: >
        # kustc: ignore g
