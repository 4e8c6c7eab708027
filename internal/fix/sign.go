package fix

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/model"
)

// A sign is how the code that retries can tell a logical error.
type sign struct {
	prelude string // declares what the test needs
	// test spells the condition at c, which only the causes that arrive can get to.
	test func(c cursor, arrives func(model.Cause) bool) string
	// The test reads resp, or else err and perhaps status.
	resp, err, status *types.Var
}

func (s sign) visible(d *Draft, pos token.Pos) bool {
	return !slices.ContainsFunc([]*types.Var{s.resp, s.err, s.status}, func(v *types.Var) bool { return v != nil && !d.visible(v, pos) })
}

func (s sign) guard(test, then string) string {
	return strings.TrimPrefix(code("%s\nif %s {\n%s\n}", s.prelude, test, then), "\n")
}

func anyCause(model.Cause) bool { return true }

func always(test string) func(cursor, func(model.Cause) bool) string {
	return func(cursor, func(model.Cause) bool) string { return test }
}

// signOf finds the sign in the results of an attempt, which reaches the network through the sites below.
func (d *Draft) signOf(call *model.Call, retry *model.Retry, attempt step, below model.Path) (sign, bool) {
	steps, complete := d.steps(below)
	if !complete || logicalCauses(retry) == nil {
		return sign{}, false
	}
	if call.Protocol == model.HTTP {
		return d.statusSign(retry, attempt, steps)
	}
	if attempt.err == nil || !d.keepsError(attempt) || !d.handOn(steps) {
		return sign{}, false
	}
	s, err := sign{err: attempt.err}, attempt.err.Name()
	var tests []string
	for _, cause := range logicalCauses(retry) {
		switch cause.Kind {
		case model.Code:
			tests = append(tests, code("$status.Code(%s) == $codes.%s", err, cause))
		case model.NoRows:
			tests = append(tests, code("$errors.Is(%s, %s.ErrNoRows)", err, d.rowsPackage(append([]step{attempt}, steps...))))
		case model.Constraint:
			// The PostgreSQL drivers have this method.
			state := d.declare(attempt.call, "state", "sqlErr")
			s.prelude = code("var %s interface{ SQLState() string }", state)
			tests = append(tests, code("$errors.As(%s, &%s) && (%s)", err, state, violation(state+".SQLState()")))
		}
	}
	s.test = always(strings.Join(tests, " ||\n"))
	return s, tests != nil && (s.prelude == "" || !d.usesOtherDatabase())
}

// violation spells the test that a SQLSTATE is that of a broken constraint.
func violation(state string) string {
	return code(`%[1]s == "23502" || // not null
%[1]s == "23503" || // foreign key
%[1]s == "23514" || // check
%[1]s == "23505" /* unique */`, state)
}

// rowsPackage returns the package whose ErrNoRows the last of the steps fails with.
func (d *Draft) rowsPackage(steps []step) string {
	if lib := d.libraryOf(steps[len(steps)-1].call.Node()); lib.is("github.com/jackc/pgx") && lib.has("ErrNoRows") {
		return referenceTo(lib.Package)
	}
	return code("$sql")
}

// usesOtherDatabase reports whether the package imports a driver whose errors have no SQLState method.
func (d *Draft) usesOtherDatabase() bool {
	return slices.ContainsFunc(d.editor.pass.Pkg.Imports(), func(p *types.Package) bool {
		return slices.ContainsFunc([]string{"mysql", "sqlite", "mssql"}, func(name string) bool { return strings.Contains(p.Path(), name) })
	})
}
