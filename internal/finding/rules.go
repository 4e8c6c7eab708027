package finding

import (
	"slices"
	"strings"
)

// KindUnknown is the kind of every check whose verdict is Unknown.
const KindUnknown = "unknown"

// Names returns the names of rules.
func Names(rules []*Rule) []string {
	names := make([]string, len(rules))
	for i, r := range rules {
		names[i] = r.Name
	}
	return names
}

// Exists reports whether name, "rule" or "rule/kind", is among rules.
func Exists(rules []*Rule, name string) bool {
	ruleName, kind, hasKind := strings.Cut(name, "/")
	return slices.ContainsFunc(rules, func(r *Rule) bool {
		return r.Name == ruleName && (!hasKind || slices.ContainsFunc(r.Kinds, func(k Kind) bool { return k.Name == kind }))
	})
}

// Summary returns the first line of the rule's doc.
func (r *Rule) Summary() string {
	line, _, _ := strings.Cut(r.Doc, "\n")
	return line
}
