package main

import (
	"io"
	"os/exec"
	"strings"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"
)

// terminalCommand is "terminal ARGS...", which runs resilint on a terminal and
// prints all that appears there.
func terminalCommand(ts *testscript.TestScript, _ bool, args []string) {
	vars, err := environment()
	ts.Check(err)
	cmd := exec.Command(ts.Getenv("RESILINT"), args...)
	cmd.Dir = ts.MkAbs(".")
	cmd.Env = append([]string{"PATH=" + ts.Getenv("PATH"), "NO_COLOR=" + ts.Getenv("NO_COLOR")}, vars...)
	terminal, err := pty.Start(cmd)
	ts.Check(err)
	defer terminal.Close()
	out, _ := io.ReadAll(terminal) // ends with an error when the command exits
	exitCode(ts, cmd.Wait())
	_, err = io.WriteString(ts.Stdout(), strings.ReplaceAll(string(out), "\r\n", "\n"))
	ts.Check(err)
}
