package format

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/model"
	"github.com/resilint/resilint/internal/report"
)

var options = Options{Dir: "/repo/svc", Root: "/repo", Version: "v1.2.3"}

// sampleReport has one of everything, with text wherever the user's code supplies some.
func sampleReport(text string) *report.Report {
	place := report.Place{File: "/repo/svc/" + text + ".go", Line: 2, Col: 13}
	content := "\uFEFFpackage p\n\t/* 😀 */ get()\n"
	check := func(status report.Status) *report.Check {
		return &report.Check{
			Key:  report.Key{Rule: "notimeout", Package: "p", Function: text, Operation: text},
			Kind: "call", Verdict: model.Fault, Status: status, Place: place,
			Source: "\t/* 😀 */ get() // " + text, Message: "message " + text, Reason: text,
			Flow: []report.Step{{Place: place, Note: text}},
			Fix: &report.Fix{
				Message: text,
				File:    &report.File{Name: place.File, Content: []byte(content)},
				Edits:   []report.Edit{{Start: strings.Index(content, "get"), End: strings.Index(content, "()"), Text: text}},
			},
		}
	}
	checks := []*report.Check{check(report.Known), check(report.Failing), check(report.Warning), check(report.Waived)}
	via := []report.Frame{{Function: text, Place: place}}
	return &report.Report{
		Rules:  []*finding.Rule{{Name: "notimeout", Doc: "Summary.\n\nMore.", Question: "Is there a limit?"}},
		Checks: checks,
		Entries: []*report.Entry{{Kind: model.EntryHandler, Name: text, Place: place, Calls: []*report.Call{
			{
				Via: via, Operation: "http.Get", Through: text, Place: place, Verdict: model.Fault, Checks: checks[3:], Attempts: 3, Worst: 2 * time.Minute,
				Limit:  &report.Limit{Kind: model.LimitClient, Length: 40 * time.Second, Place: place},
				Budget: &report.Limit{Kind: model.LimitWrite, Length: time.Minute, Place: place},
			},
			{Via: via, Place: place, Verdict: model.Unknown, Cap: "depth of 9 calls"},
		}}},
	}
}

func TestCallsText(t *testing.T) {
	const want = `handler x  x.go:2
└─ x  x.go:2
   ├─ http.Get in x  x.go:2  fault
   │    limit: 40s client timeout (x.go:2)
   │    budget: 1m WriteTimeout (x.go:2)
   │    attempts: 3, worst case: 2m of 1m [██████████]▶
   │    notimeout/call at x.go:2 (waived: x)
   └─ not followed  x.go:2  unknown
        cap: depth of 9 calls

2 calls from 1 entry point: 1 fault, 0 fine, 1 unknown.
`
	if got := callsText(sampleReport("x"), options); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := checklist(sampleReport("x"), options); !strings.Contains(got, "do not cover 1 call path") {
		t.Errorf("the checklist does not mention the cut:\n%s", got)
	}
}

func TestCaretIsUnderTheFinding(t *testing.T) {
	o := options
	o.Terminal = true
	const want = "     2 │     /* 😀 */ get() // x\n       │              ^\n"
	if got := findingsText(sampleReport("x"), o); !strings.Contains(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestGitHub(t *testing.T) {
	const want = "::error file=svc/a%2Cb%3Ac%25%0A.go,line=2,col=13,title=resilint notimeout/call::svc/a,b:c%25%0A.go:2:13: message a,b:c%25%0A (notimeout)\n::warning "
	if got := github(sampleReport("a,b:c%\n"), options); !strings.HasPrefix(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCodeSpan(t *testing.T) {
	for text, want := range map[string]string{
		"@all <b>#1</b>": "`@all <b>#1</b>`",
		"` [a](b) ``":    "``` ` [a](b) `` ```",
		"a\n# b":         "`a\\n# b`",
	} {
		if got := code(text); got != want {
			t.Errorf("code(%q) = %s, want %s", text, got, want)
		}
	}
}

// FuzzTextStaysText checks that the user's text adds no line, control code or
// workflow command to any format.
func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"::error::x", " ::stop-commands::x", "\n::add-mask::x", "##[error]x", "###[[", "\x1b[2J\r\a", "\u009b\u202e\x7f\xff", "\n```\n# x"} {
		f.Add(text)
	}
	terminal := options
	terminal.Terminal = true
	f.Fuzz(func(t *testing.T, text string) {
		for _, set := range []Set{Findings, Calls} {
			for name, format := range set {
				got, harmless := format(sampleReport("x"+text), terminal)+format(sampleReport(text+"x"), options), format(sampleReport("x"), terminal)+format(sampleReport("x"), options)
				for _, part := range []string{"\n", "\n::", "\n ::", "##["} {
					if strings.Count("\n"+got, part) != strings.Count("\n"+harmless, part) {
						t.Errorf("%s: the text adds %q:\n%s", name, part, got)
					}
				}
				if !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\r\a\x00\x7f\u009b\u202e") {
					t.Errorf("%s: control code in %q", name, got)
				}
			}
		}
		var decoded struct{ Waived []struct{ Reason string } }
		if err := json.Unmarshal([]byte(findingsJSON(sampleReport(text), options)), &decoded); err != nil || utf8.ValidString(text) && decoded.Waived[0].Reason != text {
			t.Errorf("JSON gives back %q: %v", decoded, err)
		}
	})
}
