package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/term"

	"github.com/resilint/resilint/internal/format"
	"github.com/resilint/resilint/internal/report"
)

// An output is one rendering of the report.
type output struct {
	format format.Format
	file   string // empty for standard output
}

func (cmd *command) write(r *report.Report) error {
	var errs []error
	for _, out := range cmd.outputs {
		options := format.Options{Dir: cmd.dir, Root: repositoryRoot(cmd.dir), Version: version()}
		if out.file != "" {
			errs = append(errs, os.WriteFile(out.file, []byte(out.format(r, options)), 0o666))
			continue
		}
		options.Terminal = isTerminal(os.Stdout)
		options.Color = options.Terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		errs = append(errs, show(out.format(r, options)))
	}
	return errors.Join(errs...)
}

// repositoryRoot returns the top of the git working tree around dir, or else dir.
func repositoryRoot(dir string) string {
	for root := dir; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			return root
		}
		if root == filepath.Dir(root) {
			return dir
		}
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// progressDelay is how long a run takes before it shows its progress.
const progressDelay = time.Second

// A progress keeps one line of a terminal up to date.
type progress struct {
	what  string
	next  time.Time // when to draw again
	width int       // of what is on the line
}

func newProgress(what string) *progress {
	return &progress{what: what, next: time.Now().Add(progressDelay)}
}

func (p *progress) update(done, total int) {
	if time.Now().Before(p.next) || !isTerminal(os.Stderr) {
		return
	}
	line := fmt.Sprintf("%s: %d of %s", p.what, done, format.Count(total, "package"))
	fmt.Fprint(os.Stderr, "\r", line)
	p.next, p.width = time.Now().Add(progressDelay/10), len(line)
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
	}
}
