package summary

import "github.com/resilint/resilint/internal/catalog"

// Reaches reports whether importing the package at path can lead to the
// network. importsReach says whether that holds for any of its own imports.
func Reaches(path string, std, importsReach bool) bool {
	if catalog.Lists(path) {
		return catalog.IsNetwork(path)
	}
	return !std && importsReach
}

// NeedsBodies reports whether the analyzer has work to do on a package that is
// not the user's own. A driver may skip the others, and their function bodies.
func NeedsBodies(path string, std, importsReach bool) bool {
	return summarised(path, std, importsReach) || catalog.IsVersioned(path)
}

// summarised reports whether a package that is not the user's is summarised from its source.
func summarised(path string, std, importsReach bool) bool {
	return !std && importsReach && !catalog.Lists(path)
}
