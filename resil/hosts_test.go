package resil

import (
	"fmt"
	"net/url"
	"testing"
)

func TestHostKey(t *testing.T) {
	key := func(scheme, host string) hostKey { return keyOf(&url.URL{Scheme: scheme, Host: host}) }
	wantEqual(t, "key", key("https", "A.test"), key("https", "a.test:443"))
	wantEqual(t, "key", key("http", "a.test"), key("http", "a.test:80"))
	wantEqual(t, "ports share a key", key("http", "a.test:81") == key("http", "a.test:82"), false)
}

func TestHostTableIsBounded(t *testing.T) {
	table := &NewTransport(TransportConfig{}).hosts
	visit := func(name string) *host {
		h := table.get(&url.URL{Host: name})
		table.put(h)
		return h
	}
	inUse := table.get(&url.URL{Host: "in-use"})
	visit("in-use") // a second user comes and goes
	frequent, stale := visit("frequent"), visit("stale")
	for i := range 3 * maxIdleHosts {
		visit(fmt.Sprint("host", i))
		visit("frequent")
	}
	wantEqual(t, "hosts", len(table.hosts), maxIdleHosts+1)
	wantEqual(t, "kept the host in use", visit("in-use") == inUse, true)
	wantEqual(t, "kept the frequent host", visit("frequent") == frequent, true)
	wantEqual(t, "kept the stale host", visit("stale") == stale, false)
}
