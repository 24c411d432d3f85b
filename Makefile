PYTHON ?= python3
BIN := .venv/bin
WEB := clients/upcard_clients/web
FLOORS := .venv/floors
INSTALL_FLOORS := $(FLOORS)/bin/python -m pip install --quiet --disable-pip-version-check \
	-c $(FLOORS)/constraints.txt
WARM_UP := python -m tests.support.warm_up
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: serve test test-long test-floors kernels lint bench pins clean

serve: .venv/installed
	@exec $(BIN)/upcard serve $(ARGS)

test: kernels
	$(BIN)/pytest --numprocesses 2 -m 'not long' $(ARGS)

# Cold compiles, long simulations, killed servers, a Dask cluster, and the commands in the docs.
test-long: kernels .venv/installed-learners
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m long $(ARGS)
	@$(MAKE) --no-print-directory test-floors

# Tests that between them use every dependency and extra, on the lowest versions in pyproject.toml.
test-floors: export NUMBA_CACHE_DIR = $(abspath $(FLOORS))/kernels
test-floors: $(FLOORS)/installed
	@{ $(FLOORS)/bin/upcard simulate --hands 1; $(FLOORS)/bin/$(WARM_UP) plain; } >/dev/null 2>&1 & \
		$(FLOORS)/bin/$(WARM_UP) luck-free; wait
	$(FLOORS)/bin/pytest --numprocesses 2 --dist worksteal $$(grep -v '^#' tests/floors.txt)

# Side by side and first, or each test process would compile them all for itself.
kernels: .venv/installed-dev
	@$(BIN)/python -m compileall -q protocol server clients
	@export XDG_CACHE_HOME=$(abspath .venv)/cache; \
		{ $(BIN)/upcard round-ev; $(BIN)/upcard simulate --hands 1; $(BIN)/$(WARM_UP) plain; } \
		>/dev/null 2>&1 & $(BIN)/$(WARM_UP) luck-free; wait

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint $(WEB)
	npx prettier --check --log-level warn '$(WEB)/**/*.{js,css}'
	shellcheck .ci/run $$(git ls-files '*.sh')

# LIBREBLACKJACK and FARMER_TIMER are the paths of the peers' programs. See docs/internals/speed.md.
bench: .venv/installed
	$(BIN)/python -m bench --libreblackjack "$(LIBREBLACKJACK)" --farmer-timer "$(FARMER_TIMER)" \
		$(ARGS)

# Moves every pin to its newest release. Needs uv.
pins:
	uv pip compile --quiet --upgrade --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate pyproject.toml -o constraints.txt

clean:
	rm -rf .venv dist node_modules

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Upcard into .venv"
	@$(INSTALL) -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Upcard and its test tools into .venv"
	@$(INSTALL) -e '.[dev]'
	@touch .venv/installed $@

# Apart from the other test tools, as PyTorch is large and only `make test-long` trains with it.
.venv/installed-learners: .venv/installed-dev
	@echo "Installing Stable-Baselines3 into .venv"
	@$(INSTALL) torch==2.13.0 stable-baselines3==2.9.2 sb3-contrib==2.9.2
	@touch $@

# Without build isolation, so that the lowest hatchling builds it.
$(FLOORS)/installed: pyproject.toml constraints.txt tests/support/floors.py | $(BIN)/python
	@echo "Installing Upcard and its lowest dependencies into $(FLOORS)"
	@$(BIN)/python -m venv --clear $(FLOORS)
	@$(BIN)/python -m tests.support.floors > $(FLOORS)/constraints.txt
	@$(INSTALL_FLOORS) hatchling editables
	@$(INSTALL_FLOORS) --no-build-isolation -e '.[cluster,gym,plot,postgres]' hypothesis jsonschema \
		openapi-spec-validator pytest pytest-asyncio pytest-timeout pytest-xdist pyyaml
	@touch $@
