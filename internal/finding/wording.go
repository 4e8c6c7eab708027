package finding

import (
	"cmp"
	"path"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/model"
)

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
	own := call.Path.LastOwn()
	if entered := call.Path.Callee(own); entered != "" {
		// The user knows the call by the library function on their own line.
		return call.Op + " in " + entered + c.At(own)
	}
	return cmp.Or(call.Method, call.Op) + c.At(own)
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
