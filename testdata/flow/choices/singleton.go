package choices

import (
	"net/http"
	"time"
)

type shelf interface{ put(url string) }

type remoteShelf struct{ client *http.Client }

func (s remoteShelf) put(url string) { s.client.Post(url, "text/plain", nil) } // want notimeout/fine

// An archive is empty until its shelf is set up, which the functions that use it do not see.
type archive struct{ shelf shelf }

func (a *archive) put(url string) {
	if a.shelf != nil {
		a.shelf.put(url)
	}
}

var letters, parcels = &archive{}, &archive{}

func SetUpLetters() { letters.shelf = remoteShelf{&http.Client{}} } // want notimeout/client

func CloseLetters() { letters.shelf = nil } // want call/none

func FileLetter(url string) { letters.put(url) }

func SetUpParcels() { parcels.shelf = remoteShelf{&http.Client{Timeout: time.Second}} }

func FileParcel(url string) { parcels.put(url) }
