# The NuGet package, the Unity package and the Godot addon. They are built with .NET 8, which Godot 4 projects target.
TESTS += test-packages
LINTS += lint-packages
DISTS += dist-packages
.PHONY: test-packages test-pack test-nuget test-unity test-godot test-godot-real lint-packages dist-packages

WITH_NET8 = $(WITH) $@ dotnet-8 cmake
PACKAGE_TEST := tests/packages/run.sh

dist-packages: native
	$(WITH_NET8) -- tools/pack.sh dist $(NATIVE) $(RIDS)

test-packages: test-nuget test-unity test-godot

# The library that `make test` has already built, which saves building the shipped one.
test-pack: $(STATIC_LIB)
	$(WITH_NET8) -- $(PACKAGE_TEST) pack $(abspath $(RELEASE))

test-nuget: test-pack
	$(WITH_NET8) -- $(PACKAGE_TEST) nuget
	$(WITH) $@ dotnet cmake -- $(PACKAGE_TEST) nuget

test-unity: test-pack
	$(WITH_NET8) mono -- $(PACKAGE_TEST) unity

test-godot: test-pack
	$(WITH_NET8) -- $(PACKAGE_TEST) godot

# Not a part of `make test`: unless $GODOT names a Godot, its first run builds one, which takes about half an hour.
test-godot-real: test-pack
	$(WITH_NET8) -- tests/packages/godot-real.sh

lint-packages:
	$(WITH) $@ dotnet -- $(PACKAGE_TEST) lint
