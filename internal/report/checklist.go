package report

import "github.com/resilint/resilint/internal/model"

// A Row is one question of the review checklist.
type Row struct {
	Rule, Question string
	Checked        int // how many places
	// Faults has those that are not waived, whether or not they fail the run.
	Faults, Unknowns, Waived []*Check
}

// An Answer is the outcome of a Row.
type Answer string

// The answers.
const (
	Pass           Answer = "pass"
	Fail           Answer = "fail"
	NotKnown       Answer = "not known"
	NothingToCheck Answer = "nothing to check"
)

// Answer returns the outcome of the row.
func (row Row) Answer() Answer {
	switch {
	case len(row.Faults) > 0:
		return Fail
	case len(row.Unknowns) > 0:
		return NotKnown
	case row.Checked == 0:
		return NothingToCheck
	}
	return Pass
}

// Checklist returns a row for each rule that asks a question.
func (r *Report) Checklist() []Row {
	var rows []Row
	for _, rule := range r.Rules {
		if rule.Question == "" {
			continue
		}
		row := Row{Rule: rule.Name, Question: rule.Question}
		for _, c := range r.Checks {
			if c.Rule != rule.Name {
				continue
			}
			row.Checked++
			switch {
			case c.Status == Waived:
				row.Waived = append(row.Waived, c)
			case c.Verdict == model.Fault:
				row.Faults = append(row.Faults, c)
			case c.Verdict == model.Unknown:
				row.Unknowns = append(row.Unknowns, c)
			}
		}
		rows = append(rows, row)
	}
	return rows
}
