package model

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/semver"

	"github.com/resilint/resilint/internal/yamlfile"
)

// Default is the types of a setting's default. Zero stands for none.
type Default interface{ Span | Number | None }

// A Span is a positive duration.
type Span = yamlfile.Duration

// A Number is a positive whole number.
type Number = yamlfile.Count

// None is the default of a setting that cannot have one.
type None int

// UnmarshalText refuses every value.
func (*None) UnmarshalText([]byte) error { return errors.New("this setting cannot have one") }

// A Path is an import path, in which * matches within a name, ** across names, and {a,b} either.
type Path string

var pathSyntax = regexp.MustCompile(`^\{?\w[\w.~+*{},/-]*$`)

// maxChoices bounds the {a,b} in a pattern, since their combinations are tried one by one.
const maxChoices = 4

func isPattern(text string) bool {
	return doublestar.ValidatePattern(text) && strings.Count(text, "{") <= maxChoices
}

// UnmarshalText reads a path.
func (p *Path) UnmarshalText(text []byte) error {
	switch *p = Path(text); {
	case strings.Contains(string(text), "..."):
		return errors.New("write ** in place of the three dots")
	case !pathSyntax.Match(text) || strings.HasSuffix(string(text), "/") || !isPattern(string(text)):
		return fmt.Errorf("need an import path such as example.com/pay, not %s", yamlfile.Quote(string(text)))
	}
	return nil
}

// Matches reports whether p stands for the package at path.
func (p Path) Matches(path string) bool { return matches(string(p), path) }

// IsExact reports whether p stands for one package only.
func (p Path) IsExact() bool { return !strings.ContainsAny(string(p), wildcards) }

const wildcards = "*{"

func matches(pattern, text string) bool {
	// Nearly every pattern is for another library, which shows in its first letters.
	for i := range min(len(pattern), len(text)) {
		if c := pattern[i]; c == '*' || c == '{' {
			break
		} else if c != text[i] && c != '/' {
			return false
		}
	}
	i := strings.IndexAny(pattern, wildcards)
	if i < 0 {
		return pattern == text
	}
	return strings.HasPrefix(text, strings.TrimSuffix(pattern[:i], "/")) && doublestar.MatchUnvalidated(pattern, text)
}

// A Release is the version of a Go module.
type Release string

// UnmarshalText reads a version.
func (r *Release) UnmarshalText(text []byte) error {
	if *r = Release(text); !semver.IsValid(string(text)) {
		return fmt.Errorf("need a version such as v1.4.0, not %s", yamlfile.Quote(string(text)))
	}
	return nil
}

// IsFor reports whether m is for a version of its library. Code without one counts as the newest.
func (m *Model) IsFor(version string) bool {
	if version == "" {
		return m.Before == ""
	}
	return semver.Compare(version, string(m.Since)) >= 0 && (m.Before == "" || semver.Compare(version, string(m.Before)) < 0)
}

// A Failure is an HTTP status, or one of the constants.
type Failure int

// The failures that are not one status.
const (
	Network     Failure = -1
	ServerError Failure = 5
)

// UnmarshalText reads a failure.
func (f *Failure) UnmarshalText(text []byte) error {
	switch status, _ := strconv.Atoi(string(text)); { // what is no number is zero
	case string(text) == "network":
		*f = Network
	case string(text) == "5xx":
		*f = ServerError
	case 400 <= status && status < 600:
		*f = Failure(status)
	default:
		return fmt.Errorf("need network, 5xx or a status from 400 to 599, not %s", yamlfile.Quote(string(text)))
	}
	return nil
}
