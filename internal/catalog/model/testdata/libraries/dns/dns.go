package dns

import (
	"context"

	"github.com/miekg/dns"
)

func Parses(wire []byte) error { // want call/none
	if _, err := dns.NewRR("example.com. 60 IN A 192.0.2.1"); err != nil {
		return err
	}
	return new(dns.Msg).Unpack(wire)
}

func Asks(question *dns.Msg) {
	new(dns.Client).ExchangeContext(context.Background(), question, "192.0.2.53:53") // want notimeout/fine
}

func Serves() error {
	client := &dns.Client{}
	server := &dns.Server{Net: "tcp", Handler: dns.HandlerFunc(func(w dns.ResponseWriter, question *dns.Msg) {
		answer, _, _ := client.Exchange(question, "192.0.2.53:53") // want notimeout/fine
		w.WriteMsg(answer)
	})}
	defer server.Shutdown()
	return server.ListenAndServe() // want notimeout/fine
}
