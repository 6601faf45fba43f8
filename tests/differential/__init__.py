"""Seeded kustomization trees, built by kustc and by the real kustomize and compared."""
