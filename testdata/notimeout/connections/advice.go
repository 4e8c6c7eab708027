package connections

import (
	"crypto/tls"
	"net/smtp"
)

func NoSettings(address string) error {
	return smtp.SendMail(address, nil, "a@example.com", nil, nil) // want notimeout/call `no settings; make the connection yourself`
}

func NoDialer(address string) (*tls.Conn, error) {
	return tls.Dial("tcp", address, nil) // want notimeout/call `use a dialer`
}
