"""The conformance harness. `docs/development.md` has its layers, which import one way."""
