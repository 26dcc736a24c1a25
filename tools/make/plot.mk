.PHONY: plot test-plot test-capture
TESTS += test-plot test-capture

# Redraws the plot in docs/smoothing.md from the library.
plot: $(BUILD)/tools/plot/smoothing
	$< > $(BUILD)/smoothing.svg
	cp $(BUILD)/smoothing.svg docs/smoothing.svg

test-capture: $(BUILD)/examples-c/smoothing
	@tests/capture.sh $<

test-plot: $(BUILD)/tools/plot/smoothing
	@$< | cmp -s - docs/smoothing.svg || { echo "docs/smoothing.svg is stale; run make plot"; exit 1; }
