// Package connections has connections without a deadline.
package connections

import (
	"bufio"
	"io"
	"net"
	"time"
)

func Ask(question []byte) (string, error) {
	conn, err := net.DialTimeout("tcp", "a.test:1", time.Second)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	answers := bufio.NewReader(conn)
	if _, err := conn.Write(question); err != nil {
		return "", err
	}
	return answers.ReadString('\n')
}

func Greet() (net.Conn, error) {
	conn, err := net.DialTimeout("tcp", "a.test:1", time.Second)
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(conn, make([]byte, 4)) // no fix: the connection lives on
	return conn, err
}

func Relay(to io.Writer) error {
	conn, err := net.DialTimeout("tcp", "a.test:1", time.Second)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.Write([]byte("tail\n")); err != nil { // no fix: the copy may take any time
		return err
	}
	_, err = io.Copy(to, conn)
	return err
}

func Pop() (string, error) {
	conn, err := net.DialTimeout("tcp", "a.test:1", time.Second)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if _, err := io.WriteString(conn, "BLPOP jobs 0\r\n"); err != nil { // no fix: the answer comes with the next job
		return "", err
	}
	return bufio.NewReader(conn).ReadString('\n')
}
