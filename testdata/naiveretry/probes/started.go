package probes

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os/exec"
	"time"
)

var prober = &http.Client{Timeout: time.Second}

func awaitHealth(url string) error {
	for range 50 {
		if resp, err := prober.Get(url); err == nil {
			if resp.Body.Close(); resp.StatusCode == http.StatusOK {
				return nil
			}
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errors.New("not ready")
}

func StartProgram(cmd *exec.Cmd, url string) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	return awaitHealth(url)
}

func StartServer(serve func(), url string) error {
	go serve()
	return awaitHealth(url)
}

// StartAndFetch wants the answer, so its loop is a retry.
func StartAndFetch(cmd *exec.Cmd, url string) ([]byte, error) {
	cmd.Start()
	for range 5 { // want naiveretry/fixed-pause
		if resp, err := prober.Get(url); err == nil {
			defer resp.Body.Close()
			return io.ReadAll(resp.Body) // want call/none
		}
		time.Sleep(time.Second)
	}
	return nil, errors.New("no answer")
}

func Knock(cmd *exec.Cmd, address string) bool {
	cmd.Start()
	for range 50 {
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			conn.Close()
			return true
		}
		time.Sleep(100 * time.Millisecond)
	}
	return false
}

func KnockUntilDone(ctx context.Context, address string) {
	for ctx.Err() == nil {
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil { // want lostdeadline/omitted
			conn.Close()
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func Deliver(cmd *exec.Cmd, address string, message []byte) {
	cmd.Start()
	for range 5 { // want naiveretry/fixed-pause
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			conn.SetDeadline(time.Now().Add(time.Second))
			conn.Write(message)
			conn.Close()
			return
		}
		time.Sleep(time.Second)
	}
}

// To back off makes no request of a knock.
func KnockEverSlower(ctx context.Context, address string) {
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			conn.Close()
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}
