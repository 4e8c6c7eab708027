// Package settings defines the flags that the command, go vet and nogo share.
package settings

import (
	"errors"
	"flag"
	"strings"
	"time"
	"unicode"

	"github.com/resilint/resilint/analyzers"
)

// Register defines a flag in flags for each setting of cfg.
func Register(flags *flag.FlagSet, cfg *analyzers.Config) {
	flags.BoolVar(&cfg.Strict, "strict", false, "also report what is unknown, and the kinds that are off by default")
	flags.BoolVar(&cfg.Tests, "tests", false, "also report findings in test files")
	List(flags, &cfg.Enable, "enable", "switch on these `rules` or rule/kind names")
	List(flags, &cfg.Disable, "disable", "switch off these `rules` or rule/kind names")
	flags.BoolVar(&cfg.Helpers, "helpers", false, "make retry fixes call package resil")
	flags.Func("fix-timeout", "the `duration` that a fix writes (default "+analyzers.DefaultFixTimeout.String()+")", func(value string) error {
		d, err := time.ParseDuration(value)
		if err != nil || d <= 0 {
			return errors.New("need a positive duration such as 10s")
		}
		cfg.FixTimeout = d
		return nil
	})
}

// List defines a flag that takes a comma-separated list and may be repeated.
func List(flags *flag.FlagSet, list *[]string, name, usage string) {
	flags.Func(name, usage, func(value string) error {
		*list = append(*list, strings.FieldsFunc(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
		return nil
	})
}
