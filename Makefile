PYTHON ?= python3
BIN := .venv/bin
ENV := .venv/.installed
AXE_VERSION := 4.14.1

.PHONY: site models test lint docs bench axe pin

site: models ## Build this repository's own site in _site/
	$(BIN)/harnessbook build --strict

models: $(ENV) ## Regenerate generated/harness_models from schemas/
	$(BIN)/harnessbook models

test: $(ENV)
	$(BIN)/pytest -n auto

lint: $(ENV) ## Style, types, layers, and that nothing generated is stale
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/harnessbook models --check
	$(BIN)/harnessbook check --strict

docs: $(ENV) ## Regenerate the command reference and the rule table
	$(BIN)/python -m tests.support.generated_docs

bench: $(ENV)
	$(BIN)/python -m benchmarks.site

axe: $(ENV) ## Fetch axe-core for the accessibility tests; needs npm
	npm install --silent --no-save --ignore-scripts --prefix .venv axe-core@$(AXE_VERSION)

pin: ## Pin the newest allowed version of every dependency
	rm -rf .venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(ENV): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
