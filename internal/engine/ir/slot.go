package ir

import (
	"strconv"
	"strings"
)

// A Slot is a parameter or a result of a function that is put in an interface, or a field
// of one. Summaries have no types, but a container that injects dependencies goes by them.
type Slot struct {
	Result bool
	Index  int
	Class  Class  // of the whole parameter or result
	Field  string // empty for the whole
	Type   string
	Tag    string // of the field
}

// String returns the form that a Box has in its Methods.
func (s Slot) String() string {
	return strings.Join([]string{strconv.FormatBool(s.Result), strconv.Itoa(s.Index), string(s.Class), s.Field, s.Type, s.Tag}, "\t")
}

// ParseSlots is the inverse of String. It passes over the names of methods.
func ParseSlots(list []string) (slots []Slot) {
	for _, text := range list {
		if parts := strings.SplitN(text, "\t", 6); len(parts) == 6 {
			index, _ := strconv.Atoi(parts[1]) // String wrote it
			slots = append(slots, Slot{Result: parts[0] == "true", Index: index, Class: Class(parts[2][0]), Field: parts[3], Type: parts[4], Tag: parts[5]})
		}
	}
	return slots
}
