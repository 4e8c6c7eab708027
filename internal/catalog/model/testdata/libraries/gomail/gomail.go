package gomail

import (
	"io"

	"gopkg.in/gomail.v2"
)

func Unbounded(message *gomail.Message) {
	gomail.NewDialer("mail.example", 587, "shop", "secret").DialAndSend(message) // want notimeout/call `the library has no way to limit it`
}

func OnlyComposes(out io.Writer) { // want call/none
	gomail.NewMessage().WriteTo(out)
}
