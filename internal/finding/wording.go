package finding

import (
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/model"
)

// UnknownKind is the entry in Rule.Kinds for checks that cannot be decided.
var UnknownKind = Kind{Name: KindUnknown, Summary: "the answer depends on code that cannot be seen", Strict: true}

// About returns a check of a call, not yet judged. It is shown at the cause if
// that lies in the package under analysis, and otherwise at the call that leaves
// the package for it.
func About(t *model.Trace, call *model.Call, cause model.Site) Check {
	c := Check{Verdict: model.Fine, Key: cause.Key(), Place: cause, Cause: cause, Operation: call.Op, Calls: []*model.Call{call}}
	if cause.Pkg != t.Pkg || !cause.Own {
		c.Place = call.Reached
		if last := call.Path.Last(); !last.Own && cause == call.Path.LastOwn() {
			c.Group = c.Place.Key() + last.Key()
		}
	}
	return c
}

// Local reports whether the check is shown at its cause. Only then can it have a fix.
func (c *Check) Local() bool { return c.Place == c.Cause }

// Fail makes the check a fault of a kind.
func (c *Check) Fail(kind, format string, args ...any) {
	c.Verdict, c.Kind, c.Message = model.Fault, kind, fmt.Sprintf(format, args...)
}

// Doubt makes the check an unknown.
func (c *Check) Doubt(format string, args ...any) {
	c.Fail(KindUnknown, format, args...)
	c.Verdict = model.Unknown
}

// At returns " (file.go:41)", or nothing if the check is shown on that line.
func (c *Check) At(site model.Site) string {
	if !site.IsValid() || site.Pkg == c.Place.Pkg && site.File == c.Place.File && site.Line == c.Place.Line {
		return ""
	}
	return " (" + c.Name(site) + ")"
}

// Name returns "file.go:41", with the name of its directory if that is another
// package's: many packages have a service.go.
func (c *Check) Name(site model.Site) string {
	if site.Pkg == c.Place.Pkg {
		return site.String()
	}
	return path.Base(site.Pkg) + "/" + site.String()
}

// Op names the check's call, with the user's line that makes it if that is elsewhere.
func (c *Check) Op() string {
	call := c.Calls[0]
	if last := call.Path.Last(); !last.Own {
		return call.Op + " in " + libraryName(last.Pkg) + c.At(call.Path.LastOwn())
	}
	return call.Op + c.At(call.Path.Last())
}

func libraryName(pkg string) string {
	parts := strings.Split(pkg, "/")
	return strings.Join(parts[max(len(parts)-2, 0):], "/")
}

// Explain sets the flow of the check: the given steps, then the user's calls
// from the one where the check is shown down to the operation.
func (c *Check) Explain(steps ...Step) {
	for _, step := range steps {
		if step.Site.IsValid() && step.Site.Own {
			c.Flow = append(c.Flow, step)
		}
	}
	call := c.Calls[0]
	last, shown := call.Path.LastOwn(), false
	for _, site := range call.Path {
		if shown = shown || site.Pkg == c.Place.Pkg && site.Func == c.Place.Func; site == last {
			c.Flow = append(c.Flow, Step{site, call.Op})
			break
		} else if shown && site.Own {
			c.Flow = append(c.Flow, Step{site, "called from " + site.Func})
		}
	}
}

// Duration formats d without trailing zero units: 2m, not 2m0s.
func Duration(d time.Duration) string {
	s := d.String()
	if strings.HasSuffix(s, "m0s") {
		s = strings.TrimSuffix(s, "0s")
	}
	if strings.HasSuffix(s, "h0m") {
		s = strings.TrimSuffix(s, "0m")
	}
	return s
}

// List joins words as in a sentence, and gives up after the first few.
func List(words []string) string {
	const most = 4
	switch n := len(words); {
	case n > most:
		return strings.Join(words[:most], ", ") + " and more"
	case n > 1:
		return strings.Join(words[:n-1], ", ") + " and " + words[n-1]
	}
	return strings.Join(words, "")
}

// AboutRetry is like About for a check of a retry around the call.
func AboutRetry(t *model.Trace, call *model.Call, retry *model.Retry, cause model.Site) Check {
	c := About(t, call, cause)
	if reached := retry.Path.LastIn(t.Pkg); !c.Local() && reached.IsValid() && reached != call.Path.LastIn(t.Pkg) {
		c.Place = reached
	}
	c.Operation = "retry of " + call.Op
	return c
}
