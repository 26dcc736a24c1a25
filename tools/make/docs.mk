# The reference of the C API, in build/docs/html.
.PHONY: docs

docs:
	@mkdir -p $(BUILD)
	$(WITH) $@ doxygen -- sh -c 'doxygen tools/Doxyfile && echo "open $(BUILD)/docs/html/index.html"'
