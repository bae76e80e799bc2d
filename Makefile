# Each target sets up whatever it lacks. docs/install.md describes them.

PREFIX ?= /usr/local
# Go's installer puts it there, and sudo leaves that folder off the path.
export PATH := $(PATH):/usr/local/go/bin
export GO ?= go
VERSION ?= $(shell scripts/version.sh)
# `make race` and `make fuzz` cover PACKAGES, and each fuzz target runs for FUZZTIME.
PACKAGES ?= ./...
FUZZTIME ?= 20s
# SCREENS is the folder of screenshots that `make bench` measures.
SCREENS ?= .tools/screens
# Property tests draw the same cases at every run, unless given another seed.
export RAPID_SEED ?= 1

TAGS := tesseract,opencv,customenv
GOLANGCI_VERSION := 2.12.2
RUFF_VERSION := 0.17.5
MYPY_VERSION := 2.4.1
# The last MCP Inspector that runs on Node 20, and the client library under it.
MCP_INSPECTOR_VERSION := 0.15.0
MCP_LIBRARY_VERSION := 1.32.3
RUNTIME_VERSION := 1.31.1

GOLANGCI_DIR := .tools/golangci-lint-$(GOLANGCI_VERSION)
PYTHON_DIR := .tools/ruff-$(RUFF_VERSION)-mypy-$(MYPY_VERSION)
MCP_INSPECTOR_DIR := .tools/mcp-inspector-$(MCP_INSPECTOR_VERSION)
RUNTIME_DIR := .tools/onnxruntime-$(RUNTIME_VERSION)

ifeq ($(shell uname -s),Darwin)
RUNTIME := libonnxruntime.dylib
OPENCV_PREFIX ?= $(shell brew --prefix)
DROP_UNUSED := -Wl,-dead_strip
HAS_DISPLAY := yes
else
RUNTIME := libonnxruntime.so
OPENCV_PREFIX ?= /usr
DROP_UNUSED := -Wl,--gc-sections
# The tarball's libraries are in lib/ beside the program. The old kind of path also serves the libraries that those load.
FIND_BUNDLED := -extldflags=-Wl,--disable-new-dtags,-rpath,$$ORIGIN/lib
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)
endif

# Left to itself gocv links all of OpenCV, over 250 libraries that load at every start. With the customenv tag
# and a section for each function, the linker drops all but the two modules that we call.
SECTIONS := -ffunction-sections -fdata-sections -fvisibility=hidden
BUILD_ENV := CGO_ENABLED=1 CGO_CPPFLAGS='-I$(OPENCV_PREFIX)/include/opencv4' \
	CGO_CFLAGS='-O2 $(SECTIONS)' CGO_CXXFLAGS='-O1 -std=c++11 $(SECTIONS)' \
	CGO_LDFLAGS='-L$(OPENCV_PREFIX)/lib $(DROP_UNUSED) -lopencv_core -lopencv_imgproc'
TEST_ENV := MOBAGENT_ONNXRUNTIME='$(CURDIR)/$(RUNTIME_DIR)/$(RUNTIME)' MOBAGENT_MODELS='$(CURDIR)/.tools/ppocr' \
	MCP_INSPECTOR='$(CURDIR)/$(MCP_INSPECTOR_DIR)/node_modules/.bin/mcp-inspector'

TARBALL = dist/mobagent-linux-$(shell $(GO) env GOARCH).tar.gz
STAMP = -X main.version=$(VERSION)
# Nothing is cached for another system, and leaving out the debugger's tables saves compiling time.
CROSS_BUILD = CGO_ENABLED=1 $(GO) build -tags '' -gcflags=all=-dwarf=false -ldflags '-s -w $(STAMP)'
SMOKE_ENV := MOBAGENT_MODELS='$(CURDIR)/.tools/ppocr'

.NOTPARALLEL:
.DELETE_ON_ERROR:
.PHONY: build setup demo test lint install uninstall bench bench-tree bench-phones miniwob env clean
.PHONY: bench-farm farm-drill bench-mcp leaks race fuzz dist tarball deb check-dist cross

build: needs-build bin/$(RUNTIME)
	@echo "building bin/mobagent" >&2
	@$(BUILD_ENV) $(GO) build -tags $(TAGS) -ldflags '$(STAMP) $(FIND_BUNDLED)' -o bin/mobagent ./cmd/mobagent

