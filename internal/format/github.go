package format

import (
	"fmt"
	"strings"

	"github.com/resilint/resilint/internal/report"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// github gives a workflow command for each finding, which GitHub Actions shows as
// an annotation.
func github(r *report.Report, o Options) string {
	var b strings.Builder
	for _, f := range r.Findings() {
		file := Relative(o.Root, f.Place.File)
		// The log shows only the message, so that has the place too.
		message := fmt.Sprintf("%s:%d:%d: %s (%s)", file, f.Place.Line, f.Place.Col, f.Message, f.Rule)
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", f.Status,
			Plain(commandProperty.Replace(file)), f.Place.Line, f.Place.Col,
			commandProperty.Replace("resilint "+f.Category()), Plain(commandData.Replace(message)))
	}
	return b.String()
}
