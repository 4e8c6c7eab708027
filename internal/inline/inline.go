// Package inline runs analyzers one after another on a package that is already
// loaded.
package inline

import "golang.org/x/tools/go/analysis"

// Run runs each of roots, and before it those that it requires, once each and with
// a copy of pass. It returns the results of all.
func Run(pass analysis.Pass, roots ...*analysis.Analyzer) (map[*analysis.Analyzer]any, error) {
	pass.ResultOf = map[*analysis.Analyzer]any{}
	for _, a := range Order(roots...) {
		own := pass
		own.Analyzer = a
		result, err := a.Run(&own)
		if err != nil {
			return nil, err
		}
		pass.ResultOf[a] = result
	}
	return pass.ResultOf, nil
}

// Order returns roots and all that they require, each after its requirements.
func Order(roots ...*analysis.Analyzer) []*analysis.Analyzer {
	var (
		order []*analysis.Analyzer
		seen  = map[*analysis.Analyzer]bool{}
		visit func([]*analysis.Analyzer)
	)
	visit = func(analyzers []*analysis.Analyzer) {
		for _, a := range analyzers {
			if !seen[a] {
				seen[a] = true
				visit(a.Requires)
				order = append(order, a)
			}
		}
	}
	visit(roots)
	return order
}
