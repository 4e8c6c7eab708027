package load

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// An Overlay replaces files, by absolute name. Nil content hides a file.
type Overlay map[string][]byte

func (o Overlay) readFile(name string) ([]byte, error) {
	if content, ok := o[name]; ok {
		return slices.Clone(content), nil
	}
	return os.ReadFile(name)
}

// save writes the overlay to dir in the form that the go command reads, and
// returns the file to give it.
func (o Overlay) save(dir string) (string, error) {
	replace := make(map[string]string, len(o))
	for name, content := range o {
		replace[name] = ""
		if content != nil {
			replace[name] = filepath.Join(dir, strconv.Itoa(len(replace)))
			if err := os.WriteFile(replace[name], content, 0o600); err != nil {
				return "", err
			}
		}
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, "overlay.json")
	return file, os.WriteFile(file, data, 0o600)
}
