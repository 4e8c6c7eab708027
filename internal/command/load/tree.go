package load

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A tree is the Go code under a directory, by module.
type tree struct {
	// modules has the module around the directory first. Where there is none, an
	// entry with no go.mod stands for the code outside all modules.
	modules []*module
	owners  map[string]*module // by directory with Go files
}

// A module is a go.mod file and as much of its code as lies in the tree.
type module struct {
	dir       string // of go.mod; empty if there is none
	top       string // dir, or the tree's directory if that is below it
	path      string
	goVersion string
	ignore    []*modfile.Ignore
	// hasCode says that there are Go files, or a go.mod that the go command will refuse.
	hasCode bool
	// skipped says why the module is not analysed, if it is not.
	skipped string
	// failed is like skipped, but known too late to change what counts as the user's code.
	failed string
}

// readTree finds the modules under dir. It enters the directories that "./..."
// would if they were all one module, and those whose names start with "_".
func readTree(dir string, overlay Overlay, env environment) (*tree, error) {
	around := &module{top: dir, skipped: "the Go files there are in no module"}
	if file := overlay.findUp(dir, "go.mod"); file != "" {
		var err error
		if around, err = readModule(filepath.Dir(file), overlay); err != nil {
			return nil, err
		}
		around.top = dir
	}
	w := &walker{tree: &tree{modules: []*module{around}, owners: map[string]*module{}}, overlay: overlay, env: env, added: overlay.directories()}
	err := w.walk(dir, around, false)
	return w.tree, err
}

func readModule(dir string, overlay Overlay) (*module, error) {
	data, err := overlay.readFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return nil, err
	}
	m := &module{dir: dir, top: dir, path: modfile.ModulePath(data)}
	switch file, err := modfile.Parse("go.mod", data, nil); {
	case err != nil:
		m.hasCode = true
	case file.Module == nil && file.Go == nil && file.Require == nil:
		m.skipped = "its go.mod is empty" // the usual way to cut a directory out of a module
	default:
		if m.ignore = file.Ignore; file.Go != nil {
			m.goVersion = file.Go.Version
		}
	}
	return m, nil
}

// ignores reports whether an ignore directive of m names dir.
func (m *module) ignores(dir string) bool {
	below := filepath.ToSlash(strings.TrimPrefix(dir, m.dir))
	return slices.ContainsFunc(m.ignore, func(ignore *modfile.Ignore) bool {
		name, rooted := strings.CutPrefix(filepath.ToSlash(ignore.Path), "./")
		name = "/" + strings.Trim(name, "/")
		return below == name || !rooted && strings.HasSuffix(below, name)
	})
}

type walker struct {
	*tree
	overlay Overlay
	env     environment
	added   map[string]map[string]bool // see Overlay.directories
}

// walk adds what lies in dir, a directory of m. Below an underscore it only finds
// the modules, so that they can be named.
func (w *walker) walk(dir string, m *module, underscore bool) error {
	entries, err := w.readDir(dir)
	if err != nil && !underscore {
		return err
	}
	if isDir, found := entries["go.mod"]; found && !isDir && dir != m.top {
		if m, err = readModule(dir, w.overlay); err != nil {
			return err
		}
		if w.modules = append(w.modules, m); underscore {
			m.skipped = `the go command ignores a directory whose name starts with "_"`
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		file := filepath.Join(dir, name)
		switch {
		case name[0] == '.':
		case !entries[name]:
			if filepath.Ext(name) == ".go" && name[0] != '_' && (!underscore || m.skipped != "" && m.dir != "") {
				m.hasCode, w.owners[dir] = true, m
			}
		case name == "testdata", name == "vendor", file == w.env.GOMODCACHE, file == w.env.GOROOT, m.ignores(file):
		default:
			if err := w.walk(file, m, underscore || name[0] == '_'); err != nil {
				return err
			}
		}
	}
	return nil
}

// readDir returns the names in dir under the overlay, and whether each is a directory.
func (w *walker) readDir(dir string) (map[string]bool, error) {
	onDisk, err := os.ReadDir(dir)
	if err != nil && w.added[dir] == nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries := map[string]bool{}
	for _, entry := range onDisk {
		if !w.overlay.hides(filepath.Join(dir, entry.Name())) {
			entries[entry.Name()] = entry.IsDir()
		}
	}
	maps.Copy(entries, w.added[dir])
	return entries, nil
}

// analyses reports whether the package in dir is analysed as a part of the tree.
func (t *tree) analyses(dir string) bool {
	m := t.owners[dir]
	if m == nil {
		m = t.owners[realPath(dir)] // a replace directive may lead through a link
	}
	return m != nil && m.skipped == ""
}

// hasTwins reports whether several modules have the path.
func (t *tree) hasTwins(path string) bool {
	same := func(m *module) bool { return m.path == path }
	i := slices.IndexFunc(t.modules, same)
	return i >= 0 && slices.ContainsFunc(t.modules[i+1:], same)
}

// directoriesOf returns the directories with the Go files of m, as seen from base.
func (t *tree) directoriesOf(m *module, base string) (dirs []string) {
	for dir, owner := range t.owners {
		if owner == m {
			dirs = append(dirs, relative(base, dir))
		}
	}
	slices.Sort(dirs)
	return dirs
}

// skip notes why the module whose code lies in top has not been analysed after all.
func (t *tree) skip(top, why string) {
	for _, m := range t.modules {
		if m.top == top {
			m.failed = why
		}
	}
}
