package choices

import (
	"encoding/json"
	"net/http"
)

type sections struct {
	Memory *struct{ Size int }    `json:"memory"`
	Remote *struct{ Host string } `json:"remote"`
}

// Section uses the network only if a file leaves out the first of its sections.
func Section(file []byte) {
	var settings sections
	json.Unmarshal(file, &settings)
	openSection(settings, &http.Client{}).Load() // want notimeout/client
}

func openSection(settings sections, client *http.Client) store {
	if settings.Memory != nil {
		return memory{}
	}
	return remote{client}
}
