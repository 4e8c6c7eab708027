package loops

import (
	"io"
	"net/http"
	"time"
)

var downloads = &http.Client{Timeout: time.Minute}

func ShortDownloadIsAFailure(url string, file io.Writer, size int64) {
	for range 5 { // want naiveretry/fixed-pause
		resp, err := downloads.Get(url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		n, err := io.Copy(file, resp.Body) // want call/none
		if resp.Body.Close(); err != nil || n != size {
			time.Sleep(time.Second)
			continue
		}
		return
	}
}

func ShortPartIsAFailure(url string, part []byte) {
	for range 5 { // want naiveretry/fixed-pause
		resp, err := downloads.Get(url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		n, _ := io.ReadFull(resp.Body, part) // want call/none
		if resp.Body.Close(); n == len(part) {
			return
		}
		time.Sleep(time.Second)
	}
}

func PollsUntilThereIsContent(url string, file io.Writer) {
	for range 5 {
		resp, err := downloads.Get(url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		n, _ := io.Copy(file, resp.Body) // want call/none
		if resp.Body.Close(); n != 0 {
			return
		}
		time.Sleep(time.Second)
	}
}
