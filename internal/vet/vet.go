// Package vet makes resilint a tool for go vet -vettool.
package vet

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/command/format"
	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/settings"
)

// Invoked reports whether args, without the program's name, come from go vet.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-flags" || last == "-V=full") || filepath.IsAbs(last) && filepath.Base(last) == "vet.cfg"
}

// Main answers go vet. When it gets as far as analysing a package, unitchecker
// ends the process and Main does not return.
func Main(args []string) error {
	// The analyzers depend on the flags, so these are read before unitchecker,
	// which is then given only its own.
	var given settings.Flags
	flags := flag.NewFlagSet("resilint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	given.Register(flags)
	asJSON := flags.Bool("json", false, "emit JSON output")
	diff := flags.Bool("diff", false, "with -fix, print a unified diff instead of changing files")
	switch args[0] {
	case "-flags":
		return describe(os.Stdout, flags)
	case "-V=full":
		// unitchecker would fail on every standard package, and not say why.
		if err := load.CheckToolchain(os.Getenv("GOVERSION")); err != nil {
			return err
		}
		return identify(os.Stdout)
	}
	fix := flags.Bool("fix", false, "apply the suggested fixes") // go vet's own flag
	if err := flags.Parse(args); err != nil {
		return err
	}

	u, err := readUnit(flags.Arg(0))
	if err != nil {
		return err
	}
	if err := u.checkNamed(); err != nil {
		return err
	}
	file, err := u.settingsFor(given.Config)
	if err != nil {
		return err
	}
	cfg, named := given.Over(file), !u.VetxOnly
	cfg.OnWarning = func(line string) { fmt.Fprintln(os.Stderr, format.Plain(line)) }
	cfg.Named = func(path string) bool { return named && path == u.ImportPath }
	suite, err := analyzers.New(cfg)
	if err != nil {
		return err
	}
	rules := suite.Analyzers
	if u.cacheIgnoresRole() && !*fix {
		if rules, err = u.reportAsIfNamed(rules); err != nil {
			return err
		}
	}
	if err := u.outline(); err != nil {
		return err
	}
	os.Args = []string{os.Args[0], fmt.Sprint("-json=", *asJSON), fmt.Sprint("-fix=", *fix), fmt.Sprint("-diff=", *diff), u.file}
	unitchecker.Main(rules...)
	return nil
}

// describe tells go vet which flags to pass on.
func describe(w io.Writer, flags *flag.FlagSet) error {
	type description struct {
		Name  string
		Bool  bool
		Usage string
	}
	var all []description
	flags.VisitAll(func(f *flag.Flag) {
		argument, usage := flag.UnquoteUsage(f)
		all = append(all, description{f.Name, argument == "", usage})
	})
	return json.NewEncoder(w).Encode(all)
}
