WANTED_PYTHON := python$(shell cat .python-version)
PYTHON ?= $(if $(shell command -v $(WANTED_PYTHON) 2>/dev/null),$(WANTED_PYTHON),python3)
GAME ?= chomp
GAMES := chomp deeper
BIN := .venv/bin
SETUP := @$(PYTHON) tools/bootstrap.py
C_FILES = $(shell find rom_src examples tests bench -name '*.[ch]' -not -path '*/build/*')
GENERATORS = $(wildcard rom_src/*/generate.py examples/*/generate.py)

.PHONY: rom test lint format bench soak play pictures clean

rom:
	$(SETUP)
	@set -e; for game in $(GAMES); do $(BIN)/gbforge build rom_src/$$game --out build; done

test: rom
	$(SETUP) test
	$(BIN)/pytest -n auto --dist worksteal --gb-cov-lcov build/coverage.info \
		$(foreach folder,$(GAMES) engine,--gb-cov-min rom_src/$(folder)=95)

lint:
	$(SETUP) test lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy tools/gbforge tools/bootstrap.py bench
	@set -e; for file in $(GENERATORS); do echo mypy $$file; $(BIN)/mypy $$file; done
	$(BIN)/lint-imports --no-logo
	@echo clang-format; $(BIN)/clang-format --dry-run --Werror $(C_FILES)

format:
	$(SETUP) test lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(C_FILES)

bench: rom
	$(SETUP) test
	$(BIN)/python -m bench $(ONLY)

soak: rom
	$(SETUP) test
	$(BIN)/pytest -n auto --dist worksteal tests/games -k soak --soak-frames 2000000

play: rom
	$(BIN)/gbforge run build/$(GAME).gb

pictures: rom
	$(SETUP) test
	@set -e; for game in $(GAMES); do $(BIN)/python -m tests.games.$$game.pictures; done

# Battery saves (*.sav) are a player's own and stay.
clean:
	find build -mindepth 1 -maxdepth 1 -not -name .gitkeep -not -name '*.sav' -exec rm -rf {} +
