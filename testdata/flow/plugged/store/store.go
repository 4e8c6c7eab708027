// Package store is what reports does not import.
package store

import (
	"context"
	"encoding/json"
	"net/http"
)

type Store struct{ client *http.Client }

func New(client *http.Client) *Store { return &Store{client} }

func (s *Store) Zones(ctx context.Context) (zones []string, _ error) {
	resp, err := s.send(ctx, http.MethodGet, "")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&zones)
	return zones, err
}

func (s *Store) Check(ctx context.Context, zone string) error {
	_, err := s.send(ctx, http.MethodHead, zone)
	return err
}

func (s *Store) send(ctx context.Context, method, zone string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, method, "https://store.example/zones/"+zone, nil)
	return s.client.Do(req)
}
