# Needs only Go and make. DIR is the module that "make bench" measures.

# The fixtures in testdata are faulty on purpose, and have no tests of their own.
LINTED := . resil examples plugin/testdata/golangci

.PHONY: build example test lint bench bin/resilint bin/golangci-lint bin/donothing

build: bin/resilint

example: bin/resilint
	@bin/resilint -C examples ./faulty/... || test $$? -eq 1

# The first run builds golangci-lint, which takes a few minutes.
test:
	go test -timeout 30m ./...
	go -C resil test -race ./...
	go -C examples test ./...

lint: bin/resilint bin/golangci-lint
	for module in $(LINTED); do \
		(cd $$module && "$(CURDIR)/bin/golangci-lint" run --config "$(CURDIR)/.golangci.yml" ./... && go vet ./...) || exit; \
	done
	bin/resilint -unused-ignores ./...
	bin/resilint -unused-ignores -C resil ./...
	bin/resilint -unused-ignores -strict -C examples ./mended/...

bench: bin/resilint bin/golangci-lint bin/donothing
	go run ./internal/bench $(if $(DIR),"$(DIR)")

bin/resilint:
	go build -o $@ ./cmd/resilint

# golangci-lint at a pinned version, with the plugin in it.
bin/golangci-lint:
	go -C plugin/testdata/golangci build -o "$(CURDIR)/$@" .

bin/donothing:
	go build -o $@ ./internal/bench/donothing
