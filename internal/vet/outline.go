package vet

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/summary"
)

// outline replaces the files of a dependency by their declarations, if no analyzer reads more
// of them. Checking the bodies of such packages would be half of the cost of a first run.
func (u *unit) outline() error {
	if !u.VetxOnly || u.needsBodies() {
		return nil
	}
	sources := load.Outline(u.GoFiles)
	if sources == nil {
		return nil
	}
	// A file's own constraint, which is gone, may have allowed a later version than its module's.
	u.GoFiles, u.GoVersion = nil, ""
	for i, src := range sources {
		name := filepath.Join(filepath.Dir(u.file), fmt.Sprintf("resilint%d.go", i))
		if err := os.WriteFile(name, src, 0o600); err != nil {
			return err
		}
		u.GoFiles = append(u.GoFiles, name)
	}
	return u.save()
}

func (u *unit) needsBodies() bool {
	std := (u.ModulePath == "" || u.ModulePath == "std") && summary.IsStandard(u.ImportPath, u.Dir)
	if !std && (u.ModuleVersion == "" || !strings.Contains(u.Dir, "@v")) {
		return true // the user may have edited it
	}
	imports := slices.Collect(maps.Values(u.ImportMap))
	return summary.Dependency{
		Path: u.ImportPath, Std: std, Imports: imports, Files: len(u.GoFiles),
		// Only its fact could clear an import that is not listed.
		ImportsReach: slices.ContainsFunc(imports, func(path string) bool { return summary.Reaches(path, u.Standard[path], true) }),
	}.NeedsBodies()
}
