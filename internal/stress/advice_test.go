package stress

import (
	"strings"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/trace"
)

// The calls of a library that take no context share the one setting that can bound them.
func TestOneFindingForALibrarysSetting(t *testing.T) {
	for name, test := range map[string]struct{ sdk, advice string }{
		"statements": {`
type Store struct{ db *sql.DB }
func Open() *Store { db, _ := sql.Open("pgx", os.Getenv("DSN")); return &Store{db} }
func (s *Store) Add() error { _, err := s.db.Exec("INSERT INTO a VALUES (1)"); return err }
func (s *Store) Drop() error { _, err := s.db.Exec("DELETE FROM a"); return err }`, "set a limit for each statement"},
		"dials": {`
type Store struct{}
func Open() *Store { return &Store{} }
func (s *Store) Add() error { _, err := net.Dial("tcp", "a:1"); return err }
func (s *Store) Drop() error { _, err := net.Dial("tcp", "a:2"); return err }`, "the calls of this sdk.Store get no context"},
	} {
		t.Run(name, func(t *testing.T) {
			faults := analyse(t, withSDK(`func Run() { s := sdk.Open(); s.Add(); s.Drop() }`, test.sdk), analyzers.Config{}).reported(trace.Fault)
			if len(faults) != 1 {
				t.Fatalf("got %d findings, want one", len(faults))
			}
			if got := faults[0]; len(got.Members) != 2 || !strings.Contains(got.Message, test.advice) {
				t.Errorf("got %q for %d calls, want %q for both", got.Message, len(got.Members), test.advice)
			}
		})
	}
}
