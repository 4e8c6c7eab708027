package imap

import (
	"net"
	"time"

	"github.com/emersion/go-imap/client"
)

func Unlimited() error {
	c, err := client.DialWithDialer(&net.Dialer{Timeout: time.Second}, "mail.example:143") // want notimeout/call
	if err != nil {
		return err
	}
	defer c.Terminate()
	return c.Login("name", "secret") // want notimeout/call
}

func Limited(stop chan struct{}) error {
	c, err := client.DialWithDialer(&net.Dialer{Timeout: time.Second}, "mail.example:143") // want notimeout/call
	if err != nil {
		return err
	}
	c.Timeout = time.Minute
	c.Login("name", "secret") // want notimeout/fine
	return c.Idle(stop, nil)  // want notimeout/fine
}
