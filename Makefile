# Every target does its own set-up, given Go and Node.

VERSION  := $(shell sed -n 's/^  "version": "\(.*\)",/\1/p' js/package.json)
GOBUILD  := go build -trimpath -buildvcs=false
BUILDCLI := CGO_ENABLED=0 $(GOBUILD) -ldflags="-s -w -X main.version=$(VERSION)"
PACKWASM := go run ./cmd/packwasm
SYSTEMS  := linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
MODULES  := js/node_modules/.package-lock.json
GOLANGCI  = $(shell CGO_ENABLED=0 go -C .tools tool -n golangci-lint)
TSX      := $(CURDIR)/js/node_modules/.bin/tsx
CAN_RACE := { [ "$$(go env CGO_ENABLED)" = 1 ] || [ "$$(go env GOOS)" = darwin ]; }
NO_RACE  := The race detector needs cgo: install a C compiler (apt-get install gcc libc6-dev), and leave CGO_ENABLED unset.
# ./... leaves out folders named testdata.
PKG      ?= ./... ./testdata ./testdata/corpus ./testdata/servers
POLICY   ?= testdata/examples/blog.toml
FUZZ     ?= Fuzz
FUZZTIME ?= 1m

export WRANGLER_SEND_METRICS := false
# A shared cache gives the paths of another clone, and once that is gone its nolint comments are not seen.
export GOLANGCI_LINT_CACHE := $(CURDIR)/build/golangci

.PHONY: help run build wasm worker node-cli js tarball cross dist demo chromium firefox astro \
	test test-core test-go test-race test-hugo test-docs test-js test-arm64 test-servers fuzz conformance \
	bench bench-matching bench-cli bench-logs bench-features bench-worker bench-hugo bench-widget lint lint-go lint-js clean clean-js
.NOTPARALLEL:

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 14

# check exits 1 when it finds a blocked URL, which here is the point.
run: build ## Write build/robots.txt from POLICY, and show verdicts for it
	build/crawlrules generate $(POLICY) -o build/robots.txt
	@cat build/robots.txt; echo
	build/crawlrules check build/robots.txt --urls testdata/examples/urls.txt || [ $$? -eq 1 ]

build: ## The CLI, at build/crawlrules
	$(BUILDCLI) -o build/crawlrules ./cmd/crawlrules

# For size: no inlining in the packages that have no hot loop, and no bounds checks inside the standard library.
# With one thread, a collection is quickest all at once; in the background it may never finish.
wasm: ## The core, at build/crawlrules.wasm
	GOOS=wasip1 GOARCH=wasm $(GOBUILD) -gcflags=std=-B \
	  $(foreach cold,lint policy diff message serverrules internal/smalljson internal/spell,-gcflags=./wasm/$(cold)/...=-l) \
	  -ldflags="-s -w -X runtime.godebugDefault=gcstoptheworld=1" -buildmode=c-shared -o build/crawlrules.wasm ./wasm/module
	$(PACKWASM) build/crawlrules.wasm

# Inside a function whose parameter is named globalThis, Go's support code sets no real global.
worker: ## The Worker's Go program and its support code, in js/dist
	mkdir -p js/dist/worker
	GOOS=js GOARCH=wasm $(GOBUILD) -ldflags="-s -w" -o js/dist/worker.wasm ./cmd/worker
	$(PACKWASM) js/dist/worker.wasm
	{ echo 'export default function newGo(globalThis) {' && \
	  cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" && \
	  echo 'const { fs, crypto, performance, setTimeout, clearTimeout } = globalThis;' && \
	  echo 'return new globalThis.Go(); }'; } > js/dist/worker/wasm-exec.js

# Built outside js/dist, where Go can see that it is up to date. It collects garbage as the core does.
node-cli:
	GOOS=js GOARCH=wasm $(GOBUILD) -ldflags="-s -w -X main.version=$(VERSION) -X runtime.godebugDefault=gcstoptheworld=1" \
	  -o build/cli.wasm ./cmd/crawlrules
	$(PACKWASM) build/cli.wasm

$(MODULES): js/package-lock.json
	cd js && npm ci --no-audit --no-fund

js: clean-js wasm worker node-cli $(MODULES)
	mkdir js/dist/cli
	cp build/cli.wasm js/dist/cli/
	cp build/crawlrules.wasm LICENSE js/dist/
	.ci/notices wasip1-wasm:./wasm/module js-wasm:./cmd/worker js-wasm:./cmd/crawlrules > js/dist/wasm.licenses.txt
	cd js && npm run --silent build

tarball: js ## The npm package, at build/crawlrules-VERSION.tgz
	cd js && npm pack --silent --pack-destination ../build

cross: $(SYSTEMS:%=cross-%) ## The CLI for Linux, macOS and Windows, at build/crawlrules-VERSION-OS-ARCH

cross-%:
	GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) $(BUILDCLI) \
	  -o build/crawlrules-$(VERSION)-$*$(if $(filter windows-%,$*),.exe) ./cmd/crawlrules
	.ci/notices $*:./cmd/crawlrules > build/crawlrules-$(VERSION)-$*.licenses.txt

dist: build tarball cross ## The CLI for every system, the core and the npm package, in build/

demo: js ## Serve the widget's page on loopback
	cd js && npm run --silent demo

