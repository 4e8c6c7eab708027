package ldap

import (
	"time"

	"github.com/go-ldap/ldap/v3"
)

func LimitOnlyForDialing() {
	conn, _ := ldap.DialURL("ldaps://directory.example") // want notimeout/fine notimeout/client
	conn.Bind("reader", "secret")
}

func Bounded() {
	conn, _ := ldap.DialURL("ldaps://directory.example") // want notimeout/fine
	conn.SetTimeout(time.Second)
	conn.Bind("reader", "secret") // want notimeout/fine
}

func MadeOnlyAfterAnError(cached func() error) {
	var conn *ldap.Conn
	if cached() != nil {
		conn, _ = ldap.DialURL("ldaps://directory.example") // want notimeout/fine
		conn.SetTimeout(time.Second)
	}
	if conn != nil {
		conn.Bind("reader", "secret") // want notimeout/unknown
	}
}
