// Resilint finds the faults that turn one slow dependency into an outage: network
// calls that nothing bounds, deadlines that do not fit, and retries that make
// things worse.
//
// It is both a command and a tool for go vet:
//
//	resilint
//	go vet -vettool=$(which resilint) ./...
//
// Run resilint -help for the flags.
package main

import (
	"fmt"
	"os"

	"github.com/resilint/resilint/internal/command/cli"
	"github.com/resilint/resilint/internal/command/collector"
	"github.com/resilint/resilint/internal/vet"
)

func main() {
	collector.Tune()
	args := os.Args[1:]
	if !vet.Invoked(args) {
		os.Exit(cli.Main(args))
	}
	if err := vet.Main(args); err != nil {
		fmt.Fprintln(os.Stderr, "resilint:", err)
		os.Exit(cli.ExitError)
	}
}