setup: needs-build+browser+phone build
	@bin/mobagent models pull >&2 || echo "Until the models can be downloaded, Tesseract reads the text." >&2

# A display can be named and yet refuse us, as under sudo. The browser is then unavailable (3), and runs hidden instead.
demo: needs-build+browser build
ifeq ($(HAS_DISPLAY),)
	bin/mobagent demo
else
	bin/mobagent demo --headed || { [ $$? = 3 ] && bin/mobagent demo; }
endif

test: needs-build+browser+phone+test build lint .tools/ppocr $(MCP_INSPECTOR_DIR)
	$(BUILD_ENV) $(TEST_ENV) $(GO) test -count=1 -timeout 30m -tags $(TAGS) ./...
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 $(GO) test -count=1 -exec qemu-aarch64 ./verifier/pixeldiff/...

race: needs-build+browser+phone+test build .tools/ppocr $(MCP_INSPECTOR_DIR)
	$(BUILD_ENV) $(TEST_ENV) $(GO) test -race -count=1 -timeout 60m -tags $(TAGS) $(PACKAGES)

fuzz: needs-build+browser+phone+test build .tools/ppocr
	@$(BUILD_ENV) $(TEST_ENV) scripts/fuzz.sh $(FUZZTIME) $(TAGS) $(PACKAGES)

