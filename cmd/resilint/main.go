// Resilint finds the faults that turn one slow dependency into an outage: network
// calls that nothing bounds, deadlines that do not fit, and retries that make
// things worse.
//
// It is both a command and a tool for go vet:
//
//	resilint ./...
//	go vet -vettool=$(which resilint) ./...
//
// Run resilint -help for the flags.
package main

import (
	"fmt"
	"os"
	"runtime/debug"

	"github.com/resilint/resilint/internal/cli"
	"github.com/resilint/resilint/internal/vet"
)

// gcPercent trades memory for time. Nearly all that a run allocates is syntax
// and types that die with their package, so the live heap is small.
const gcPercent = 300

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	args := os.Args[1:]
	if !vet.Invoked(args) {
		os.Exit(cli.Main(args))
	}
	if err := vet.Main(args); err != nil {
		fmt.Fprintln(os.Stderr, "resilint:", err)
		os.Exit(cli.ExitError)
	}
}
