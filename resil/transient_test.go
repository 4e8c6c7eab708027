package resil

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"syscall"
	"testing"
)

func TestIsTransient(t *testing.T) {
	dial := func(err error) error { return &net.OpError{Op: "dial", Err: err} }
	for want, errs := range map[bool][]error{
		true: {
			errFlaky,
			Transient(Permanent(errLogical)),
			Transient(&StatusError{Code: 409}),
			errors.Join(errLogical, io.ErrUnexpectedEOF),
			io.EOF,
			syscall.ECONNRESET,
			context.DeadlineExceeded,
			os.ErrDeadlineExceeded,
			dial(syscall.EHOSTUNREACH),
			dial(&net.DNSError{IsTemporary: true}),
			&StatusError{Code: 503},
		},
		false: {
			errLogical,
			Permanent(errFlaky),
			Permanent(io.EOF),
			context.Canceled,
			dial(context.Canceled),
			dial(&net.DNSError{IsNotFound: true}),
			dial(&net.AddrError{Err: "invalid port"}),
			&net.OpError{Op: "remote error", Err: errors.New("tls: bad certificate")},
			x509.UnknownAuthorityError{},
			os.ErrNotExist,
			ErrBulkheadFull,
			giveUp(ErrBreakerOpen, &StatusError{Code: 503}),
			&StatusError{Code: 404},
			&StatusError{Code: 503, Stop: true},
		},
	} {
		for _, err := range errs {
			for _, err := range []error{err, fmt.Errorf("wrapped: %w", &url.Error{Op: "Get", Err: err})} {
				wantEqual(t, fmt.Sprintf("IsTransient(%v)", err), IsTransient(err), want)
			}
		}
	}
	wantEqual(t, "IsTransient(nil)", IsTransient(nil), false)
}

func TestMarksKeepTheError(t *testing.T) {
	for _, mark := range []func(error) error{Transient, Permanent} {
		wantErr(t, mark(nil), nil)
		wantErr(t, mark(errLogical), errLogical)
		wantEqual(t, "message", mark(errLogical).Error(), errLogical.Error())
	}
}

func TestEveryStatus(t *testing.T) {
	for code := 100; code < 600; code++ {
		err := statusError(code)
		want := slices.Contains([]int{408, 425, 429, 500, 502, 503, 504}, code)
		wantEqual(t, fmt.Sprint(code, " is an error"), err != nil, code >= 400)
		wantEqual(t, fmt.Sprint(code, " is transient"), IsTransient(err), want)
	}
}
