package ldap

import (
	"time"

	"github.com/go-ldap/ldap"
)

func OldPathWithLimitOnlyForDialing() {
	conn, _ := ldap.Dial("tcp", "directory.example:389") // want notimeout/fine notimeout/client
	conn.Bind("reader", "secret")
}

func OldPathBounded() {
	conn, _ := ldap.Dial("tcp", "directory.example:389") // want notimeout/fine
	conn.SetTimeout(time.Second)
	conn.Bind("reader", "secret") // want notimeout/fine
}
