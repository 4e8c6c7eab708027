// Package cached has clients that are made on first use and kept in a map.
package cached

import (
	"database/sql"
	"net/http"
	"time"
)

var handles = map[string]*sql.DB{}

func openOnce(driver, dsn string) (*sql.DB, error) {
	if db, ok := handles[dsn]; ok {
		return db, nil
	}
	db, err := sql.Open(driver, dsn)
	if err != nil {
		return nil, err
	}
	handles[dsn] = db
	return db, nil
}

func Embedded(path string) error {
	db, err := openOnce("sqlite3", path)
	if err != nil {
		return err
	}
	return db.Ping() // want call/none
}

func Limited(host string) error {
	db, err := openOnce("mysql", "app@tcp("+host+")/shop?readTimeout=3s")
	if err != nil {
		return err
	}
	return db.Ping() // want notimeout/fine
}

func Unlimited(host string) error {
	db, err := openOnce("mysql", "app@tcp("+host+")/shop")
	if err != nil {
		return err
	}
	return db.Ping() // want notimeout/sql
}

var replicas = map[string]*sql.DB{}

func fillThenRead(dsn string) *sql.DB {
	if _, ok := replicas[dsn]; !ok {
		replicas[dsn], _ = sql.Open("mysql", dsn)
	}
	return replicas[dsn]
}

func LimitedReplica(host string) error {
	return fillThenRead("app@tcp(" + host + ")/shop?readTimeout=3s").Ping() // want notimeout/fine
}

func UnlimitedReplica(host string) error {
	return fillThenRead("app@tcp(" + host + ")/shop").Ping() // want notimeout/sql
}

type Pool struct {
	shards, archives map[string]*sql.DB
	quick, patient   map[string]*http.Client
}

func NewPool() *Pool {
	return &Pool{map[string]*sql.DB{}, map[string]*sql.DB{}, map[string]*http.Client{}, map[string]*http.Client{}}
}

func (p *Pool) PingShard(host string) error {
	db := p.shards[host]
	if db == nil {
		db, _ = sql.Open("mysql", "app@tcp("+host+")/shop?readTimeout=3s")
		p.shards[host] = db
	}
	return db.Ping() // want notimeout/fine
}

func (p *Pool) PingShards() {
	for _, db := range p.shards {
		db.Ping() // want notimeout/fine
	}
}

func (p *Pool) archive(driver, dsn string) *sql.DB {
	db := p.archives[dsn]
	if db == nil {
		db, _ = sql.Open(driver, dsn)
		p.archives[dsn] = db
	}
	return db
}

func (p *Pool) PingArchive(path string) error { return p.archive("sqlite3", path).Ping() } // want call/none

func (p *Pool) Quick(host string) (*http.Response, error) {
	if p.quick[host] == nil {
		p.quick[host] = &http.Client{Timeout: time.Second}
	}
	return p.quick[host].Get("https://" + host) // want notimeout/fine
}

func (p *Pool) Patient(host string) (*http.Response, error) {
	if p.patient[host] == nil {
		p.patient[host] = &http.Client{} // want notimeout/client
	}
	return p.patient[host].Get("https://" + host)
}

// A Sender is made for each tenant, with the caller's client or else a new one.
type Sender interface{ Send(*http.Request) error }

type sender struct{ client *http.Client }

func (s *sender) Send(req *http.Request) error {
	_, err := s.client.Do(req)
	return err
}

type Tenants struct{ Senders map[string]Sender }

func (t *Tenants) sender(tenant string, client *http.Client) Sender {
	if t.Senders[tenant] != nil {
		return t.Senders[tenant]
	}
	if client == nil {
		client = &http.Client{} // want notimeout/client
	}
	made := &sender{client}
	t.Senders[tenant] = made
	return made
}

func MissIsTestedForNil(tenant string) error {
	req, _ := http.NewRequest(http.MethodPost, "https://"+tenant, nil)
	return (&Tenants{map[string]Sender{}}).sender(tenant, nil).Send(req)
}
