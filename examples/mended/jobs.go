package main

import (
	"context"
	"log"
	"time"
)

// register tells the gateway that the shop is up.
func (s *shop) register(ctx context.Context) error {
	_, err := s.get(ctx, "/hello")
	return err
}

// watchRates logs the exchange rates every minute.
func (s *shop) watchRates(ctx context.Context) {
	for range time.Tick(time.Minute) {
		log.Println(s.get(ctx, "/rates"))
	}
}
