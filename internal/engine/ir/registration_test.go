package ir

import (
	"fmt"
	"testing"

	"github.com/resilint/resilint/internal/engine/caps"
)

func TestFollowed(t *testing.T) {
	var unit Unit
	for key, plugins := range map[string]int{"few": 2, "most": caps.Registrations, "many": caps.Registrations + 1, "nested": 2} {
		for i := range plugins {
			unit.Registrations = append(unit.Registrations, Registration{Key: key, By: fmt.Sprint(i), Nests: key == "nested" && i == 1})
		}
	}
	// A registration reaches an importer through each of its imports.
	program := NewProgram(&unit, &unit)
	for key, want := range map[string]int{"few": 2, "most": caps.Registrations, "many": 0, "nested": 0, "none": 0} {
		if got := len(program.Followed(key)); got != want {
			t.Errorf("%s: %d registrations are followed, want %d", key, got, want)
		}
	}
}
