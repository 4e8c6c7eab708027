//go:build unix

// Command bench compares the cost of resilint with that of golangci-lint running
// noctx alone, and with that of a vet tool that does nothing. Run it with
// "make bench", or "make bench DIR=path/to/a/module".
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"text/tabwriter"
)

var (
	resilint  = flag.String("resilint", "bin/resilint", "the resilint `binary`")
	peer      = flag.String("golangci-lint", "bin/golangci-lint", "the golangci-lint `binary`")
	doNothing = flag.String("donothing", "bin/donothing", "the `binary` of the vet tool that does nothing")
	runs      = flag.Int("runs", 3, "how many runs to take the median of, except with an empty build cache")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	flag.Parse()
	if flag.NArg() > 1 || *runs < 1 {
		log.Fatal("usage: bench [flags] [module directory]")
	}
	if err := compare(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func compare(module string) error {
	scratch, err := os.MkdirTemp("", "resilint-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, binary := range []*string{resilint, peer, doNothing} {
		if *binary, err = filepath.Abs(*binary); err != nil {
			return err
		}
	}
	if module == "" {
		module = filepath.Join(scratch, "module")
		if err := generate(module); err != nil {
			return err
		}
	}
	b := &bench{module: module, scratch: scratch}
	if _, err := b.run("go", "list", "-deps", "-test", "./..."); err != nil { // downloads
		return err
	}

	command := b.command(*resilint, "./...")
	noctx := b.command(*peer, "run", "--no-config", "--default=none", "--enable=noctx", "--allow-parallel-runners", "./...")
	fmt.Printf("%s/%s, %d CPUs, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Case\tTool\tCPU s\tWall s\tPeak MB\tCPU against resilint")
	// The peer's first run fills the build cache for the cases after it.
	for _, c := range []struct {
		name, other string
		runs        int
		ours, peers trial
	}{
		{"empty build cache", "golangci-lint with noctx", 1, command, noctx},
		{"dependencies compiled", "golangci-lint with noctx", *runs, command, noctx},
		{"as a vet tool", "a tool that does nothing", *runs, b.vet(*resilint), b.vet(*doNothing)},
	} {
		log.Printf("measuring: %s", c.name)
		ours, theirs, err := compareMedians(c.runs, c.ours, c.peers)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\tresilint\t%s\t1.00\n", c.name, ours)
		fmt.Fprintf(table, "\t%s\t%s\t%.2f\n", c.other, theirs, theirs.cpu.Seconds()/ours.cpu.Seconds())
	}
	return table.Flush()
}
