package probes

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

func status(ctx context.Context, url string) ([]byte, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	resp, err := prober.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body) // want call/none
}

// A port on this host that is picked as the program runs is that of its own child.
func AwaitsChild(ctx context.Context, port int) []byte {
	for ctx.Err() == nil {
		if answer, err := status(ctx, fmt.Sprintf("http://127.0.0.1:%d/status", port)); err == nil {
			return answer
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

func AsksAnotherHost(ctx context.Context, port int) []byte {
	for ctx.Err() == nil { // want naiveretry/fixed-pause
		if answer, err := status(ctx, fmt.Sprintf("http://rates.example:%d/status", port)); err == nil {
			return answer
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

func AsksSidecar(ctx context.Context) []byte {
	for ctx.Err() == nil { // want naiveretry/fixed-pause
		if answer, err := status(ctx, "http://localhost:8080/status"); err == nil {
			return answer
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

func RefreshesAtOnePace(ctx context.Context, url string, use func([]byte)) {
	for {
		answer, err := status(ctx, url)
		if err != nil {
			time.Sleep(time.Minute)
			continue
		}
		use(answer)
		time.Sleep(time.Minute)
	}
}

func HurriesAfterFailure(ctx context.Context, url string, use func([]byte)) {
	for { // want naiveretry/fixed-pause
		answer, err := status(ctx, url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		use(answer)
		time.Sleep(time.Minute)
	}
}

func RejoinsAfterEachSession(ctx context.Context, url string) {
	for { // want naiveretry/fixed-pause
		if _, err := status(ctx, url); err != nil {
			time.Sleep(time.Second)
			continue
		}
		status(ctx, url+"/session")
		time.Sleep(time.Second)
	}
}

func knock(url string) error {
	resp, err := prober.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func KnocksAtChild(port int) (err error) {
	for attempt := range 8 {
		if err = knock(fmt.Sprintf("http://localhost:%d/health", port)); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond << attempt)
	}
	return err
}

func KnocksAtAnotherHost(port int) (err error) {
	for attempt := range 8 { // want naiveretry/no-jitter
		if err = knock(fmt.Sprintf("http://rates.example:%d/health", port)); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond << attempt)
	}
	return err
}
