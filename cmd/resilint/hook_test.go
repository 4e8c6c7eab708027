package main

import (
	"os"
	"path/filepath"
	"testing"
)

// A hook inherits variables that point git at the repository of the commit, from its top.
func TestNewFromRevInGitHook(t *testing.T) {
	m := newManual(t)
	hook := "#!/bin/sh\nexec resilint -C=stock -new-from-rev=HEAD\n"
	m.check(os.WriteFile(filepath.Join(m.dir, ".git/hooks/pre-commit"), []byte(hook), 0o777))
	for _, step := range []struct {
		name, command string
		want          int
	}{
		{"module below the top", "go -C stock mod init stock && git add . && git commit -q -m module --no-verify", 0},
		{"new fault", "sed 's/package main/package stock/' audit.go >stock/audit.go && git add . && git commit -q -m fault", 1},
		{"old fault", "git commit -q -m fault --no-verify && git commit -q -m nothing --allow-empty", 0},
		{"linked worktree", "git worktree add -q ../linked && git -C ../linked commit -q -m nothing --allow-empty", 0},
		{"submodule", `git init -q ../sub && git -C ../sub commit -q --allow-empty -m first &&
			git -c protocol.file.allow=always submodule add -q ../sub sub && git commit -q -m submodule`, 0},
		{"repository elsewhere", `rm ../linked/.git && GIT_DIR=$PWD/.git GIT_WORK_TREE=$PWD/../linked resilint -C=../linked/stock -new-from-rev=HEAD`, 0},
	} {
		if out, code := m.shell(step.command); code != step.want {
			t.Errorf("%s: exit code %d, want %d\n%s", step.name, code, step.want, out)
		}
	}
}
