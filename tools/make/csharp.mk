# The C# layer. ONLY=Job runs the tests with that in their names.
TESTS += test-csharp
BENCHES += bench-csharp
LINTS += lint-csharp
.PHONY: test-csharp test-csharp-dotnet test-csharp-mono test-csharp-examples run-csharp bench-csharp lint-csharp

# The build that makes the static library leaves the shared one beside it.
CSHARP := env AURA_LIBRARY_DIR=$(abspath $(RELEASE)) bindings/csharp/run.sh

test-csharp: test-csharp-dotnet test-csharp-mono test-csharp-examples

test-csharp-dotnet: $(STATIC_LIB)
	$(WITH) $@ dotnet -- $(CSHARP) dotnet $(ONLY)

test-csharp-mono: $(STATIC_LIB)
	$(WITH) $@ dotnet mono -- $(CSHARP) mono $(ONLY)

test-csharp-examples: $(STATIC_LIB)
	$(WITH) $@ dotnet -- $(CSHARP) example
	$(WITH) $@ dotnet -- $(CSHARP) server
	$(WITH) $@ dotnet -- $(CSHARP) duel
	$(WITH) $@ dotnet -- $(CSHARP) guides

# `simulation` is the default of EXAMPLE.
run-csharp: $(STATIC_LIB)
	$(if $(filter-out simulation server duel,$(EXAMPLE)),$(error there is no C# example '$(EXAMPLE)'; choose from: duel server simulation))
	$(WITH) $@ dotnet -- $(CSHARP) $(EXAMPLE:simulation=example)

bench-csharp: $(STATIC_LIB)
	$(WITH) $@ dotnet -- $(CSHARP) bench

lint-csharp:
	$(WITH) $@ dotnet -- $(CSHARP) lint