lint: needs-build+lint $(GOLANGCI_DIR) $(PYTHON_DIR)
	$(BUILD_ENV) $(GOLANGCI_DIR)/bin/golangci-lint run --build-tags $(TAGS) ./...
	$(BUILD_ENV) $(GO) vet -tags $(TAGS) ./...
	$(GO) vet ./...
	$(GO) build -o /dev/null ./cmd/mobagent
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 $(GO) vet ./verifier/pixeldiff/...
	shellcheck .ci/run scripts/*.sh packaging/*.sh
	$(PYTHON_DIR)/bin/ruff check .
	$(PYTHON_DIR)/bin/ruff format --check .
	PYTHONPATH=$(PYTHON_DIR) python3 -m mypy models/train
	PYTHONPATH=$(PYTHON_DIR) python3 -m mypy benchmarks/peers

install: bin/NOTICES.txt
	@packaging/install.sh install '$(DESTDIR)' '$(PREFIX)'

uninstall:
	@packaging/install.sh uninstall '$(DESTDIR)' '$(PREFIX)'

bench: needs-build+bench build .tools/ppocr .tools/peers $(SCREENS)
	$(TEST_ENV) bin/mobagent bench '$(SCREENS)'
	$(TEST_ENV) PYTHONPATH=.tools/peers python3 benchmarks/peers/compare.py '$(SCREENS)'

TEST_PHONE = $(BUILD_ENV) $(TEST_ENV) $(GO) run -tags $(TAGS) ./internal/testphone/testphones --

bench-mcp: needs-build+browser+phone+test build .tools/ppocr
	$(TEST_PHONE) $(GO) run ./benchmarks/mcp

leaks: needs-build+browser+phone+test build .tools/ppocr
	$(TEST_PHONE) $(GO) run ./benchmarks/mcp -leaks $(or $(FOR),30m)

# 1,000 jobs over three workers and three servers, with one of each killed.
farm-drill: needs-build+phone+test build .tools/ppocr
	$(BUILD_ENV) $(TEST_ENV) $(GO) test -tags $(TAGS) -count=1 -v -run FarmDrill ./cmd/mobagent -drill.jobs 1000 -drill.phones 8 -drill.lease 20s

bench-farm: needs-build
	$(GO) test -run '^$$' -bench Queue -benchtime 3000x ./internal/farm/worker

bench-tree: needs-build+phone+test build .tools/ppocr
	$(BUILD_ENV) $(TEST_ENV) $(GO) test -tags $(TAGS) ./agent -run '^$$' -bench TreeCost -benchtime 3x

bench-phones: needs-build+phone+test build .tools/ppocr
	$(BUILD_ENV) $(GO) build -tags $(TAGS) -o .tools/bin/ ./internal/testphone/testphones ./benchmarks/manyphones
	$(TEST_ENV) .tools/bin/testphones -n 32 -realistic -size 1080x2400 -- \
		.tools/bin/manyphones bin/mobagent run benchmarks/manyphones/tour.flow --vision-only

# MINIWOB holds more options, such as: -players goal,plain -sights tree,vision -model qwen3.5:4b
miniwob: needs-build+browser build .tools/ppocr .tools/miniwob
	$(BUILD_ENV) $(TEST_ENV) $(GO) run -tags $(TAGS) ./benchmarks/miniwob -pages .tools/miniwob/miniwob/html $(MINIWOB)

dist: tarball deb
	@ls -1 dist/*.tar.gz dist/*.deb

tarball: needs-dist bin/NOTICES.txt
	@mkdir -p dist && packaging/tarball.sh $(TARBALL)

deb: needs-dist bin/NOTICES.txt
	@mkdir -p dist && rm -f dist/mobagent_*.deb && packaging/deb.sh '$(VERSION)' dist

check-dist: dist .tools/ppocr .tools/screens
	@$(SMOKE_ENV) packaging/check.sh $(TARBALL) dist/mobagent_*.deb .tools/screens/0.png

cross: needs-cross build $(RUNTIME_DIR)-arm64 .tools/ppocr .tools/screens
	GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc $(CROSS_BUILD) -o bin/windows-amd64/mobagent.exe ./cmd/mobagent
	GOOS=linux GOARCH=arm64 CC=aarch64-linux-gnu-gcc $(CROSS_BUILD) -o bin/linux-arm64/mobagent ./cmd/mobagent
	@cp $(RUNTIME_DIR)-arm64/* bin/linux-arm64
	@$(SMOKE_ENV) packaging/smoke.sh .tools/screens/0.png ppocr '$(CURDIR)/scripts/arm64.sh' '$(CURDIR)/bin/linux-arm64/mobagent'

# After `eval "$(make -s env)"`, plain go commands and editors build and test as make does.
env:
	@echo "export $(BUILD_ENV) $(TEST_ENV) GOFLAGS='$(GOFLAGS) -tags=$(TAGS)'"

clean:
	rm -rf bin dist .tools

needs-%:
	@scripts/packages.sh $(subst +, ,$*)

bin/$(RUNTIME): $(RUNTIME_DIR)
	@mkdir -p bin && install -m 755 $(RUNTIME_DIR)/$(RUNTIME) $@

bin/NOTICES.txt: build
	@packaging/notices.sh bin/mobagent $(RUNTIME_DIR) >$@

$(RUNTIME_DIR):
	@scripts/runtime.sh $(RUNTIME_VERSION) $@

$(RUNTIME_DIR)-arm64:
	@scripts/runtime.sh $(RUNTIME_VERSION) $@ 'Linux aarch64'

$(GOLANGCI_DIR):
	@scripts/golangci-lint.sh $(GOLANGCI_VERSION) $@

$(PYTHON_DIR):
	$(call pip-install,ruff==$(RUFF_VERSION) mypy==$(MYPY_VERSION))

.tools/peers: benchmarks/peers/requirements.txt
	$(call pip-install,--requirement $<)

.tools/ppocr: | build
	@scripts/test-models.sh bin/mobagent $@

$(MCP_INSPECTOR_DIR):
	@rm -rf $@.part && mkdir -p $@.part
	npm install --loglevel error --no-audit --no-fund --ignore-scripts --prefix $@.part \
		@modelcontextprotocol/inspector@$(MCP_INSPECTOR_VERSION) @modelcontextprotocol/sdk@$(MCP_LIBRARY_VERSION)
	@mv $@.part $@

.tools/miniwob:
	@scripts/wheel.sh miniwob==1.1.0 any 297006e84219d56ad037e843527ed773a4a82509dc43b6031ec4a3ad3e3e61d9 $@ 'miniwob/html/*'

.tools/screens:
	$(BUILD_ENV) $(GO) run -tags $(TAGS) ./scripts/screens $@

# The folder appears whole or not at all, so that an interrupted run is not taken for a finished one.
define pip-install
@rm -rf $@ $@.part
python3 -m pip install --quiet --no-warn-conflicts --root-user-action ignore --target $@.part $(1)
@mv $@.part $@
endef
