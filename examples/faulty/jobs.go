package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"
)

// register tells the gateway that the shop is up.
func (s *shop) register() (err error) {
	for range 3 { // naiveretry, nestedretry
		if err = s.hello(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func (s *shop) hello() error {
	for attempt := 0; ; attempt++ {
		resp, err := s.client.Get(s.backend + "/hello")
		if err == nil {
			return resp.Body.Close()
		}
		if attempt == 2 {
			return err
		}
		pause(context.Background(), attempt)
	}
}

// watchRates logs the exchange rates every minute.
func (s *shop) watchRates() {
	for range time.Tick(time.Minute) {
		log.Println(s.rates())
	}
}

func (s *shop) rates() (string, error) {
	for attempt := range 3 {
		resp, err := http.Get(s.backend + "/rates") // notimeout
		if err != nil {
			return "", err
		}
		if resp.StatusCode != http.StatusTooManyRequests {
			defer resp.Body.Close()
			return read(resp)
		}
		resp.Body.Close()
		pause(context.Background(), attempt) // pushback
	}
	return "", errors.New("throttled")
}
