package longlived

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// A list that is of use only once it is whole is no stream.
func CollectsLines() []string {
	var lines []string
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	resp, _ := http.DefaultClient.Do(request) // want notimeout/context
	for scanner := bufio.NewScanner(resp.Body); scanner.Scan(); { // want call/none
		if line := strings.TrimSpace(scanner.Text()); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func CollectsMessages() (all []int) {
	resp, _ := http.Get("http://a/") // want notimeout/call
	for decoder := json.NewDecoder(resp.Body); ; {
		var n int
		if decoder.Decode(&n) != nil {
			return all
		}
		all = append(all, n)
	}
}

func CollectsAndRelays(to io.Writer) (all []int) {
	resp, _ := http.Get("http://a/") // want notimeout/fine
	for decoder := json.NewDecoder(resp.Body); ; {
		var n int
		if decoder.Decode(&n) != nil {
			return all
		}
		all = append(all, n)
		fmt.Fprintln(to, n) // want call/none
	}
}

func KeepsTheLatest() (latest []int) {
	resp, _ := http.Get("http://a/") // want notimeout/fine
	for decoder := json.NewDecoder(resp.Body); ; {
		var n int
		if decoder.Decode(&n) != nil {
			return latest
		}
		if latest = append(latest, n); len(latest) > 10 {
			latest = latest[1:]
		}
	}
}
