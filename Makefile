PYTHON ?= python3
VSCODE ?= $(shell for name in code codium code-server; do command -v $$name >/dev/null && echo $$name && break; done)

BIN := .venv/bin
NODE_MODULES := client-vscode/node_modules/.package-lock.json
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
PACKAGE := npm --prefix client-vscode run package -- --out

.PHONY: demo docs test lint e2e bench compare pins vsix vscode
# Targets share one virtual environment and one bundle.
.NOTPARALLEL:

# The examples' conflicts are warnings, so only an error or a crash fails this.
demo: .venv/.has-tiebreak
	$(BIN)/tiebreak check examples --fail-on error

docs: .venv/.has-tiebreak
	$(BIN)/python scripts/generate_docs.py
	$(BIN)/python scripts/agent_files.py

test: .venv/.has-extra-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/.has-extra-dev $(NODE_MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows
	$(BIN)/lint-imports
	npm --prefix client-vscode run lint

e2e: .venv/.has-extra-dev .venv/.has-extra-e2e $(NODE_MODULES)
	scripts/install-editor-tools.sh
	scripts/install-model-tools.sh
	scripts/install-ci-tools.sh
	$(BIN)/pytest tests/e2e --numprocesses 2 --dist loadgroup

bench: .venv/.has-extra-bench
	$(BIN)/python benchmarks/keystroke.py
	$(BIN)/python benchmarks/keystroke.py --histories
	$(BIN)/python benchmarks/neighbours.py
	$(BIN)/python benchmarks/serving.py
	$(BIN)/python benchmarks/checking.py
	$(BIN)/python benchmarks/checking.py --table --runs 1
	$(BIN)/python benchmarks/hooks.py

# Prints the findings that differ between OLD (HEAD) and NEW (the working tree). RULES is a prefix.
compare: .venv/.has-tiebreak
	$(if $(REPOSITORIES),,$(error Name a folder of repositories: make compare REPOSITORIES=/path/to/folder))
	@$(BIN)/python scripts/compare_findings.py "$(REPOSITORIES:~/%=$(HOME)/%)" --old "$(or $(OLD),HEAD)" --new "$(NEW)" --rules "$(RULES)"

# Chooses the exact versions that the tests run with and the extension installs.
pins: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --universal --python-version 3.11 \
		--no-header --no-annotate --output-file constraints.txt
	$(BIN)/python scripts/check_wheels.py

# This build carries a wheel, from which the extension makes its own environment.
vsix: $(NODE_MODULES) | $(BIN)/pip
	rm -rf dist/wheel
	$(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist/wheel .
	WHEEL_FOLDER="$(CURDIR)/dist/wheel" $(PACKAGE) ../dist/tiebreak.vsix

# This build remembers where the checkout's server is, so it needs no setting and is not for sharing.
vscode: .venv/.has-tiebreak $(NODE_MODULES)
	$(if $(VSCODE),,$(error Found no code, codium or code-server on PATH. Name your editor's command: make vscode VSCODE=/path/to/code))
	mkdir -p dist
	CHECKOUT_PROGRAM="$(CURDIR)/$(BIN)/tiebreak" $(PACKAGE) ../dist/tiebreak-local.vsix
	$(VSCODE) --install-extension dist/tiebreak-local.vsix --force

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tiebreak needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.has-tiebreak: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/.has-extra-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	@touch $@ .venv/.has-tiebreak

$(NODE_MODULES): client-vscode/package-lock.json
	npm --prefix client-vscode ci --no-audit --no-fund --loglevel error
