// Command donothing is the cheapest vet tool that uses facts, and so runs on every
// dependency as resilint does. It is the benchmark's floor.
package main

import (
	"flag"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

type fact struct{}

func (*fact) AFact() {}

func main() {
	flag.String("fix-timeout", "", "ignored; the benchmark varies it to defeat the cache")
	unitchecker.Main(&analysis.Analyzer{
		Name:      "donothing",
		Doc:       "do nothing",
		FactTypes: []analysis.Fact{new(fact)},
		Run:       func(*analysis.Pass) (any, error) { return nil, nil },
	})
}
