# The JSON under rules/ is parsed here, once, by a program that runs on the building machine.
CC_FOR_BUILD ?= cc

EMBED_OBJECTS := $(patsubst %,$(BUILD)/for-build/src/%.o,$(addprefix packaging/embed/,embed spell table wording) \
	base/arena base/index cli/memory)
$(BUILD)/embed: $(EMBED_OBJECTS)
	$(CC_FOR_BUILD) -o $@ $^ $(shell $(PKG_CONFIG) --libs jansson 2>/dev/null)

$(BUILD)/tokens.inc: $(BUILD)/embed $(JSON_ASSETS) $(sort $(dir $(JSON_ASSETS)))
	@$< tokens $(JSON_ASSETS) >$@.part && mv $@.part $@

$(BUILD)/wording.inc: $(BUILD)/embed $(WORDING_ASSETS) $(sort $(dir $(WORDING_ASSETS)))
	@$< wording $(WORDING_ASSETS) >$@.part && mv $@.part $@

$(TABLES:%=$(BUILD)/%.inc): $(BUILD)/%.inc: rules/measure/%.json $(BUILD)/embed
	@$(BUILD)/embed table $< >$@.part && mv $@.part $@

$(BUILD)/assets.inc: $(addprefix $(BUILD)/,tokens.inc wording.inc $(TABLES:=.inc))
$(BUILD)/src/measure/chips.o: $(BUILD)/chips.inc
$(BUILD)/src/measure/catalog.o: $(BUILD)/rows.inc
$(BUILD)/src/measure/known_names.o: $(BUILD)/events.inc $(BUILD)/names.inc
$(BUILD)/src/engine/words.o: $(BUILD)/wording.inc

$(BUILD)/lexicon: src/packaging/embed/lexicon.c | $(BUILD)/libraries-found
	$(CC_FOR_BUILD) -std=c11 $(WARNINGS) -o $@ $< $(shell $(PKG_CONFIG) --cflags --libs jansson 2>/dev/null)

$(BUILD)/lexicon.inc: $(BUILD)/lexicon $(NAME_FILES) rules/measure/activities/
	@$< $(NAME_FILES) >$@.part && mv $@.part $@

$(BUILD)/assets.inc $(BUILD)/src/measure/activity/lexicon.o: $(BUILD)/lexicon.inc

# The built-in rules are checked and laid out by the program's own loader, compiled for the building machine.
LAY_OUT_SOURCES := src/packaging/embed/lay_out.c src/packaging/embed/spell.c src/cli/memory.c \
	$(patsubst %,src/base/%.c,arena assets buf index json json_line json_memory map number path str unicode) \
	src/engine/name.c src/engine/ruleset.c $(wildcard src/engine/load/*.c)
LAY_OUT_OBJECTS := $(LAY_OUT_SOURCES:%.c=$(BUILD)/for-build/%.o)
LAY_OUT_LIBRARIES := jansson libutf8proc

$(BUILD)/for-build/%.o: %.c | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(CC_FOR_BUILD) -std=c11 -D_GNU_SOURCE -Iinclude -I$(BUILD) $(WARNINGS) -MMD -MP -c -o $@ $< \
		$(shell $(PKG_CONFIG) --cflags $(LAY_OUT_LIBRARIES) 2>/dev/null)
$(BUILD)/for-build/src/base/assets.o: $(BUILD)/assets.inc

$(BUILD)/lay-out: $(LAY_OUT_OBJECTS)
	$(CC_FOR_BUILD) -o $@ $^ $(shell $(PKG_CONFIG) --libs $(LAY_OUT_LIBRARIES) 2>/dev/null) -lm

$(BUILD)/laid_out.c: $(BUILD)/lay-out
	@$< >$@.part && mv $@.part $@

$(BUILD)/laid_out.o: $(BUILD)/laid_out.c
	$(COMPILE) -iquote src/engine -c -o $@ $<

-include $(wildcard $(LAY_OUT_OBJECTS:.o=.d) $(EMBED_OBJECTS:.o=.d))
