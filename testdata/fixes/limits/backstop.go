package limits

import (
	"net/http"
	"time"
)

// Other calls need the long timeout.
var client = &http.Client{Timeout: time.Minute}

//resilint:deadline 5s
func Declared() (int, error) {
	req, err := http.NewRequest(http.MethodGet, "http://a.test", nil)
	if err != nil {
		return 0, err
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}