test: test-go test-hugo test-docs test-js ## Every test that needs no corpus
	@if $(CAN_RACE); then $(MAKE) --no-print-directory test-race; else echo 'WARNING: make test-race was not run. $(NO_RACE)' >&2; fi

test-core: ## The quick part: the Go library and the command line
	go test $$(go list ./wasm/... | grep -v -e /wasm/module -e /wasm/client) ./cmd/crawlrules

# -count=1, because these build or read files that Go's test cache does not watch.
test-go:
	go test -count=1 ./...
	go -C cmd/bench/matching test -count=1 ./...

# Of wasm/match, only the tests that share a matcher: the others are slow under the detector.
test-race:
	@$(CAN_RACE) || { echo '$(NO_RACE)' >&2; exit 1; }
	@go test -list Concurrent ./wasm/match | grep -q ^Test || { echo 'wasm/match has no test with Concurrent in its name' >&2; exit 1; }
	go test -count=1 -race -run Concurrent ./wasm/match ./wasm/logs ./wasm/client
	go test -count=1 -race ./wasm/serve ./cmd/internal/verify ./cmd/internal/printers/verdicts ./cmd/internal/audit

test-hugo:
	go -C hugo-module/tests test -count=1 ./...

test-docs:
	go -C docs/tests test -count=1 ./...

chromium: $(MODULES)
	.ci/get-chromium

firefox:
	.ci/get-firefox

astro: js/test/astro/node_modules/.package-lock.json

js/test/astro/node_modules/.package-lock.json: js/test/astro/package-lock.json
	cd js/test/astro && npm ci --ignore-scripts --no-audit --no-fund

test-js: build tarball chromium firefox astro
	cd js && node --test --test-concurrency=3 --test-reporter=spec test/*.test.mjs

test-arm64: build cross-linux-arm64 ## Run the arm64 Linux program under qemu-user, against this machine's
	.ci/get-qemu
	cd js && CRAWLRULES="qemu-aarch64 $(CURDIR)/build/crawlrules-$(VERSION)-linux-arm64" \
	  node --test --test-reporter=spec test/cli-commands.test.mjs

test-servers: ## Tests on real nginx, Apache, Caddy and HAProxy
	.ci/get-servers
	go test -count=1 -tags servers -run Servers ./wasm/logs ./wasm/serverrules

fuzz: ## Run each fuzz target whose name has FUZZ in it, for FUZZTIME
	@targets=$$(grep -rEo --include='*_test.go' --exclude-dir=node_modules '^func Fuzz\w*' . | sed 's/:func /:/' | grep ':.*$(FUZZ)') || \
	  { echo 'No fuzz target has $(FUZZ) in its name' >&2; exit 1; }; \
	for target in $$targets; do \
	  echo "== $$target"; \
	  go -C "$${target%/*}" test -run '^$$' -fuzz "^$${target#*:}$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || failed="$$failed $$target"; \
	done; \
	[ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }

conformance: ## Compare with recorded verdicts on real files; see docs/testing.md
	go test -count=1 -tags conformance -v -run 'Conformance|RealFiles' ./wasm/bots ./wasm/module ./wasm/policy ./wasm/diff ./wasm/lint ./wasm/logs ./cmd/internal/policytext ./cmd/internal/starter

bench: bench-matching bench-cli bench-logs bench-features bench-worker bench-hugo bench-widget ## Time everything; see docs/performance.md

bench-matching: js
	go -C cmd/bench/matching run . "$(TSX) $(CURDIR)/js/bench/matching.ts" $(PEER)

bench-cli: build
	go run ./cmd/bench/cli build/crawlrules

bench-logs: build
	go run ./cmd/bench/logs build/crawlrules

bench-features: build tarball
	@if [ -d "$${CORPUS:-../shared/corpus}" ]; then \
	  go test -tags conformance -run '^$$' -bench LargeFiles ./wasm/policy ./wasm/lint ./wasm/diff; \
	else echo 'There is no corpus, so only generated inputs are timed.' >&2; fi
	$(TSX) js/bench/features.ts

bench-worker: build tarball
	cd js && $(TSX) bench/worker.ts && $(TSX) bench/worker-merge.ts && $(TSX) bench/worker-soak.ts

bench-hugo:
	go -C hugo-module/tests run ./bench

bench-widget: js chromium
	cd js && $(TSX) bench/widget.ts

lint: lint-go lint-js ## golangci-lint, Biome and tsc

# The unused check cannot see that go:wasmexport uses a function.
lint-go:
	$(GOLANGCI) run $(PKG)
	GOOS=wasip1 GOARCH=wasm $(GOLANGCI) run --tests=false --disable unused ./wasm/module
	GOOS=js GOARCH=wasm $(GOLANGCI) run --tests=false ./cmd/worker ./wasm/serve ./cmd/bench/load/stock ./cmd/internal/system
	cd hugo-module/tests && $(GOLANGCI) run ./...
	cd docs/tests && $(GOLANGCI) run ./...
	cd cmd/bench/matching && $(GOLANGCI) run ./...

lint-js: $(MODULES)
	cd js && npm run --silent lint

clean: clean-js ## Remove what was built
	rm -rf build

# Whatever is in js/dist gets packed.
clean-js:
	rm -rf js/dist
